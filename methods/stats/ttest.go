package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// A Degeneracy says why a test has no statistic. It is empty for a test that
// has one.
type Degeneracy string

const (
	// Identical means that the scores do not differ.
	Identical Degeneracy = "identical"
	// ConstantDifference means that the scores differ, but with no variance.
	ConstantDifference Degeneracy = "constant difference"
	// TooFew means that there are too few scores to estimate a variance.
	TooFew Degeneracy = "too few scores"
)

// A Test is the outcome of a two-sided t-test. In a degenerate test only
// Difference can be defined, and the other numbers are NaN.
type Test struct {
	// Difference is the mean of the first sample less that of the second.
	Difference float64
	// Low and High bound the 95% confidence interval of Difference.
	Low, High float64
	// Statistic is t, on DF degrees of freedom.
	Statistic, DF float64
	// P is the two-sided p-value.
	P          float64
	Degenerate Degeneracy
}

// PairedT tests whether the n differences d = a − b have mean zero:
//
//	t = mean(d) / √(var(d)/n), on n−1 degrees of freedom.
//
// A pair that holds a NaN is left out. Samples of unequal length form no
// pairs, and give [TooFew].
func PairedT(a, b []float64) Test { return CorrectedT(a, b, 0) }

// CorrectedT is [PairedT] with the correction of Nadeau and Bengio (2003) for
// scores whose training sets overlap:
//
//	t = mean(d) / √(var(d) × (1/n + testOverTrain)).
//
// testOverTrain is the size of a test set over that of its training set:
// 1/(k−1) for k folds, however often they are repeated.
func CorrectedT(a, b []float64, testOverTrain float64) Test {
	if len(a) != len(b) {
		return degenerate(math.NaN(), TooFew)
	}
	var d []float64
	for i := range a {
		if x := a[i] - b[i]; !math.IsNaN(x) {
			d = append(d, x)
		}
	}
	mean, sd := MeanSD(d)
	if len(d) < 2 {
		return degenerate(mean, TooFew)
	}
	if noise := roundingNoise(a, b); sd <= noise {
		return withoutVariance(mean, noise)
	}
	n := float64(len(d))
	return student(mean, sd*math.Sqrt(1/n+testOverTrain), n-1)
}

// Welch tests whether two independent samples have the same mean, without
// assuming the same variance (Welch 1947). With u = var(a)/m and v = var(b)/n,
//
//	t = (mean(a) − mean(b)) / √(u+v), df = (u+v)² / (u²/(m−1) + v²/(n−1)).
//
// NaNs are left out. The test is degenerate if a sample has fewer than two
// values, or if neither varies.
func Welch(a, b []float64) Test {
	a = slices.DeleteFunc(slices.Clone(a), math.IsNaN)
	b = slices.DeleteFunc(slices.Clone(b), math.IsNaN)
	meanA, sdA := MeanSD(a)
	meanB, sdB := MeanSD(b)
	difference := meanA - meanB
	if len(a) < 2 || len(b) < 2 {
		return degenerate(difference, TooFew)
	}
	if noise := roundingNoise(a, b); max(sdA, sdB) <= noise {
		return withoutVariance(difference, noise)
	}
	m, n := float64(len(a)), float64(len(b))
	u, v := sdA*sdA/m, sdB*sdB/n
	return student(difference, math.Sqrt(u+v), (u+v)*(u+v)/(u*u/(m-1)+v*v/(n-1)))
}

func student(difference, standardError, df float64) Test {
	dist := distuv.StudentsT{Sigma: 1, Nu: df}
	t := difference / standardError
	margin := dist.Quantile(0.975) * standardError
	return Test{
		Difference: difference, Low: difference - margin, High: difference + margin,
		Statistic: t, DF: df, P: 2 * dist.Survival(math.Abs(t)),
	}
}

// roundingNoise is the size below which a spread is an artefact of floating
// point. 0.8−0.7 and 0.7−0.6 differ by 1e-16, which would give t near 1e15.
func roundingNoise(a, b []float64) float64 {
	largest := 0.0
	for _, x := range slices.Concat(a, b) {
		if math.Abs(x) > largest {
			largest = math.Abs(x)
		}
	}
	return 1e-12 * largest
}

func withoutVariance(difference, noise float64) Test {
	if math.Abs(difference) <= noise {
		return degenerate(0, Identical)
	}
	return degenerate(difference, ConstantDifference)
}

func degenerate(difference float64, why Degeneracy) Test {
	nan := math.NaN()
	return Test{Difference: difference, Low: nan, High: nan, Statistic: nan, DF: nan, P: nan, Degenerate: why}
}
