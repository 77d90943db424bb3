package svd

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/tenfold/tenfold/methods/sparse"
)

func TestAgainstGonumsDenseSVD(t *testing.T) {
	const rows, columns, rank = 70, 45, 40
	random, dense := rand.New(rand.NewPCG(1, 1)), mat.NewDense(rows, columns, nil)
	entries := make([][]sparse.Entry, rows)
	for i := range entries {
		for _, j := range random.Perm(30)[:8] { // so the rank is 30
			entries[i] = append(entries[i], sparse.Entry{Column: int32(j), Value: random.Float32()})
			dense.Set(i, j, float64(entries[i][len(entries[i])-1].Value))
		}
	}
	x, _ := sparse.New(entries, columns)
	f, err := Truncated(t.Context(), x, rank, 1)
	var want mat.SVD
	if err != nil || !want.Factorize(dense, mat.SVDNone) {
		t.Fatal(err)
	}
	for k, value := range want.Values(nil)[:rank] {
		if math.Abs(value-f.S[k]) > 5e-3 {
			t.Errorf("singular value %d is %g, want %g", k, f.S[k], value)
		}
	}
	for i := range rows {
		for j := range columns {
			sum := 0.0
			for k, s := range f.S {
				sum += float64(f.U[i][k]) * s * float64(f.V[j][k])
			}
			if math.Abs(sum-dense.At(i, j)) > 5e-3 {
				t.Fatalf("the product has %g at %d,%d, want %g", sum, i, j, dense.At(i, j))
			}
		}
	}
}
