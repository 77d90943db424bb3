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
	shelf     *shelf
}

// A unit is one of the study's systems on one fold.
type unit struct {
	system int
	split  protocol.Split
}

func (st *study) newSystem(f spec.Row[pipeline.Set], r sampling, a spec.Row[pipeline.Algorithm], from *shelf) (system, error) {
	search := pipeline.Search{Tuning: st.Protocol.Tuning, Labels: st.labels, Groups: st.folds.Groups, Seed: st.Seed, Representations: r.Values(), Algorithms: a.Values()}
	if slices.ContainsFunc(search.Algorithms, pipeline.Algorithm.Suggests) && (len(f.Candidates)*len(r.Candidates)*len(a.Candidates) > 1 || a.Value().TunesThresholds()) {
		return system{}, a.Errorf("method", "%s: random-indexing and evidence can't be tuned inside a fold; sweep on a development split instead", a.Name)
	}
	for _, set := range f.Values() {
		counted, err := from.Plan(set)
		if err != nil {
			return system{}, f.Errorf("", "%w", err)
		}
		search.Sets = append(search.Sets, counted)
	}
	return system{score.System{Features: f.Name, Representation: r.Name, Algorithm: a.Name}, f, r, a, search, from}, nil
}

func (st *study) planJobs(shelves []*shelf) error {
	for _, f := range st.Features {
		for _, r := range st.samplings() {
			first := len(st.systems)
			var uses []job.Shared
			for k, a := range st.Algorithms {
				s, err := st.newSystem(f, r, a, shelves[k])
				if err != nil {
					return err
				}
				for i := 0; i < len(s.search.Sets) && slices.Index(shelves, shelves[k]) == k; i++ {
					uses = append(uses, s.search.Sets[i].Uses()...)
				}
				st.systems = append(st.systems, s)
			}
			for _, split := range st.folds.Splits {
				shared := new(stages)
				for s := first; s < len(st.systems); s++ {
					u, row := unit{s, split}, st.systems[s]
					st.units, st.jobs = append(st.units, u), append(st.jobs, job.Job{
						System: row.System, Repeat: split.Repeat, Fold: split.Fold, Settings: []any{f, r, row.algorithm, st.first(split), st.depth},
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
