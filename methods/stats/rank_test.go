package stats

import (
	"math"
	"testing"
)

func TestDistributionFreeTestsEqualSciPy(t *testing.T) {
	d, zero := []float64{.03, .01, .02, -.01, .04, 0, .02, .03, -.01, .02}, make([]float64, 10)
	for name, v := range map[string][2]float64{
		"Wilcoxon W":      {Wilcoxon(d, zero).Statistic, 4},
		"Wilcoxon p":      {Wilcoxon(d, zero).P, 0.027344},
		"randomisation p": {Randomisation(d, zero, 1).P, 0.039062},
		"Spearman":        {Spearman(d[:5], d[5:]), 0.359092},
	} {
		if !(math.Abs(v[0]-v[1]) < 1e-6) {
			t.Errorf("%s: %g, want %g", name, v[0], v[1])
		}
	}
	if got := Wilcoxon(d, d); got.Degenerate != Identical {
		t.Errorf("identical scores gave %+v", got)
	}
}

// The mean of 100 pairs, each of two 0s or two 1s, has a standard error of 0.05.
func TestBootstrapByGroupHasTheGroupsWidth(t *testing.T) {
	groups := make([]int32, 200)
	for i := range groups {
		groups[i] = int32(i / 2)
	}
	var means []float64
	Resample(200, groups, 2000, 1, func(times []int32) {
		sum := int32(0)
		for _, n := range times[:100] {
			sum += n
		}
		means = append(means, float64(sum)/200)
	})
	got := Bootstrap(0.5, means, make([]float64, len(means)))
	if math.Abs(got.Low-0.402) > 0.015 || math.Abs(got.High-0.598) > 0.015 || got.P > 0.001 {
		t.Errorf("%+v, want 0.5 ± 1.96 × 0.05", got)
	}
}
