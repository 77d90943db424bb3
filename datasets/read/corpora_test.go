package read

import (
	"testing"

	"github.com/tenfold/tenfold/internal/testenv"
)

var corpora = []struct {
	path              string
	o                 Options
	documents, labels int
}{
	{"openi/NLMCXR_reports.tgz", Options{}, 3955, 122},
	{"ohsumed/ohsumed.tar.gz", Options{}, 13929, 23},
	{"medical/medical.arff", Options{}, 978, 45},
	{"askamanager/survey-2019.csv", Options{Text: []string{"job title"}}, 31396, 0},
	{"cohen2006/ADHD.csv", Options{Text: []string{"title", "abstract"}, Labels: []string{"label_included"}}, 851, 2},
}

func TestPublicCorpora(t *testing.T) {
	for _, c := range corpora {
		documents, err := collect(Documents(testenv.Shared(t, "data/"+c.path), c.o))
		must(t, err)
		labels := make(map[string]bool)
		for _, d := range documents {
			for _, label := range d.Labels {
				labels[label] = true
			}
		}
		if len(documents) != c.documents || len(labels) != c.labels {
			t.Errorf("%s: %d documents and %d labels, want %d and %d", c.path, len(documents), len(labels), c.documents, c.labels)
		}
	}
}

func TestPublicLexicons(t *testing.T) {
	for path, least := range map[string]int{
		"icd9/CMS32_DESC_LONG_DX.txt": 14567, "icd10/icd_10_v2019.xml": 12246, "icd10se/digit3.txt": 2000,
		"mesh/tree-numbers.tsv": 27000, "doid/doid.obo": 15000, "symp/symp.obo": 800,
	} {
		terms, err := Lexicon(testenv.Shared(t, "data/"+path), LexiconOptions{})
		if err != nil || len(terms) < least {
			t.Errorf("%s: %d terms, %v; want at least %d", path, len(terms), err, least)
		}
	}
	tree, err := MeSH(testenv.Shared(t, "data/mesh/tree-numbers.tsv"))
	must(t, err)
	if !tree.Known("Abdomen, Acute") {
		t.Error("a MeSH heading is missing")
	}
}

func BenchmarkDocuments(b *testing.B) {
	for _, c := range corpora {
		b.Run(c.path, func(b *testing.B) {
			path := testenv.Shared(b, "data/"+c.path)
			for b.Loop() {
				_, err := collect(Documents(path, c.o))
				must(b, err)
			}
		})
	}
}
