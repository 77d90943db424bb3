package catalogue

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/tenfold/tenfold/datasets/read"
	"github.com/tenfold/tenfold/datasets/synthetic"
)

var ratings = map[string]func(paths []string) ([]read.Rating, error){
	"umnsrs": loadUMNSRS,
	"supersim": func(paths []string) ([]read.Rating, error) {
		return read.Ratings(paths[0], read.RatingOptions{Columns: []string{"word_1", "word_2", "label"}})
	},
	"synthetic-pairs": func([]string) (all []read.Rating, _ error) {
		for pair, value := range synthetic.Pairs() {
			all = append(all, read.Rating{A: pair[0], B: pair[1], Value: value})
		}
		return all, nil
	},
}

// Ratings reads the entry's word pairs. Absent files give a *MissingError.
func (e Entry) Ratings(root string) ([]read.Rating, error) {
	load, err := loaderOf(e, root, "list of rated pairs", ratings)
	if err != nil {
		return nil, err
	}
	return load(e.Paths(root))
}

func loadUMNSRS(paths []string) (all []read.Rating, err error) {
	data, err := os.ReadFile(paths[0])
	if err != nil {
		return nil, err
	}
	var pairs []struct {
		Term1, Term2 string
		Value        float64
	}
	if err := json.Unmarshal(data, &pairs); err != nil {
		return nil, fmt.Errorf("%s: %w", paths[0], err)
	}
	for _, p := range pairs {
		all = append(all, read.Rating{A: p.Term1, B: p.Term2, Value: p.Value})
	}
	return all, nil
}
