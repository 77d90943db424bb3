package pipeline

import (
	"context"
	"fmt"
	"slices"

	"github.com/tenfold/tenfold/methods/features"
	"github.com/tenfold/tenfold/methods/negation"
	"github.com/tenfold/tenfold/methods/text"
	"github.com/tenfold/tenfold/runner/internal/input"
)

// Reading holds the keys that say which parts of a text a block counts.
type Reading struct {
	Negated string `json:"negated" default:"keep" enum:"keep,drop" doc:"What to do with negated phrases."`
}

// A passage is one document's tokens, and which of them to leave out.
type passage struct {
	tokens  []text.Token
	dropped []bool
}

// A reader counts what fill finds in each passage. start is called once for each worker.
type reader func(ctx context.Context, texts *Texts, start func() func(p *passage, bag *features.Bag)) (*features.Counts, error)

func (r Reading) open(m *materials) (reader, error) {
	var detector *negation.Detector
	if r.Negated != "keep" {
		var err error
		if detector, err = negation.New(negation.Options{Language: m.Language}); err != nil {
			return nil, err
		}
	}
	return func(ctx context.Context, texts *Texts, start func() func(*passage, *features.Bag)) (*features.Counts, error) {
		if d := texts.Documents; len(d) > 0 && texts.bags() {
			return nil, fmt.Errorf("%s: this is a bag of words with no word order, so it gives plain unigrams only", input.Where(d[0]))
		}
		return features.Count(ctx, len(texts.Documents), func() func(int, *features.Bag) {
			p, fill := new(passage), start()
			return func(i int, bag *features.Bag) {
				p.tokens = text.Tokens(p.tokens[:0], texts.Documents[i].Text)
				p.dropped = slices.Grow(p.dropped[:0], len(p.tokens))[:len(p.tokens)]
				clear(p.dropped)
				if detector != nil {
					for _, s := range detector.Scopes(p.tokens) {
						for k := min(s.Start, s.CueStart); k < max(s.End, s.CueEnd); k++ {
							p.dropped[k] = true
						}
					}
				}
				fill(p, bag)
			}
		})
	}, nil
}

// bags reports whether the documents come as counts, without text.
func (t *Texts) bags() bool {
	for _, d := range t.Documents {
		if d.Text != "" || d.Counts != nil {
			return d.Counts != nil
		}
	}
	return false
}
