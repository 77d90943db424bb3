package stats

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// distributionFree returns the differences a − b, and a test that holds their
// mean. It reports false if there is nothing to test.
func distributionFree(a, b []float64) (d []float64, t Test, ok bool) {
	paired, nan := PairedT(a, b), math.NaN()
	t = Test{Difference: paired.Difference, Low: nan, High: nan, Statistic: nan, DF: nan, P: nan}
	if paired.Degenerate == Identical || paired.Degenerate == TooFew {
		t.Degenerate = paired.Degenerate
		return nil, t, false
	}
	for i := range a {
		// Rounded, so that differences that are equal on paper tie.
		if x := math.Round((a[i]-b[i])*1e12) / 1e12; !math.IsNaN(x) {
			d = append(d, x)
		}
	}
	return d, t, true
}

// ranks returns each value's rank from 1. Ties share their mean rank.
func ranks(x []float64) []float64 {
	order, r := make([]int, len(x)), make([]float64, len(x))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(x[i], x[j]) })
	for from, to := 0, 0; from < len(x); from = to {
		for to = from + 1; to < len(x) && x[order[to]] == x[order[from]]; {
			to++
		}
		for _, i := range order[from:to] {
			r[i] = float64(from+to+1) / 2
		}
	}
	return r
}

// Spearman returns the rank correlation, or NaN if either side is constant.
func Spearman(a, b []float64) float64 {
	if len(a) < 2 || len(a) != len(b) {
		return math.NaN()
	}
	return stat.Correlation(ranks(a), ranks(b), nil)
}

// Wilcoxon is the two-sided signed-rank test of a − b, without the zero
// differences. The statistic is the smaller rank sum. P is exact, ties included,
// for up to 200 pairs, and from the normal approximation above that.
func Wilcoxon(a, b []float64) Test {
	d, t, ok := distributionFree(a, b)
	if !ok {
		return t
	}
	d = slices.DeleteFunc(d, func(x float64) bool { return x == 0 })
	sizes := make([]float64, len(d))
	for i, x := range d {
		sizes[i] = math.Abs(x)
	}
	var positive, total, variance float64
	r := ranks(sizes)
	for i, rank := range r {
		if total, variance = total+rank, variance+rank*rank/4; d[i] > 0 {
			positive += rank
		}
	}
	t.Statistic = min(positive, total-positive)
	if len(d) > 200 {
		t.P = 2 * distuv.UnitNormal.CDF((t.Statistic-total/2)/math.Sqrt(variance))
		return t
	}
	chance := make([]float64, int(2*t.Statistic)+1) // of each doubled rank sum
	chance[0] = 1
	for _, rank := range r {
		for sum := len(chance) - 1; sum >= 0; sum-- {
			if chance[sum] /= 2; sum >= int(2*rank) {
				chance[sum] += chance[sum-int(2*rank)] / 2
			}
		}
	}
	t.P = 0
	for _, p := range chance {
		t.P = min(1, t.P+2*p)
	}
	return t
}

// Randomisation is the two-sided paired permutation test of the mean of a − b.
// It tries all signs for up to 16 pairs, and 65,536 random ones above that.
func Randomisation(a, b []float64, seed uint64) Test {
	d, t, ok := distributionFree(a, b)
	if !ok {
		return t
	}
	const exact = 16
	random, observed := rand.New(rand.NewPCG(seed, 0)), 0.0
	for _, x := range d {
		observed += x
	}
	trials, extreme := 1<<min(len(d), exact), 0
	for trial := range trials { // the first keeps every sign, so p is never 0
		sum := 0.0
		for i, x := range d {
			if len(d) <= exact && trial>>i&1 != 0 || len(d) > exact && trial > 0 && random.Uint32()&1 != 0 {
				x = -x
			}
			sum += x
		}
		if math.Abs(sum) >= math.Abs(observed)-1e-11 {
			extreme++
		}
	}
	t.Statistic, t.P = t.Difference, float64(extreme)/float64(trials)
	return t
}
