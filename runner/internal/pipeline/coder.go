package pipeline

import (
	"context"

	"github.com/tenfold/tenfold/methods/hierarchy"
	"github.com/tenfold/tenfold/methods/linear"
	"github.com/tenfold/tenfold/methods/sparse"
	"github.com/tenfold/tenfold/methods/taxonomy"
)

// An Algorithm says how vectors become codes.
type Algorithm struct {
	Method    string  `json:"method" default:"svm" enum:"svm" doc:"The learner."`
	Strategy  string  `json:"strategy" default:"flat" enum:"flat,top-down" doc:"One classifier for each code, or one for each node of the taxonomy."`
	C         float64 `json:"c" default:"1" above:"0" max:"1e9" doc:"The weight of the loss against the penalty."`
	Tolerance float64 `json:"tolerance" default:"0.1" min:"0.000001" doc:"The solver's stopping threshold."`
}

// TopDown reports whether the algorithm needs a taxonomy.
func (a Algorithm) TopDown() bool { return a.Strategy == "top-down" }

// A Coder is a fitted algorithm.
type Coder struct {
	Model *hierarchy.Model
}

// Fit trains an algorithm on the stage.
func (s *Stage) Fit(ctx context.Context, a Algorithm, seed uint64) (*Coder, error) {
	tree := taxonomy.Flat()
	if a.TopDown() {
		tree = s.Labels.Tree
	}
	model, err := hierarchy.Train(ctx, s.X, s.Labels.Sets, tree.Graph(s.Labels.Names), hierarchy.Options{
		Linear: linear.Options{C: a.C, Tolerance: a.Tolerance, Seed: seed},
	})
	return &Coder{model}, err
}

// Decide codes each row.
func (c *Coder) Decide(ctx context.Context, x *sparse.Matrix) ([]hierarchy.Decision, error) {
	paths, err := c.Model.Walk(ctx, x)
	decisions := make([]hierarchy.Decision, len(paths))
	for i, p := range paths {
		decisions[i] = c.Model.Decode(p)
	}
	return decisions, err
}
