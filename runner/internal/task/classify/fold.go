package classify

import (
	"context"
	"slices"

	"github.com/tenfold/tenfold/methods/sparse"
	"github.com/tenfold/tenfold/runner/internal/job"
	"github.com/tenfold/tenfold/runner/internal/pipeline"
	"github.com/tenfold/tenfold/runner/internal/protocol"
)

// A fold is a stage with its test documents.
type fold struct {
	*pipeline.Stage
	test  []int32
	testX *sparse.Matrix
}

func (st *study) newFold(ctx context.Context, counted pipeline.Counted, r pipeline.Representation, split protocol.Split) (*fold, error) {
	train, test := split.Parts()
	counts, err := counted.Counts(ctx, train)
	if err != nil {
		return nil, err
	}
	f := &fold{test: test}
	if f.Stage, err = pipeline.NewStage(ctx, counts, st.labels, train, r); err != nil {
		return nil, err
	}
	f.testX, err = f.Space.Vectors(ctx, pipeline.Select(counts, test))
	return f, err
}

// An outcome is the payload of a job. Its lists follow the test documents.
type outcome struct {
	Predicted [][]int32
	Consulted []int
}

func (st *study) run(ctx context.Context, f *fold, a pipeline.Algorithm, split protocol.Split) (result job.Result, err error) {
	coder, err := f.Fit(ctx, a, job.Seed(st.Seed, "train", split.Repeat, split.Fold))
	if err != nil {
		return result, err
	}
	decisions, err := coder.Decide(ctx, f.testX)
	if err != nil {
		return result, err
	}
	var o outcome
	for _, d := range decisions {
		set := make([]int32, len(d.Codes))
		for k, code := range d.Codes {
			set[k] = f.Numbers[code.Label]
		}
		slices.Sort(set)
		o.Predicted, o.Consulted = append(o.Predicted, set), append(o.Consulted, d.Consulted)
	}
	result.Values = st.measure(st.gold(f.test), o)
	if coder.Model.Unconverged() > 0 {
		result.Notes = append(result.Notes, "Some classifiers reached the solver's limit on passes before its tolerance. A smaller c converges sooner.")
	}
	if f.Space.Columns() == 0 {
		result.Notes = append(result.Notes, "A feature set found no term in a training fold, so its classifiers had only their bias.")
	}
	return result, result.Pack(o)
}

func (st *study) gold(documents []int32) [][]int32 {
	sets := make([][]int32, len(documents))
	for k, i := range documents {
		sets[k] = st.labels.Sets[i]
	}
	return sets
}
