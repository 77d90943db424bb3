package metrics

import (
	"math"
	"testing"
)

func TestPartitionMeasures(t *testing.T) {
	classes := []int32{0, 0, 1, 1}
	c := Cross([]int32{0, 0, 0, 1, 1, 1, 2, 2, 2, 2, 2}, []int32{0, 0, 1, 1, 1, 2, 2, 2, 2, 0, -1})
	word, improvement := AgainstWords(1.093, 0.947, BestMI(5, 10))
	for name, v := range map[string][2]float64{
		// From scikit-learn.
		"MI":            {c.MI(), 0.6955},
		"NMI":           {c.NMI(), 0.4427},
		"adjusted Rand": {c.AdjustedRand(), 0.2045},
		// By hand.
		"purity":             {c.Purity(), 0.7},
		"entropy":            {c.Entropy(), 0.6*0.9183 + 0.4*0.8113},
		"NMI of one cluster": {Cross([]int32{0, 0, 0, 0}, classes).NMI(), 0},
		"NMI of singletons":  {Cross([]int32{0, 1, 2, 3}, classes).NMI(), 0.6667},
		// From the paper's Table 3.
		"best of 5":  {BestMI(5, 10), 2.822},
		"best of 15": {BestMI(15, 10), 3.614},
		"MI_word":    {word, 0.154},
		"MI_imp":     {improvement, 0.078},
	} {
		if !(math.Abs(v[0]-v[1]) < 5e-4) {
			t.Errorf("%s: %g, want %g", name, v[0], v[1])
		}
	}
}
