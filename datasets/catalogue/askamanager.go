package catalogue

import (
	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/datasets/read"
)

// loadAskAManager gives the 2023 survey. The text is the job title, and any column may be asked for.
func loadAskAManager(paths []string, o Options) (*corpus.Corpus, error) {
	if len(o.Text) == 0 {
		o.Text = []string{"Job title"}
	}
	all, err := documents(paths[0], read.Options{Text: o.Text, Fields: o.Fields})
	return &corpus.Corpus{Documents: all}, err
}
