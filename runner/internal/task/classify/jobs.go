package classify

import (
	"context"
	"fmt"
	"slices"

	"github.com/tenfold/tenfold/runner/internal/job"
	"github.com/tenfold/tenfold/runner/internal/pipeline"
	"github.com/tenfold/tenfold/runner/internal/protocol"
	"github.com/tenfold/tenfold/runner/internal/score"
	"github.com/tenfold/tenfold/runner/internal/spec"
	"github.com/tenfold/tenfold/runner/internal/table"
)

// A sampling is a representation with the share of each training fold that it is fitted on.
type sampling struct {
	spec.Row[pipeline.Representation]
	Share float64
}

func (st *study) samplings() (all []sampling) {
	for _, r := range st.Representations {
		if len(st.Protocol.LearningCurve) == 0 {
			all = append(all, sampling{r, 1})
		}
		for _, share := range slices.Compact(slices.Sorted(slices.Values(st.Protocol.LearningCurve))) {
			all = append(all, sampling{r.With("train", table.Number(share)), share})
		}
	}
	return all
}

func names(samplings []sampling) (names []string) {
	for _, s := range samplings {
		names = append(names, s.Name)
	}
	return names
}

// A system is one row, with all that it may choose among.
type system struct {
	score.System
	features  spec.Row[pipeline.Set]
	sampling  sampling
	algorithm spec.Row[pipeline.Algorithm]
	search    pipeline.Search
}

// A unit is one of the study's systems on one fold.
type unit struct {
	system int
	split  protocol.Split
}

func (st *study) planJobs(corpus *pipeline.Corpus) error {
	for _, f := range st.Features {
		search := pipeline.Search{Tuning: st.Protocol.Tuning, Labels: st.labels, Groups: st.folds.Groups, Seed: st.Seed}
		var uses []job.Shared
		for _, set := range f.Values() {
			counted, err := corpus.Plan(set)
			if err != nil {
				return f.Errorf("", "%w", err)
			}
			search.Sets, uses = append(search.Sets, counted), append(uses, counted.Uses()...)
		}
		for _, r := range st.samplings() {
			first := len(st.systems)
			for _, a := range st.Algorithms {
				search.Representations, search.Algorithms = r.Values(), a.Values()
				st.systems = append(st.systems, system{score.System{Features: f.Name, Representation: r.Name, Algorithm: a.Name}, f, r, a, search})
			}
			for _, split := range st.folds.Splits {
				shared := new(stages)
				for s := first; s < len(st.systems); s++ {
					u, row := unit{s, split}, st.systems[s]
					st.units, st.jobs = append(st.units, u), append(st.jobs, job.Job{
						System: row.System, Repeat: split.Repeat, Fold: split.Fold, Settings: []any{f, r, row.algorithm, st.first(split)},
						Stage: fmt.Sprintf("%q %q %d %d", f.Name, r.Name, split.Repeat, split.Fold), Uses: append(slices.Clip(uses), shared),
						Run: func(ctx context.Context) (job.Result, error) { return st.run(ctx, u, shared) },
					})
				}
			}
		}
	}
	return nil
}

// first reports whether a split is the one whose models are described.
func (st *study) first(split protocol.Split) bool {
	return split.Repeat == st.folds.Splits[0].Repeat && split.Fold == st.folds.Splits[0].Fold
}
