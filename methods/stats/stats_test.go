package stats_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tenfold/tenfold/methods/stats"
)

var nan = math.NaN()

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 || math.IsNaN(a) && math.IsNaN(b) }

func numbers(t stats.Test) []float64 {
	return []float64{t.Difference, t.Low, t.High, t.Statistic, t.DF, t.P}
}

func TestMeanSD(t *testing.T) {
	for _, c := range []struct {
		x        []float64
		mean, sd float64
	}{{nil, nan, nan}, {[]float64{3}, 3, nan}, {[]float64{1, 3, 5}, 3, 2}, {[]float64{.1, .1, .1}, .1, 0}} {
		if mean, sd := stats.MeanSD(c.x); !near(mean, c.mean) || !near(sd, c.sd) {
			t.Errorf("MeanSD(%v) = %v, %v, want %v, %v", c.x, mean, sd, c.mean, c.sd)
		}
	}
}

// The expected values are those of SciPy 1.17.
func TestAgainstSciPy(t *testing.T) {
	d, zero := []float64{.03, .01, .02, -.01, .04, 0, .02, .03, -.01, .02}, make([]float64, 10)
	paired := []float64{.015, .002724916462, .027275083538, 2.764328025753, 9, .021956201836}
	for name, c := range map[string]struct {
		got  stats.Test
		want []float64
	}{
		"paired":            {stats.PairedT(d, zero), paired},
		"paired, one unset": {stats.PairedT(append(d, nan), append(zero, 1)), paired},
		"corrected": {stats.CorrectedT(d, zero, 1.0/9),
			[]float64{.015, -.002835282888, .032835282888, 1.902541028061, 9, .089523573440}},
		"Welch": {stats.Welch([]float64{.87, .91, .79, .95, .83}, []float64{1.02, 1.11, .94, 1.2, 1.05, .99, 1.3}),
			[]float64{-.217142857143, -.342073652495, -.092212061790, -3.915930703465, 9.246756381631, .003352891509}},
	} {
		if !slices.EqualFunc(numbers(c.got), c.want, near) || c.got.Degenerate != "" {
			t.Errorf("%s: got %+v, want %v", name, c.got, c.want)
		}
	}
}

func TestDegenerateTestsHaveNoPValue(t *testing.T) {
	for i, c := range []struct {
		got        stats.Test
		why        stats.Degeneracy
		difference float64
	}{
		{stats.PairedT([]float64{.8, .7}, []float64{.8, .7}), stats.Identical, 0},
		{stats.PairedT([]float64{0, 0}, []float64{0, 0}), stats.Identical, 0},
		{stats.PairedT([]float64{.8, .7, .6}, []float64{.7, .6, .5}), stats.ConstantDifference, .1},
		{stats.PairedT([]float64{.8}, []float64{.6}), stats.TooFew, .2},
		{stats.PairedT([]float64{.8, .7}, []float64{.6}), stats.TooFew, nan},
		{stats.PairedT(nil, nil), stats.TooFew, nan},
		{stats.Welch([]float64{.1, .1, .1}, []float64{.1, .1}), stats.Identical, 0},
		{stats.Welch([]float64{.3, .3, .3}, []float64{.1, .1}), stats.ConstantDifference, .2},
		{stats.Welch([]float64{.3, nan}, []float64{.1, .3}), stats.TooFew, .1},
	} {
		want := []float64{c.difference, nan, nan, nan, nan, nan}
		if c.got.Degenerate != c.why || !slices.EqualFunc(numbers(c.got), want, near) {
			t.Errorf("case %d: got %+v, want %q with difference %v", i, c.got, c.why, c.difference)
		}
	}
}

func TestPairedProperties(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 20).Draw(t, "n")
		scores := rapid.SliceOfN(rapid.Map(rapid.IntRange(0, 1000), func(i int) float64 { return float64(i) / 1000 }), n, n)
		a, b := scores.Draw(t, "a"), scores.Draw(t, "b")
		ab, ba := stats.PairedT(a, b), stats.PairedT(b, a)
		if !near(ab.P, ba.P) || !near(ab.Low, -ba.High) {
			t.Fatalf("not symmetric: %+v and %+v", ab, ba)
		}
		if (ab.P < 0.05) != (ab.Low > 0 || ab.High < 0) {
			t.Fatalf("interval and p disagree: %+v", ab)
		}
		if corrected := stats.CorrectedT(a, b, 1.0/9); corrected.P < ab.P-1e-12 {
			t.Fatalf("correction lowered p from %v to %v", ab.P, corrected.P)
		}
	})
}

func TestHolm(t *testing.T) {
	got := stats.Holm([]float64{.01, nan, .04, .03, .005, .6, .7})
	if want := []float64{.05, nan, .12, .12, .03, 1, 1}; !slices.EqualFunc(got, want, near) {
		t.Errorf("got %v, want %v", got, want)
	}
}
