package features

import (
	"math"

	"github.com/tenfold/tenfold/methods/sparse"
)

// informationGain returns, for each column, the mutual information in nats
// between its presence and a label's, summed over the labels.
//
// Most terms never meet most labels, and that part of the sum depends only on
// the term's frequency. It is worked out once for each frequency, and then
// corrected for the labels that the term does meet.
func informationGain(x *sparse.Matrix, labels [][]int32) []float64 {
	n := int32(x.Rows())
	xlogx := make([]float64, n+1)
	for k := 1; k <= int(n); k++ {
		xlogx[k] = float64(k) * math.Log(float64(k))
	}
	var sizes []int32
	for _, set := range labels {
		for _, l := range set {
			for int(l) >= len(sizes) {
				sizes = append(sizes, 0)
			}
			sizes[l]++
		}
	}
	// n × the mutual information of a 2×2 table. With both = 0 the table may be
	// impossible; the correction then takes that same value away again.
	mutual := func(both, df, size int32) float64 {
		return xlogx[both] + xlogx[df-both] + xlogx[size-both] + xlogx[max(0, n-df-size+both)] + xlogx[n] -
			xlogx[df] - xlogx[n-df] - xlogx[size] - xlogx[n-size]
	}
	apart := map[int32]float64{}
	gains, together := make([]float64, x.Columns()), make([]int32, len(sizes))
	var met []int32
	byTerm := x.Transposed()
	for j := range gains {
		documents := byTerm.Row(j)
		df := int32(len(documents))
		sum, ok := apart[df]
		if !ok {
			for _, size := range sizes {
				if size > 0 {
					sum += mutual(0, df, size)
				}
			}
			apart[df] = sum
		}
		met = met[:0]
		for _, d := range documents {
			for _, l := range labels[d.Column] {
				if together[l]++; together[l] == 1 {
					met = append(met, l)
				}
			}
		}
		for _, l := range met {
			sum += mutual(together[l], df, sizes[l]) - mutual(0, df, sizes[l])
			together[l] = 0
		}
		gains[j] = sum / float64(n)
	}
	return gains
}
