package pipeline

import (
	"context"

	"github.com/tenfold/tenfold/methods/features"
	"github.com/tenfold/tenfold/methods/text"
	"github.com/tenfold/tenfold/runner/internal/input"
)

// bigrams counts pairs of neighbouring words. A pair may span punctuation, but
// not the end of a sentence or a dropped phrase.
type bigrams struct {
	Reading
}

func (*bigrams) gather(context.Context, *input.Env, *materials) error { return nil }

func (b *bigrams) open(m *materials) (counter, error) {
	read, err := b.Reading.open(m)
	return func(ctx context.Context, texts *Texts) (*features.Counts, error) {
		return read(ctx, texts, func() func(*passage, *features.Bag) {
			var pair []byte
			return func(p *passage, bag *features.Bag) {
				previous := ""
				for k, t := range p.tokens {
					if p.dropped[k] || text.StartsSentence(p.tokens, k) {
						previous = ""
					}
					if p.dropped[k] || !t.Word {
						continue
					}
					if previous != "" {
						pair = append(append(append(pair[:0], previous...), ' '), t.Form...)
						bag.AddBytes(pair, 1)
					}
					previous = t.Form
				}
			}
		})
	}, err
}
