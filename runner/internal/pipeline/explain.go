package pipeline

import (
	"cmp"
	"slices"

	"github.com/tenfold/tenfold/methods/features"
	"github.com/tenfold/tenfold/methods/hierarchy"
	"github.com/tenfold/tenfold/methods/sparse"
)

// An Explainer names the features behind a coder's labels.
type Explainer struct {
	index    hierarchy.Index
	features []features.Feature
	listable []bool
	weights  map[int32][]sparse.Entry
}

// NewExplainer returns an explainer that names only the listable columns.
func NewExplainer(c *Coder, space *features.Space, listable []bool) *Explainer {
	return &Explainer{c.Model.Index(), space.Features(), listable, map[int32][]sparse.Entry{}}
}

// Strongest returns the n terms that weigh most for a label.
func (e *Explainer) Strongest(label int32, n int) []string {
	return e.name(e.index.Weights(label), n)
}

// Behind returns the n terms of a document that add most to a label's score.
func (e *Explainer) Behind(row []sparse.Entry, label int32, n int) []string {
	weights, known := e.weights[label]
	if !known {
		weights = e.index.Weights(label)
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
	values = slices.DeleteFunc(values, func(v sparse.Entry) bool { return v.Value <= 0 || !e.listable[v.Column] })
	slices.SortStableFunc(values, func(a, b sparse.Entry) int { return cmp.Compare(b.Value, a.Value) })
	for _, v := range values {
		if term := e.features[v.Column].Term; len(terms) < n && !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	return terms
}
