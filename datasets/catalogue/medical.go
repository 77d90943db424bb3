package catalogue

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/datasets/read"
)

// swappedCodes are the pairs of classes whose names the published file mixes up:
// the class named for renal agenesis, 753.0, holds the reports of cough, 786.2.
var swappedCodes = [][2]string{
	{"079.99", "759.89"}, {"753.0", "786.2"}, {"511.9", "596.8"},
	{"785.6", "V67.09"}, {"780.6", "486"}, {"V13.02", "493.90"},
	{"788.30", "593.89"}, {"758.6", "741.90"}, {"599.7", "279.12"},
}

func loadMedical(paths []string, o Options) (*corpus.Corpus, error) {
	if len(o.Text) > 0 {
		return nil, errors.New("the reports are bags of words, with no text columns to choose from")
	}
	all, err := documents(paths[0], read.Options{Format: "arff", LabelsFile: paths[1], Fields: o.Fields})
	if err != nil {
		return nil, err
	}
	swap := map[string]string{}
	for _, pair := range swappedCodes {
		swap[pair[0]], swap[pair[1]] = pair[1], pair[0]
	}
	for _, d := range all {
		for i, class := range d.Labels {
			// Class-9-599_0 is 599.0.
			code := strings.ReplaceAll(class[strings.LastIndex(class, "-")+1:], "_", ".")
			if other, ok := swap[code]; ok {
				code = other
			}
			d.Labels[i] = code
		}
	}
	note := fmt.Sprintf("%d label names that are swapped in pairs in the published file were put back. A model inferred the pairs from each class's words, and no outside source confirms them.", len(swap))
	return &corpus.Corpus{Documents: all, Taxonomy: "icd9", Notes: []string{note}}, nil
}
