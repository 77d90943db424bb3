package spelling

import (
	"fmt"
	"testing"
)

func TestThePapersMisspellings(t *testing.T) {
	c := New(map[string]int{"slemhinnor": 40, "terapeut": 30, "placera": 20, "barnmorska": 9, "patient": 90, "vanlig": 6, "vanlug": 2})
	for word, want := range map[string]string{
		"slemninnor": "slemhinnor [substitution]", "tarapeut": "terapeut [substitution]", "pllacera": "placera [insertion]",
		"bramorska": "barnmorska [transposition deletion]", "pateint": "patient [transposition]", "patent": "patient [deletion]",
		"patienten": " []", "terapeut": " []", "vanlug": " []", "p4tient": " []",
	} {
		if correction, slips := c.Correct(word); fmt.Sprint(correction, " ", slips) != want {
			t.Errorf("%s: got %s %v, want %s", word, correction, slips, want)
		}
	}
}
