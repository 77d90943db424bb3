package linear

import (
	"context"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/tenfold/tenfold/internal/parallel"
	"github.com/tenfold/tenfold/methods/sparse"
)

func matrix(t testing.TB, rows ...[]float32) *sparse.Matrix {
	entries := make([][]sparse.Entry, len(rows))
	for i, row := range rows {
		for j, v := range row {
			if v != 0 {
				entries[i] = append(entries[i], sparse.Entry{Column: int32(j), Value: v})
			}
		}
	}
	x, err := sparse.New(entries, len(rows[0]))
	if err != nil {
		t.Fatal(err)
	}
	return x
}

// noisy returns rows whose label l mostly follows column l.
func noisy(t testing.TB, seed uint64, n, columns, labels int) (*sparse.Matrix, [][]int32) {
	random := rand.New(rand.NewPCG(seed, 0))
	rows, positives := make([][]float32, n), make([][]int32, labels)
	for i := range rows {
		rows[i] = make([]float32, columns)
		for j := range rows[i] {
			if random.IntN(6) == 0 {
				rows[i][j] = 1
			}
		}
		for l := range positives {
			if rows[i][l] > 0 != (random.IntN(25) == 0) {
				positives[l] = append(positives[l], int32(i))
			}
		}
	}
	return matrix(t, rows...), positives
}

func fit(t testing.TB, ctx context.Context, x *sparse.Matrix, positives [][]int32, o Options) (*Model, [][]float32) {
	m, err := Train(ctx, x, positives, o)
	if err != nil {
		t.Fatal(err)
	}
	scores, err := m.Scores(ctx, x)
	if err != nil {
		t.Fatal(err)
	}
	return m, scores
}

// With x = ±1 the bias is 0 by symmetry, and the objective is ½w² + 2C·loss(w).
func TestTwoPointsByHand(t *testing.T) {
	x := matrix(t, []float32{1}, []float32{-1})
	for _, c := range []struct {
		method  Method
		c, want float64
	}{{Hinge, 0.25, 0.5}, {Hinge, 10, 1}, {SquaredHinge, 1, 0.8},
		{SparseSquaredHinge, 1, 0.75}, // |w| + 2(1 − w)²
		{Logistic, 1, 0.6748},         // w = 2σ(−w)
	} {
		_, scores := fit(t, t.Context(), x, [][]int32{{0}}, Options{Method: c.method, C: c.c, Tolerance: 1e-5})
		if math.Abs(float64(scores[0][0])-c.want) > 1e-3 || math.Abs(float64(scores[1][0])+c.want) > 1e-3 {
			t.Errorf("%+v: scores %v", c, scores)
		}
	}
}

// At the optimum of a smooth loss, w = C Σ y_i x_i pull(y_i w·x_i), where pull is minus its slope.
func TestSmoothLossesReachAZeroGradient(t *testing.T) {
	x, positives := noisy(t, 1, 300, 50, 37)
	for _, c := range []struct {
		Options
		pull func(margin float64) float64
	}{
		{Options{Method: SquaredHinge, C: 0.5, Tolerance: 1e-4}, func(m float64) float64 { return 2 * max(0, 1-m) }},
		{Options{Method: Logistic, C: 30, Tolerance: 1e-5}, func(m float64) float64 { return 1 / (1 + math.Exp(m)) }},
	} {
		m, scores := fit(t, t.Context(), x, positives, c.Options)
		for l, rows := range positives {
			y := slices.Repeat([]float64{-1}, x.Rows())
			for _, i := range rows {
				y[i] = 1
			}
			gradient := make([]float64, x.Columns())
			weights, _ := m.Weights(l)
			for _, e := range weights {
				gradient[e.Column] = float64(e.Value)
			}
			for i := range y {
				for _, e := range x.Row(i) {
					gradient[e.Column] -= c.C * y[i] * float64(e.Value) * c.pull(y[i]*float64(scores[i][l]))
				}
			}
			for j, g := range gradient {
				if math.Abs(g) > 0.02 || m.Unconverged() > 0 {
					t.Fatalf("%+v, label %d, column %d: gradient %g; %d unconverged", c.Options, l, j, g, m.Unconverged())
				}
			}
		}
	}
}

