package stats

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Resample calls visit for each of so many bootstrap samples of n items, with
// the number of times that each item was drawn. Items of one group are drawn
// together; groups may be nil. The same seed gives the same samples, which is
// what pairs two systems.
func Resample(n int, groups []int32, samples int, seed uint64, visit func(times []int32)) {
	of, number := make([]int32, n), map[int32]int32{}
	for i := range of {
		g := int32(i)
		if groups != nil {
			g = groups[i]
		}
		if _, seen := number[g]; !seen {
			number[g] = int32(len(number))
		}
		of[i] = number[g]
	}
	random, drawn, times := rand.New(rand.NewPCG(seed, 0)), make([]int32, len(number)), make([]int32, n)
	for range samples {
		clear(drawn)
		for range drawn {
			drawn[random.IntN(len(drawn))]++
		}
		for i, g := range of {
			times[i] = drawn[g]
		}
		visit(times)
	}
}

// Interval returns the 2.5th and 97.5th percentiles of the defined replicates, or NaN if there are none.
func Interval(replicates []float64) (low, high float64) {
	sorted := slices.DeleteFunc(slices.Clone(replicates), math.IsNaN)
	if len(sorted) == 0 {
		return math.NaN(), math.NaN()
	}
	slices.Sort(sorted)
	return stat.Quantile(0.025, stat.Empirical, sorted, nil), stat.Quantile(0.975, stat.Empirical, sorted, nil)
}

// Bootstrap tests an observed difference from two systems' scores on the same
// samples. The interval is the percentile interval, and P is twice the share of
// samples on the rarer side of 0, counting one more there.
func Bootstrap(difference float64, a, b []float64) Test {
	d, t, ok := distributionFree(a, b)
	if t.Difference = difference; !ok {
		return t
	}
	below, above := 1.0, 1.0
	for _, x := range d {
		if x <= 0 {
			below++
		}
		if x >= 0 {
			above++
		}
	}
	t.Low, t.High = Interval(d)
	t.P = min(1, 2*min(below, above)/float64(len(d)+1))
	return t
}
