package pipeline

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/tenfold/tenfold/internal/parallel"
	"github.com/tenfold/tenfold/methods/hierarchy"
	"github.com/tenfold/tenfold/methods/metrics"
	"github.com/tenfold/tenfold/methods/sparse"
	"github.com/tenfold/tenfold/methods/split"
	"github.com/tenfold/tenfold/runner/internal/input"
	"github.com/tenfold/tenfold/runner/internal/job"
)

// Tuning holds the keys that say how settings are chosen inside a training fold.
type Tuning struct {
	InnerFolds int    `json:"inner_folds" default:"3" min:"2" max:"100" doc:"The folds into which a training fold is divided for tune and tune_thresholds."`
	TuneFor    string `json:"tune_for" default:"micro_f1" enum:"micro_f1,macro_f1" doc:"The metric that tuning maximises, pooled over the inner folds."`
}

// A Search is the candidates of one system, with the data to choose on.
type Search struct {
	Tuning
	Sets            []Counted
	Representations []Representation
	Algorithms      []Algorithm
	Labels          Labels
	// Groups numbers the documents that must stay together, or is nil.
	Groups []int32
	Seed   int64
}

// A Choice names the best candidates by their places, with their rule.
type Choice struct {
	Set, Representation, Algorithm int
	Rule                           hierarchy.Rule
}

// An innerFold is a stage with its held-out documents.
type innerFold struct {
	*Stage
	x    *sparse.Matrix
	gold [][]int32
}

// Choose cross-validates the candidates within the training documents, and
// returns the best. Ties go to the first. With nothing to choose, it does no work.
func (s Search) Choose(ctx context.Context, train []int32) (best Choice, err error) {
	if len(s.Sets)*len(s.Representations)*len(s.Algorithms) == 1 && !s.Algorithms[0].TunesThresholds() {
		return Choice{Rule: s.Algorithms[0].rule()}, nil
	}
	o := split.Options{Folds: s.InnerFolds, Seed: job.Seed(s.Seed, "inner folds", 0, 0), Groups: Pick(s.Groups, train)}
	of, err := split.Folds(len(train), o)
	if err != nil {
		return best, input.Bad(fmt.Errorf("protocol.inner_folds: %w", err))
	}
	most := math.Inf(-1)
	for f := range s.Sets {
		for r := range s.Representations {
			folds, err := s.innerFolds(ctx, f, r, train, of)
			if err != nil {
				return best, err
			}
			for a, algorithm := range s.Algorithms {
				rule, score, err := s.try(ctx, folds, algorithm)
				if err != nil {
					return best, err
				}
				if score > most {
					best, most = Choice{f, r, a, rule}, score
				}
			}
		}
	}
	return best, nil
}

// Pick returns the values of some documents, or nil if there are no values.
func Pick[T any](values []T, documents []int32) []T {
	if values == nil {
		return nil
	}
	picked := make([]T, len(documents))
	for k, i := range documents {
		picked[k] = values[i]
	}
	return picked
}

func (s Search) innerFolds(ctx context.Context, set, representation int, train []int32, of []int) ([]innerFold, error) {
	counts, err := s.Sets[set].Counts(ctx, train)
	if err != nil {
		return nil, err
	}
	folds := make([]innerFold, s.InnerFolds)
	return folds, parallel.For(ctx, len(folds), func(k int) (err error) {
		var fit, held []int32
		for at, i := range train {
			if of[at] == k {
				held = append(held, i)
			} else {
				fit = append(fit, i)
			}
		}
		f := &folds[k]
		if f.Stage, err = NewStage(ctx, counts, s.Labels, fit, s.Representations[representation], s.Seed); err != nil {
			return err
		}
		f.Share(s.Algorithms)
		f.gold = Pick(s.Labels.Sets, held)
		f.x, err = f.Space.Vectors(ctx, Select(counts, held))
		return err
	})
}

// A trial is one algorithm's scores on the held-out documents of every inner fold.
type trial struct {
	Search
	folds  []innerFold
	coders []*Coder
	paths  [][]hierarchy.Path
}

func (s Search) try(ctx context.Context, folds []innerFold, a Algorithm) (hierarchy.Rule, float64, error) {
	t, rule := trial{s, folds, make([]*Coder, len(folds)), make([][]hierarchy.Path, len(folds))}, a.rule()
	reach := hierarchy.Reach{Floor: rule.Threshold, Best: rule.AtLeast}
	if a.TunesThresholds() {
		reach.Floor = slices.Min(a.thresholds())
	}
	err := parallel.For(ctx, len(folds), func(k int) (err error) {
		if t.coders[k], err = folds[k].Fit(ctx, a); err == nil {
			t.paths[k], err = t.coders[k].walk(ctx, folds[k].x, reach)
		}
		return err
	})
	if err != nil {
		return rule, 0, err
	}
	if a.TunesThresholds() {
		rule = t.tuneThresholds(a)
	}
	return rule, t.score(rule), nil
}

func (t trial) score(rule hierarchy.Rule) (f1 float64) {
	var gold, predicted [][]int32
	for k, f := range t.folds {
		gold = append(gold, f.gold...)
		for _, p := range t.paths[k] {
			predicted = append(predicted, f.Set(t.coders[k].Model.Decode(p, rule).Codes))
		}
	}
	if f1 = metrics.Micro(gold, predicted).F1(); t.TuneFor == "macro_f1" {
		_, _, f1 = metrics.Macro(metrics.ByLabel(gold, predicted, len(t.Labels.Names)))
	}
	if math.IsNaN(f1) {
		return 0
	}
	return f1
}
