package synthetic

import (
	"iter"
	"strings"
)

// Pairs yields pairs of words of Records, rated by how they were generated: 2 for
// synonyms, 1 for findings of one diagnosis, and 0 for those of two.
func Pairs() iter.Seq2[[2]string, float64] {
	first := func(finding string) string { return strings.Split(finding, "|")[0] }
	return func(yield func([2]string, float64) bool) {
		for i, d := range diagnoses {
			own, others := strings.Split(d.findings, ","), strings.Split(diagnoses[(i+1)%len(diagnoses)].findings, ",")
			for k, finding := range own {
				word, synonym, has := strings.Cut(finding, "|")
				if has && !yield([2]string{word, synonym}, 2) ||
					!yield([2]string{word, first(own[(k+1)%len(own)])}, 1) || !yield([2]string{word, first(others[k%len(others)])}, 0) {
					return
				}
			}
		}
	}
}
