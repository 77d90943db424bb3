// Package stats summarises scores and tests the differences between systems.
//
// A quantity that is undefined is NaN.
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// MeanSD returns the mean of x and its sample standard deviation, which
// divides by n−1. The mean is NaN for no values, and sd for fewer than two.
func MeanSD(x []float64) (mean, sd float64) {
	switch len(x) {
	case 0:
		return math.NaN(), math.NaN()
	case 1:
		return x[0], math.NaN()
	}
	mean, variance := stat.MeanVariance(x, nil)
	// Rounding can take the variance of equal values just below zero.
	return mean, math.Sqrt(max(variance, 0))
}
