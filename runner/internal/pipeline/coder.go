package pipeline

import (
	"context"
	"maps"
	"slices"

	"github.com/tenfold/tenfold/datasets/corpus"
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
	// Suggester, if not nil, takes their place.
	Suggester Suggester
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
	return &Coder{Algorithm: a, Rule: a.rule(), Model: models[0], Filter: models[1]}, nil
}

// Coded is what a coder says of one document.
type Coded struct {
	// Decided holds what the rule gives, and Ranked the best codes whatever their scores.
	Decided, Ranked []hierarchy.Code
	Consulted       int
	Path            hierarchy.Path
	// Evidence quotes the document, for the codes that have any.
	Evidence map[int32][]string
}

// Apply codes documents, whose vectors are x, and ranks the top best codes of each.
func (c *Coder) Apply(ctx context.Context, documents []corpus.Document, x *sparse.Matrix, top int) ([]Coded, error) {
	if c.Suggester != nil {
		return c.suggest(ctx, documents, x, top)
	}
	floor := slices.Min(append(slices.Collect(maps.Values(c.Rule.ByNode)), c.Rule.Threshold))
	paths, err := c.walk(ctx, x, hierarchy.Reach{Floor: floor, Best: c.Rule.AtLeast})
	all := make([]Coded, len(paths))
	for i, p := range paths {
		d := c.Model.Decode(p, c.Rule)
		all[i] = Coded{Decided: d.Codes, Consulted: d.Consulted, Path: p}
	}
	if top == 0 || err != nil {
		return all, err
	}
	if c.Algorithm.TopDown() && c.Filter == nil {
		floor = min(floor, -2) // far enough to reach the runners-up within a subtree
	}
	paths, err = c.Model.Walk(ctx, x, hierarchy.Reach{Floor: floor, Best: top})
	for i, p := range paths {
		ranking := c.Model.Ranking(p)
		all[i].Ranked = ranking[:min(top, len(ranking))]
	}
	return all, err
}

func (c *Coder) walk(ctx context.Context, x *sparse.Matrix, r hierarchy.Reach) ([]hierarchy.Path, error) {
	if c.Filter != nil {
		return c.Model.WalkAfter(ctx, c.Filter, float32(c.Algorithm.Slack), x, r)
	}
	return c.Model.Walk(ctx, x, r)
}