// The contract of every method.
func TestMethods(t *testing.T) {
	x, positives := noisy(t, 2, 400, 60, 40)
	var everyone []int32
	for i := range x.Rows() {
		everyone = append(everyone, int32(i))
	}
	positives = append(positives, nil, everyone)
	for method := range solvers {
		o := Options{Method: method, Seed: 3}
		m, scores := fit(t, parallel.With(t.Context(), 1), x, positives, o)
		if _, again := fit(t, parallel.With(t.Context(), 8), x, positives, o); !reflect.DeepEqual(scores, again) {
			t.Errorf("method %d: the scores depend on the number of workers", method)
		}
		if alone, _ := m.Scores(t.Context(), x.Select([]int32{7})); !reflect.DeepEqual(alone[0], scores[7]) {
			t.Errorf("method %d: a row's scores depend on the other rows", method)
		}
		if scores[0][40] != -1 || scores[0][41] != 1 || m.Unconverged() != 0 {
			t.Errorf("method %d: constant labels score %v, and %d did not converge", method, scores[0][40:], m.Unconverged())
		}
		if some, _ := m.ScoresOf(t.Context(), x.Select([]int32{7}), [][]int32{{3, 39, 41}}); !reflect.DeepEqual(some[0], []float32{scores[7][3], scores[7][39], 1}) {
			t.Errorf("method %d: some scores differ from all", method)
		}
		found, all := 0, 0
		for l, rows := range positives[:40] {
			for _, i := range rows {
				if all++; scores[i][l] > 0 {
					found++
				}
			}
		}
		if found < all*6/10 && method != Prior {
			t.Errorf("method %d finds %d of %d positives", method, found, all)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	x := matrix(t, []float32{1}, []float32{-1})
	for _, o := range []Options{{C: -1}, {C: math.NaN()}, {Tolerance: -1}, {Method: 99}} {
		if _, err := Train(t.Context(), x, [][]int32{{0}}, o); err == nil {
			t.Errorf("%+v was accepted", o)
		}
	}
}

// The positive class has counts 2, 0 and the other 1, 3, so w₀ = ln((3/4)/(2/6)) and b = ln(1/2).
func TestNaiveBayesByHand(t *testing.T) {
	_, scores := fit(t, t.Context(), matrix(t, []float32{2, 0}, []float32{1, 1}, []float32{0, 2}), [][]int32{{0}}, Options{Method: NaiveBayes})
	if want := 2*math.Log(2.25) + math.Log(0.5); math.Abs(float64(scores[0][0])-want) > 1e-5 {
		t.Errorf("score %g, want %g", scores[0][0], want)
	}
}

func TestSmallProblemsConverge(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 4000 {
		rows, columns := make([][]float32, 2+random.IntN(12)), 1+random.IntN(4)
		positives := []int32{0}
		for i := range rows {
			for range columns {
				rows[i] = append(rows[i], float32(random.IntN(3)-trial%2))
			}
			if i > 1 && random.IntN(3) == 0 {
				positives = append(positives, int32(i))
			}
		}
		o := Options{Method: []Method{Hinge, SquaredHinge, Logistic, SparseSquaredHinge}[random.IntN(4)], C: []float64{0.1, 1, 10}[trial%3], Tolerance: []float64{0.1, 0.001}[random.IntN(2)]}
		if m, _ := fit(t, t.Context(), matrix(t, rows...), [][]int32{positives}, o); m.Unconverged() > 0 {
			t.Errorf("%+v has not converged on %v, with %v positive", o, rows, positives)
		}
	}
}
