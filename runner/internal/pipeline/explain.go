package pipeline

import (
	"slices"

	"github.com/tenfold/tenfold/methods/features"
	"github.com/tenfold/tenfold/methods/sparse"
	"github.com/tenfold/tenfold/methods/wordspace"
)

// An Explainer names the features behind a coder's labels.
type Explainer struct {
	of       func(label int32) []sparse.Entry
	features []features.Feature
	listable []bool
	weights  map[int32][]sparse.Entry
}

// NewExplainer returns an explainer that names only the listable columns.
func NewExplainer(c *Coder, space *features.Space, listable []bool) *Explainer {
	e := &Explainer{features: space.Features(), listable: listable, weights: map[int32][]sparse.Entry{}}
	if c.Suggester != nil {
		e.of = func(label int32) []sparse.Entry { return c.Suggester.Weights(label, space.Columns()) }
	} else {
		e.of = c.Model.Index().Weights
	}
	return e
}

// Strongest returns the n terms that weigh most for a label. It is safe for concurrent use.
func (e *Explainer) Strongest(label int32, n int) []string {
	return e.name(e.of(label), n)
}

// Behind returns the n terms of a document that add most to a label's score.
func (e *Explainer) Behind(row []sparse.Entry, label int32, n int) []string {
	weights, known := e.weights[label]
	if !known {
		weights = e.of(label)
		if len(e.weights) == 256 { // a suggester's are dense
			clear(e.weights)
		}
		e.weights[label] = weights
	}
	var shares []sparse.Entry
	for _, x := range row {
		if at, found := slices.BinarySearchFunc(weights, x.Column, func(w sparse.Entry, j int32) int { return int(w.Column - j) }); found {
			shares = append(shares, sparse.Entry{Column: x.Column, Value: x.Value * weights[at].Value})
		}
	}
	return e.name(shares, n)
}

func (e *Explainer) name(values []sparse.Entry, n int) (terms []string) {
	for _, t := range e.largest(values, n) {
		terms = append(terms, t.Word)
	}
	return terms
}

func (e *Explainer) largest(values []sparse.Entry, n int) (terms []wordspace.Neighbour) {
	values = slices.DeleteFunc(values, func(v sparse.Entry) bool { return v.Value <= 0 || !e.listable[v.Column] })
	for len(terms) < n && len(values) > 0 {
		best := 0
		for k, v := range values {
			if v.Value > values[best].Value || v.Value == values[best].Value && v.Column < values[best].Column {
				best = k
			}
		}
		v := values[best]
		values = slices.Delete(values, best, best+1)
		if term := e.features[v.Column].Term; !slices.ContainsFunc(terms, func(t wordspace.Neighbour) bool { return t.Word == term }) {
			terms = append(terms, wordspace.Neighbour{Word: term, Score: v.Value})
		}
	}
	return terms
}
