package input

import (
	"slices"
	"strings"
	"testing"

	"github.com/tenfold/tenfold/datasets/corpus"
)

func TestTwinsDifferOnlyInSpacingAndCase(t *testing.T) {
	start := strings.Repeat("a shared template ", 10)
	d := new(Data)
	for _, text := range []string{start + "cough", "", start + "fever", " ", strings.ToUpper(start) + "\n Cough", "cough"} {
		d.Documents = append(d.Documents, corpus.Document{Text: text})
	}
	if got, want := d.Twins([]string{"text"}), []int32{0, 1, 2, 3, 0, 5}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
