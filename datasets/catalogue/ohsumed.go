package catalogue

import (
	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/datasets/read"
)

func loadOHSUMED(paths []string, o Options) (*corpus.Corpus, error) {
	all, err := documents(paths[0], read.Options{Format: "folders", Text: o.Text, Fields: o.Fields})
	return &corpus.Corpus{Documents: all}, err
}
