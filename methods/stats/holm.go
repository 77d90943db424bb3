package stats

import (
	"cmp"
	"math"
	"slices"
)

// Holm adjusts a family of p-values for multiple comparisons (Holm 1979), and
// returns them in the order given. Of m values, the i-th smallest becomes
//
//	min(1, max over j ≤ i of (m−j+1) × p(j)).
//
// A NaN stays NaN and does not count towards m.
func Holm(p []float64) []float64 {
	var order []int
	for i, x := range p {
		if !math.IsNaN(x) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(p[i], p[j]) })
	adjusted := slices.Clone(p)
	highest := 0.0
	for rank, i := range order {
		highest = max(highest, float64(len(order)-rank)*p[i])
		adjusted[i] = min(highest, 1)
	}
	return adjusted
}
