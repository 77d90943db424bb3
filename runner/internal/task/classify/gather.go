package classify

import (
	"context"
	"strings"

	"github.com/tenfold/tenfold/runner/internal/job"
	"github.com/tenfold/tenfold/runner/internal/score"
	"github.com/tenfold/tenfold/runner/internal/store"
	"github.com/tenfold/tenfold/runner/internal/table"
	"github.com/tenfold/tenfold/runner/internal/task"
)

func (st *study) gather(ctx context.Context, results []job.Result) (*task.Report, error) {
	outcomes, err := job.Unpack[outcome](results)
	if err != nil {
		return nil, err
	}
	report := &task.Report{
		Scores: job.Scores(st.jobs, results),
		Files:  []store.File{st.folds.File(st.data), st.predictions(outcomes)},
	}
	return report, st.describeCorpus(ctx, report)
}

func (st *study) predictions(outcomes []outcome) store.File {
	header := score.Header("repeat", "fold", "id", "gold", "predicted")
	return task.Private(task.CSV("predictions.csv", header, func(yield func([]string) bool) {
		for j, o := range outcomes {
			split := st.splits[j]
			_, test := split.Parts()
			for k, i := range test {
				row := append(st.jobs[j].Names(), table.Ordinal(split.Repeat), table.Ordinal(split.Fold),
					st.data.Documents[i].ID, st.spell(st.labels.Sets[i]), st.spell(o.Predicted[k]))
				if !yield(row) {
					return
				}
			}
		}
	}))
}

func (st *study) spell(set []int32) string {
	names := make([]string, len(set))
	for k, label := range set {
		names[k] = st.labels.Names[label]
	}
	return strings.Join(names, ";")
}
