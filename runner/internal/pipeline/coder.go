package pipeline

import (
	"context"
	"maps"
	"slices"

	"github.com/tenfold/tenfold/methods/hierarchy"
	"github.com/tenfold/tenfold/methods/sparse"
	"github.com/tenfold/tenfold/methods/taxonomy"
	"github.com/tenfold/tenfold/runner/internal/job"
)

// A Coder is a fitted algorithm.
type Coder struct {
	Algorithm Algorithm
	Rule      hierarchy.Rule
	// Model decides. Filter, if not nil, proposes the codes that it is asked about.
	Model, Filter *hierarchy.Model
}

// Share makes the stage keep the models that several of these algorithms need.
func (s *Stage) Share(algorithms []Algorithm) {
	seen := map[Learner]bool{}
	s.shared = map[Learner]*job.Lazy[*hierarchy.Model]{}
	for _, a := range algorithms {
		for _, l := range a.Learners() {
			if seen[l] {
				s.shared[l] = job.NewLazy(func(ctx context.Context) (*hierarchy.Model, error) { return s.train(ctx, l) })
			}
			seen[l] = true
		}
	}
}

func (s *Stage) train(ctx context.Context, l Learner) (*hierarchy.Model, error) {
	tree := taxonomy.Flat()
	if l.topDown {
		tree = s.Labels.Tree
	}
	l.options.Seed = s.seed
	return hierarchy.Train(ctx, s.X, s.Labels.Sets, tree.Graph(s.Labels.Names), hierarchy.Options{Linear: l.options})
}

// Fit trains an algorithm on the stage.
func (s *Stage) Fit(ctx context.Context, a Algorithm) (_ *Coder, err error) {
	var models [2]*hierarchy.Model
	for i, l := range a.Learners() {
		if shared := s.shared[l]; shared != nil {
			models[i], err = shared.Get(ctx)
		} else {
			models[i], err = s.train(ctx, l)
		}
		if err != nil {
			return nil, err
		}
	}
	return &Coder{a, a.rule(), models[0], models[1]}, nil
}

// Walk scores each row as far as the rule needs, and keeps at least the best codes asked for.
func (c *Coder) Walk(ctx context.Context, x *sparse.Matrix, best int) ([]hierarchy.Path, error) {
	floor := slices.Min(append(slices.Collect(maps.Values(c.Rule.ByNode)), c.Rule.Threshold))
	r := hierarchy.Reach{Floor: floor, Best: max(best, c.Rule.AtLeast)}
	if best == 0 {
		return c.walk(ctx, x, r)
	}
	if c.Algorithm.TopDown() && c.Filter == nil {
		r.Floor = min(floor, -2) // far enough to reach the runners-up within a subtree
	}
	return c.Model.Walk(ctx, x, r)
}

func (c *Coder) walk(ctx context.Context, x *sparse.Matrix, r hierarchy.Reach) ([]hierarchy.Path, error) {
	if c.Filter != nil {
		return c.Model.WalkAfter(ctx, c.Filter, float32(c.Algorithm.Slack), x, r)
	}
	return c.Model.Walk(ctx, x, r)
}

// Codes returns what the rule decides, or the top best codes if top is not 0.
func (c *Coder) Codes(p hierarchy.Path, top int) []hierarchy.Code {
	if top == 0 {
		return c.Model.Decode(p, c.Rule).Codes
	}
	ranking := c.Model.Ranking(p)
	return ranking[:min(top, len(ranking))]
}
