package pipeline

import (
	"context"

	"github.com/tenfold/tenfold/methods/features"
	"github.com/tenfold/tenfold/runner/internal/input"
)

// unigrams counts single words.
type unigrams struct {
	Reading
}

func (*unigrams) gather(context.Context, *input.Env, *materials) error { return nil }

func (u *unigrams) open(m *materials) (counter, error) {
	read, err := u.Reading.open(m)
	return func(ctx context.Context, texts *Texts) (*features.Counts, error) {
		if texts.bags() && u.Negated == "keep" {
			return features.Count(ctx, len(texts.Documents), func() func(int, *features.Bag) {
				return func(i int, bag *features.Bag) {
					for _, c := range texts.Documents[i].Counts {
						bag.Add(c.Term, c.Value)
					}
				}
			})
		}
		return read(ctx, texts, func() func(*passage, *features.Bag) { return addWords })
	}, err
}

func addWords(p *passage, bag *features.Bag) {
	for k := range p.tokens {
		if t := &p.tokens[k]; t.Word && !p.dropped[k] {
			bag.Add(t.Form, 1)
		}
	}
}
