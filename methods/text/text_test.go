package text

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestWords(t *testing.T) {
	got := Words("\ufeffA\u030Asa, ÅSA: X-ray 3.5")
	if want := []string{"åsa", "åsa", "x", "ray", "3", "5"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTokens(t *testing.T) {
	want := []Token{
		{Form: "åsa", Start: 0, End: 4, Word: true, Upper: true, Title: true},
		{Form: "ct", Start: 6, End: 8, Word: true, Line: true, Upper: true},
		{Form: "?", Start: 11, End: 12, Line: true, Blank: true},
	}
	if got := Tokens(nil, "Åsa\r\nCT\n \n?"); !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestSentences(t *testing.T) {
	// A bar marks the start of each sentence but the first.
	for _, marked := range []string{
		"No fever. |Cough! |Rash?! |no.",
		"A 3.5 cm nodule, e.g. Granuloma vs. Scar. |Seen by Dr. Berg.",
		"E. coli grew. |Hepatitis B. |No rash.",
		"No effusion.|No mass.",
		"He said \"no.\" |Then left.",
		"A nodule (new?) in the lobe.",
		"No evidence of\r\npneumonia or\nCrohn disease\r\n\r\n|cough",
		"There is at present no sign in this study of active\nCrohn disease.",
		"Findings:\n|- no mass\n|- effusion\n|1. rash\n|2) cough",
		"1. No mass. |2. Effusion of grade 2. |Stable.",
		"smoker: no\n|alcohol: yes",
		"No fever\n|Cough persists",
		"Smärta t.ex. vid gång. |Ingen feber.",
	} {
		s := strings.ReplaceAll(marked, "|", "")
		got := s
		for _, sentence := range slices.Backward(Sentences(Tokens(nil, s))[1:]) {
			got = got[:sentence[0].Start] + "|" + got[sentence[0].Start:]
		}
		if got != marked {
			t.Errorf("got %q, want %q", got, marked)
		}
	}
}

func TestSentencesHoldEveryToken(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.StringMatching(`[aBÅ12.?)":\n\r -]{0,30}`).Draw(t, "text")
		tokens := Tokens(nil, s)
		for _, token := range tokens {
			if Fold(s[token.Start:token.End]) != token.Form {
				t.Fatalf("%+v is not at its offsets", token)
			}
		}
		if got := slices.Concat(Sentences(tokens)...); !slices.Equal(got, tokens) {
			t.Fatalf("got %v, want %v", got, tokens)
		}
	})
}

func TestStemmer(t *testing.T) {
	for _, c := range [][3]string{{"en", "effusions", "effus"}, {"SV", "lungorna", "lung"}, {"es", "pulmones", "pulmon"}} {
		stem, err := Stemmer(c[0])
		if err != nil {
			t.Fatal(err)
		}
		if got := stem(c[1]); got != c[2] {
			t.Errorf("%s: got %q, want %q", c[1], got, c[2])
		}
	}
	if _, err := Stemmer("xx"); err == nil || !strings.Contains(err.Error(), "sv") {
		t.Errorf("got %v, want an error that lists the languages", err)
	}
}
