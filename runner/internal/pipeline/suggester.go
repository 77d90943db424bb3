package pipeline

import (
	"context"

	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/internal/parallel"
	"github.com/tenfold/tenfold/methods/hierarchy"
	"github.com/tenfold/tenfold/methods/sparse"
	"github.com/tenfold/tenfold/methods/suggest"
)

// A Suggester ranks codes without a classifier for each.
type Suggester interface {
	Rank(note suggest.Note, n int) []suggest.Code
	Weights(code int32, terms int) []sparse.Entry
	Labels() int
}

// Suggests reports whether the algorithm is a Suggester.
func (a Algorithm) Suggests() bool { return a.blank() != nil }

func (a Algorithm) blank() Suggester {
	switch a.Method {
	case "random-indexing":
		return new(suggest.Space)
	case "evidence":
		return new(suggest.Ranker)
	}
	return nil
}

// Suggest fits a suggester on the stage. documents follows its rows, and those
// from the index titles onwards are titles of codes.
func (s *Stage) Suggest(ctx context.Context, a Algorithm, documents []corpus.Document, titles int, language string) (_ *Coder, err error) {
	number := map[string]int32{}
	for label, name := range s.Labels.Names {
		number[name] = int32(label)
	}
	notes := make([]suggest.Note, len(documents))
	for i, d := range documents {
		notes[i] = suggest.Note{Text: d.Text, Vector: s.X.Row(i), Codes: s.Labels.Sets[i], Title: i >= titles}
		for _, mark := range d.Spans {
			if code, known := number[mark.Label]; known {
				notes[i].Marks = append(notes[i].Marks, suggest.Mark{Code: code, Text: mark.In(d.Text)})
			}
		}
	}
	c := &Coder{Algorithm: a, Rule: a.rule()}
	if a.Method == "evidence" {
		c.Suggester, err = suggest.Learn(ctx, notes, suggest.EvidenceOptions{Language: language, Seed: s.seed})
	} else {
		c.Suggester, err = suggest.Index(notes, suggest.IndexOptions{Dimensions: a.Dimensions, Seed: s.seed})
	}
	return c, err
}

// suggest is Apply for a suggester.
func (c *Coder) suggest(ctx context.Context, documents []corpus.Document, x *sparse.Matrix, top int) ([]Coded, error) {
	all := make([]Coded, len(documents))
	return all, parallel.For(ctx, len(all), func(i int) error {
		coded := &all[i]
		coded.Evidence, coded.Consulted = map[int32][]string{}, c.Suggester.Labels()
		for k, s := range c.Suggester.Rank(suggest.Note{Text: documents[i].Text, Vector: x.Row(i)}, max(top, c.Rule.AtLeast, 100)) {
			code := hierarchy.Code{Label: s.Label, Score: s.Score}
			if k < c.Rule.AtLeast || c.Algorithm.Method == "evidence" && s.Score > c.Rule.Threshold {
				coded.Decided = append(coded.Decided, code)
			}
			if k < top {
				coded.Ranked = append(coded.Ranked, code)
			}
			if s.Evidence != nil {
				coded.Evidence[s.Label] = s.Evidence
			}
		}
		return nil
	})
}
