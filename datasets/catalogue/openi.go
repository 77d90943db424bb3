package catalogue

import (
	"fmt"
	"slices"

	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/datasets/read"
)

func loadOpenI(paths []string, o Options) (*corpus.Corpus, error) {
	all, err := documents(paths[0], read.Options{Format: "openi", Fields: []string{"id", "comparison", "indication", "findings", "impression"}})
	if err != nil {
		return nil, err
	}
	c := &corpus.Corpus{Taxonomy: "mesh"}
	var unindexed, empty int
	for _, d := range all {
		switch {
		case slices.Contains(d.Labels, "No Indexing"):
			unindexed++
		case d.Fields["findings"] == "" && d.Fields["impression"] == "":
			empty++
		default:
			c.Documents = append(c.Documents, d)
		}
	}
	c.Notes = []string{fmt.Sprintf("Labels are the major headings without their qualifiers. Of %d reports, %d marked \"No Indexing\" and %d more with neither findings nor impression were left out.", len(all), unindexed, empty)}
	return c, arrange(c.Documents, o)
}
