package metrics_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tenfold/tenfold/methods/metrics"
)

func expect(t *testing.T, name string, precision, recall, f1 float64, want ...float64) {
	t.Helper()
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-12 || math.IsNaN(a) && math.IsNaN(b) }
	if got := []float64{precision, recall, f1}; !slices.EqualFunc(got, want, near) {
		t.Errorf("%s: precision, recall and F1 are %v, want %v", name, got, want)
	}
}

// The expected values are those of scikit-learn 1.9, with zero_division=0.
func TestAgainstScikitLearn(t *testing.T) {
	gold, predicted := [][]int32{{0, 1}, {1}, {}, {0, 2}}, [][]int32{{0}, {1, 3}, {0, 1}, {0}}
	c := metrics.Micro(gold, predicted)
	expect(t, "micro", c.Precision(), c.Recall(), c.F1(), .5, .6, .5454545454545454)
	p, r, f := metrics.Macro(metrics.ByLabel(gold, predicted, 5))
	expect(t, "macro", p, r, f, .29166666666666663, .375, .325)
}

func TestMacroSkipsAnAbsentLabel(t *testing.T) {
	p, r, f := metrics.Macro(metrics.ByLabel([][]int32{{0}, {0}, {1}}, [][]int32{{0}, {1}, {1}}, 3))
	expect(t, "macro", p, r, f, .75, .75, 2.0/3)
}

func TestUndefinedScores(t *testing.T) {
	nan := math.NaN()
	c := metrics.Counts{FN: 2}
	expect(t, "nothing predicted", c.Precision(), c.Recall(), c.F1(), nan, 0, 0)
	p, r, f := metrics.Macro(make([]metrics.Counts, 2))
	expect(t, "no labels", p, r, f, nan, nan, nan)
}

func TestHierarchicalScoresCreditSharedAncestors(t *testing.T) {
	const n786, n786_2, n786_5, n786_50 = 0, 1, 2, 3
	lineages := [][]int32{{n786_2, n786}, {n786_50, n786_5, n786}}
	c := metrics.Micro(metrics.Expand([][]int32{{0}}, lineages), metrics.Expand([][]int32{{1}}, lineages))
	expect(t, "786.50 for 786.2", c.Precision(), c.Recall(), c.F1(), 1.0/3, .5, .4)
	if got := metrics.Expand([][]int32{{0, 1}}, lineages)[0]; !slices.Equal(got, []int32{0, 1, 2, 3}) {
		t.Errorf("the union is %v, want each node once", got)
	}
}

func TestCountsAgreeWithTheirDefinition(t *testing.T) {
	set := rapid.Map(rapid.SliceOfDistinct(rapid.Int32Range(0, 7), rapid.ID), func(s []int32) []int32 {
		return slices.Sorted(slices.Values(s))
	})
	rapid.Check(t, func(t *rapid.T) {
		gold, predicted := rapid.SliceOfN(set, 6, 6).Draw(t, "gold"), rapid.SliceOfN(set, 6, 6).Draw(t, "predicted")
		var total metrics.Counts
		for label, got := range metrics.ByLabel(gold, predicted, 8) {
			seen := map[[2]bool]int{}
			for i := range gold {
				seen[[2]bool{slices.Contains(gold[i], int32(label)), slices.Contains(predicted[i], int32(label))}]++
			}
			want := metrics.Counts{TP: seen[[2]bool{true, true}], FP: seen[[2]bool{false, true}], FN: seen[[2]bool{true, false}]}
			if got != want {
				t.Fatalf("label %d: got %v, want %v", label, got, want)
			}
			total = total.Add(got)
		}
		if got := metrics.Micro(gold, predicted); got != total {
			t.Fatalf("Micro = %v, want %v", got, total)
		}
	})
}
