package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/methods/wordspace"
)

// Neighbours returns a code's nearest words, or else a word's nearest codes.
func (p *Pipeline) Neighbours(ctx context.Context, word string, n int) (near []wordspace.Neighbour, err error) {
	plain := func(code string) string { return strings.ToLower(strings.ReplaceAll(strings.TrimSpace(code), ".", "")) }
	if label := slices.IndexFunc(p.Labels, func(code string) bool { return plain(code) == plain(word) }); label >= 0 {
		e := NewExplainer(&p.Coder, p.Space, p.Listable)
		return e.largest(e.of(int32(label)), n), nil
	}
	documents := []corpus.Document{{Text: word}}
	x, err := p.Vectors(ctx, documents)
	if err != nil {
		return nil, err
	}
	coded, err := p.Apply(ctx, documents, x, n)
	if err != nil {
		return nil, err
	}
	if x.Entries() == 0 && len(coded[0].Evidence) == 0 {
		return nil, fmt.Errorf("the model has neither a word nor a code %q", word)
	}
	for _, c := range coded[0].Ranked {
		near = append(near, wordspace.Neighbour{Word: p.Labels[c.Label], Score: c.Score})
	}
	return near, nil
}
