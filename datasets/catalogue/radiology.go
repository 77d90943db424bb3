package catalogue

import (
	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/datasets/synthetic"
)

func loadRadiology(_ []string, o Options) (*corpus.Corpus, error) {
	c, err := synthetic.Radiology(synthetic.Options{})
	if err != nil {
		return nil, err
	}
	return c, arrange(c.Documents, o, "patient")
}
