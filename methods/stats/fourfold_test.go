package stats

import (
	"math"
	"testing"
)

func TestFourfold(t *testing.T) {
	// The interval is Newcombe's (1998) first example, and the p-values are SciPy's fisher_exact.
	if got := (Fourfold{56, 70, 48, 80}).Test(); math.Abs(got.Low-0.0524) > 1e-4 || math.Abs(got.High-0.3339) > 1e-4 {
		t.Errorf("the interval is %g to %g", got.Low, got.High)
	}
	for f, want := range map[Fourfold]float64{{8, 10, 1, 6}: 0.034965035, {3, 4, 1, 4}: 0.485714286, {0, 5, 0, 9}: 1, {5, 10, 50, 100}: 1, {1, 10, 11, 14}: 0.002759456} {
		if got := f.Test().P; math.Abs(got-want) > 1e-8 {
			t.Errorf("%v: p is %g, want %g", f, got, want)
		}
	}
}

func TestMantelHaenszel(t *testing.T) {
	// Within each stratum the shares are equal, though the group is mostly in the first.
	if got := MantelHaenszel([]Fourfold{{9, 90, 10, 100}, {5, 10, 50, 100}, {0, 0, 3, 7}}); math.Abs(got.Difference) > 1e-12 || got.Low >= 0 {
		t.Errorf("got %+v, want no difference", got)
	}
	// With one stratum, Sato's variance is Wald's: .8×.2/70 + .6×.4/80.
	got := MantelHaenszel([]Fourfold{{56, 70, 48, 80}})
	if want := 0.2 + z95*math.Sqrt(0.16/70+0.24/80); math.Abs(got.High-want) > 1e-12 {
		t.Errorf("the upper bound is %g, want %g", got.High, want)
	}
}
