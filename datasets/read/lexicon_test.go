package read

import (
	"fmt"
	"strings"
	"testing"
)

func TestEveryLexicon(t *testing.T) {
	umls := func(language, source, text, suppressed string) string {
		return "C1|" + language + "||||||||||" + source + "||786.2|" + text + "||" + suppressed + "||\n"
	}
	samples := map[string]struct {
		path, content string
		sources       []string
	}{
		"titles":    {"l.txt", "\uFEFFC1\t\tCough, Dry\r\n\r\nC1  Dry Cough\r\n", nil},
		"icd10-xml": {"l.xml", `<x><item type="block"><name>B</name><description>No</description><item><name>C1</name><description>Cough, Dry</description><item><name>C1</name><description>Dry Cough</description></item></item></item></x>`, nil},
		"mesh":      {"tree-numbers.tsv", "mesh_id\tmesh_name\tmesh_tree_number\nC1\tCough, Dry\tA1\nC1\tCough, Dry\tB1\n", nil},
		"obo":       {"l.obo", "[Term]\nid: C2\nname: Old\nis_obsolete: true\n[Typedef]\nid: r\nname: r\n[Term]\nid: C1\nname: Cough\\, Dry ! note\nsynonym: \"Dry Cough\" EXACT []", nil},
		"table":     {"l.csv", "Term;Concept\nCough, Dry;C1\nDry Cough;C1\n", nil},
		"umls": {"MRCONSO.RRF", umls("ENG", "ICD9CM", "Cough, Dry", "N") + umls("SWE", "ICD9CM", "Hosta", "N") + umls("ENG", "MSH", "Other", "N") +
			umls("ENG", "ICD9CM", "Old", "O") + umls("ENG", "ICD9CM", "Dry Cough", "N"), []string{"icd9cm"}},
	}
	for _, name := range LexiconFormats() {
		t.Run(name, func(t *testing.T) {
			s := samples[name]
			files{s.path: s.content, "empty": ""}.write(t)
			terms, err := Lexicon(s.path, LexiconOptions{Sources: s.sources})
			if got := fmt.Sprint(terms); err != nil || got != "[{C1 Cough, Dry} {C1 Dry Cough}]" {
				t.Errorf("got %s, %v", got, err)
			}
			if _, err := Lexicon("empty", LexiconOptions{Format: name}); err == nil {
				t.Error("an empty file passed")
			}
			if _, err := Lexicon(s.path, LexiconOptions{Sources: []string{"SNOMED"}}); err == nil {
				t.Error("an unknown source passed")
			}
		})
	}
}

func TestTaxonomy(t *testing.T) {
	files{"t.csv": "Parent;Child\n;lung\nlung;010\n", "cycle.csv": "child,parent\nleft,right\nright,left\n"}.write(t)
	tree, err := Taxonomy("t.csv", "")
	must(t, err)
	if !tree.Known("010") || tree.Known("10") {
		t.Error("codes must be spelt as given")
	}
	if _, err := Taxonomy("cycle.csv", ""); err == nil || !strings.Contains(err.Error(), "left") || !strings.HasPrefix(err.Error(), "cycle.csv") {
		t.Errorf("got %v, want the file and the cycle", err)
	}
}
