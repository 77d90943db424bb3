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

// generated loads a synthetic sample whose documents have all their fields.
func generated(sample func(synthetic.Options) *corpus.Corpus) func([]string, Options) (*corpus.Corpus, error) {
	return func(_ []string, o Options) (*corpus.Corpus, error) {
		c := sample(synthetic.Options{})
		for _, d := range c.Documents {
			d.Fields["text"] = d.Text
		}
		return c, arrange(c.Documents, o)
	}
}
