package metrics

import (
	"math"
	"testing"
)

func TestRankingByHand(t *testing.T) {
	r := Rank([]int32{1, 2, 3}, []int32{1, 9, 2, 8})
	precision, recall := r.At(2)
	if ap := r.AveragePrecision(); math.Abs(ap-(1+2.0/3)/3) > 1e-12 || precision != 0.5 || recall != 1.0/3 {
		t.Errorf("AP %g, P@2 %g, R@2 %g", ap, precision, recall)
	}
}
