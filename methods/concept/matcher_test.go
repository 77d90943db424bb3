package concept

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tenfold/tenfold/internal/testenv"
	"github.com/tenfold/tenfold/methods/text"
	"pgregory.net/rapid"
)

func matches(m *Matcher, s string, skip []bool) string {
	var all []string
	tokens := text.Tokens(nil, s)
	m.Find(tokens, skip, func(concept string, start, end int) {
		all = append(all, concept+"="+s[tokens[start].Start:tokens[end-1].End])
	})
	return strings.Join(all, "|")
}

func TestFind(t *testing.T) {
	m, err := NewMatcher([]Term{
		{"pain", "Pain"}, {"chest", "Chest pain, unspecified"}, {"bact", "Pneumonia, Bacterial"},
		{"pn", "Pneumonia, organism unspecified"}, {"z", "Cough (disorder)"}, {"c", "Cough NOS"}, {"c", "Coughs"},
		{"xr", "X-ray"}, {"cd", "Crohn's disease [regional enteritis]"}, {"dm", "Diabetes Mellitus, Type 2"},
		{"ht", "Unspecified essential hypertension"}, {"bp", "Benzo(a)pyrene"}, {"w", "Wills"},
		{"no", "Other"}, {"no", "The"}, {"no", "B"}, {"no", "12"}, {"no", "(finding)"}, {"no", ""},
	}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	for s, want := range map[string]string{
		"Chest pains and pain": "chest=Chest pains|pain=pain",
		"chest-pain":           "chest=chest-pain",
		"chest. Pain; chest, pain; chest\n\npain":   "pain=Pain|pain=pain|pain=pain",
		"bacterial pneumonia; pneumonia, bacterial": "bact=bacterial pneumonia|bact=pneumonia, bacterial",
		"pneumonia, coughing":                       "pn=pneumonia|c=coughing|z=coughing",
		"x ray, xray, X-rays":                       "xr=x ray|xr=xray|xr=X-rays",
		"Crohn disease, Crohn’s disease":            "cd=Crohn disease|cd=Crohn’s disease",
		"type 2 diabetes mellitus":                  "dm=type 2 diabetes mellitus",
		"diabetes mellitus type 2":                  "dm=diabetes mellitus type 2",
		"essential hypertension, benzo(a)pyrene":    "ht=essential hypertension|bp=benzo(a)pyrene",
		"the other B will 12 finding":               "",
	} {
		if got := matches(m, s, nil); got != want {
			t.Errorf("%q: got %q, want %q", s, got, want)
		}
	}
	if got := matches(m, "chest pain cough", []bool{true, false, true}); got != "pain=pain" {
		t.Errorf("with skipped tokens: got %q", got)
	}
}

func TestLanguages(t *testing.T) {
	for language, want := range map[string]string{"sv": "l=lungorna|l=lunga", "pl": "l=lunga"} {
		m, err := NewMatcher([]Term{{"l", "Lunga, ospecificerad"}}, Options{Language: language})
		if err != nil {
			t.Fatal(err)
		}
		if got := matches(m, "lungorna lunga", nil); got != want {
			t.Errorf("%s: got %q, want %q", language, got, want)
		}
	}
}

func TestTermNeedsConcept(t *testing.T) {
	if _, err := NewMatcher([]Term{{Text: "cough"}}, Options{}); err == nil {
		t.Error("got no error")
	}
}

func TestFindAgreesWithPlainSearch(t *testing.T) {
	word := rapid.SampledFrom([]string{"lung", "mass", "left"})
	rapid.Check(t, func(t *rapid.T) {
		phrases := rapid.SliceOfN(rapid.SliceOfN(word, 1, 3), 0, 6).Draw(t, "phrases")
		words := rapid.SliceOfN(word, 0, 12).Draw(t, "words")
		var terms []Term
		for i, p := range phrases {
			terms = append(terms, Term{fmt.Sprint(i), strings.Join(p, " ")})
		}
		var want []string
		for rest := words; len(rest) > 0; {
			n := min(3, len(rest))
			for n > 1 && !slices.ContainsFunc(phrases, func(p []string) bool { return slices.Equal(p, rest[:n]) }) {
				n--
			}
			for i, p := range phrases {
				if slices.Equal(p, rest[:n]) {
					want = append(want, terms[i].Concept+"="+terms[i].Text)
				}
			}
			rest = rest[n:]
		}
		m, err := NewMatcher(terms, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := matches(m, strings.Join(words, " "), nil); got != strings.Join(want, "|") {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func BenchmarkNewMatcher(b *testing.B) {
	data, err := os.ReadFile(testenv.Shared(b, "data/mesh/tree-numbers.tsv"))
	if err != nil {
		b.Fatal(err)
	}
	var terms []Term
	for line := range strings.Lines(string(data)) {
		if fields := strings.Split(line, "\t"); len(fields) > 1 {
			terms = append(terms, Term{fields[0], fields[1]})
		}
	}
	for b.Loop() {
		if _, err := NewMatcher(terms, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
