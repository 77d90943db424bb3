package protocol

import (
	"cmp"
	"slices"

	"github.com/tenfold/tenfold/methods/stats"
	"github.com/tenfold/tenfold/runner/internal/input"
	"github.com/tenfold/tenfold/runner/internal/job"
)

// Samples is the number of bootstrap samples of a fixed split.
const Samples = 2000

// Measure returns a job's scores. measure is told how many times each test
// document counts: once, and for a fixed split also as each bootstrap sample
// drew it. The samples depend on the test ids and their groups alone, so that
// compare can pair them between runs.
func (f *Folds) Measure(data *input.Data, test []int32, measure func(times []int32) []job.Value) []job.Value {
	times := slices.Repeat([]int32{1}, len(test))
	values := measure(times)
	if !f.Fixed {
		return values
	}
	order := make([]int, len(test))
	for k := range order {
		order[k] = k
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(data.Documents[test[a]].ID, data.Documents[test[b]].ID) })
	var groups []int32
	if f.Groups != nil {
		for _, k := range order {
			groups = append(groups, f.Groups[test[k]])
		}
	}
	stats.Resample(len(test), groups, Samples, job.Seed(0, "bootstrap", 0, 0), func(drawn []int32) {
		for at, k := range order {
			times[k] = drawn[at]
		}
		for v, value := range measure(times) {
			values[v].Samples = append(values[v].Samples, value.Value)
		}
	})
	return values
}
