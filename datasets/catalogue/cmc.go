package catalogue

import (
	"fmt"
	"slices"

	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/datasets/read"
)

// loadCMC joins the user's files. The challenge gave out its test reports both
// with and without codes, so a file with no codes at all is passed over.
func loadCMC(paths []string, o Options) (*corpus.Corpus, error) {
	c := &corpus.Corpus{Taxonomy: "icd9"}
	uncoded := 0
	for _, path := range paths {
		all, err := documents(path, read.Options{Format: "cmc", Text: o.Text, Fields: o.Fields})
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(all, func(d corpus.Document) bool { return len(d.Labels) > 0 }) {
			c.Documents = append(c.Documents, all...)
		} else {
			uncoded += len(all)
		}
	}
	if len(c.Documents) == 0 {
		return nil, fmt.Errorf("%s: no report has a code of origin CMC_MAJORITY", paths[0])
	}
	if uncoded > 0 {
		c.Notes = append(c.Notes, fmt.Sprintf("Reports left out because their file holds no majority codes: %d.", uncoded))
	}
	return c, nil
}
