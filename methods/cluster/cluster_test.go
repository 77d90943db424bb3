package cluster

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

var algorithms = map[string]func(context.Context, *sparse.Matrix, Options) (Clustering, error){"bisect": Bisect, "kmeans": KMeans}

// bags returns unit rows with equal weights on the given columns.
func bags(t testing.TB, columns int, lists ...[]int32) *sparse.Matrix {
	rows := make([][]sparse.Entry, len(lists))
	for i, list := range lists {
		for _, j := range slices.Compact(slices.Sorted(slices.Values(list))) {
			rows[i] = append(rows[i], sparse.Entry{Column: j, Value: 1})
		}
		sparse.Normalise(rows[i], 1)
	}
	x, err := sparse.New(rows, columns)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

// topics returns rows of which row i draws its words from topic i%k, and some from all.
func topics(t testing.TB, seed uint64, n, k, own, noise int) *sparse.Matrix {
	random, lists := rand.New(rand.NewPCG(seed, 1)), make([][]int32, n)
	for i := range lists {
		for range own {
			lists[i] = append(lists[i], int32(i%k*20+random.IntN(20)))
		}
		for range noise {
			lists[i] = append(lists[i], int32(random.IntN(k*20)))
		}
	}
	return bags(t, k*20, lists...)
}

func TestClearTopicsAreFound(t *testing.T) {
	x := topics(t, 1, 400, 4, 12, 1)
	for name, run := range algorithms {
		o := Options{K: 4, Trials: 5, Seed: 1}
		c, err := run(parallel.With(t.Context(), 1), x, o)
		if err != nil || !slices.Equal(c.Sizes, []int{100, 100, 100, 100}) {
			t.Fatalf("%s: sizes %v, error %v", name, c.Sizes, err)
		}
		for i, cluster := range c.Of {
			if cluster != c.Of[i%4] {
				t.Fatalf("%s: row %d is not with its topic", name, i)
			}
		}
		if again, _ := run(parallel.With(t.Context(), 4), x, o); !reflect.DeepEqual(c, again) {
			t.Errorf("%s depends on the workers", name)
		}
	}
}

func TestCopiesAndEmptyRows(t *testing.T) {
	cough, fever := []int32{0}, []int32{1}
	x := bags(t, 2, cough, cough, nil, cough, cough, cough, fever)
	for name, run := range algorithms {
		for seed := range uint64(20) {
			c, err := run(t.Context(), x, Options{K: 3, Trials: 5, Seed: seed})
			if err != nil || !slices.Equal(c.Of, []int32{0, 0, None, 0, 0, 0, 1}) {
				t.Fatalf("%s: %v, error %v", name, c, err)
			}
			if got := c.Objective(Centroids(x, c)); math.Abs(got-6.0/7) > 1e-6 {
				t.Fatalf("%s: objective %g, want 6/7", name, got)
			}
		}
		if c, err := run(t.Context(), bags(t, 0, nil, nil), Options{K: 2}); err != nil || len(c.Sizes) != 0 {
			t.Errorf("%s on empty rows: %v, error %v", name, c, err)
		}
	}
}

func TestRefinementRaisesTheObjectiveToALocalOptimum(t *testing.T) {
	for seed := range uint64(5) {
		x := topics(t, seed, 90, 6, 2, 5)
		objective := func(c Clustering) float64 { return c.Objective(Centroids(x, c)) }
		before, _ := Bisect(t.Context(), x, Options{K: 5, Seed: seed})
		after, _ := Refine(t.Context(), x, before)
		if objective(after) <= objective(before) {
			t.Errorf("seed %d: %g before and %g after", seed, objective(before), objective(after))
		}
		for i := range after.Of {
			of := slices.Clone(after.Of)
			of[i] = (of[i] + 1) % 5
			if objective(Numbered(of)) > objective(after)+1e-6 {
				t.Fatalf("seed %d: moving row %d would still gain", seed, i)
			}
		}
	}
}

func TestRelativeWordsByHand(t *testing.T) {
	type e = sparse.Entry
	got := Clustering{}.Words([][]e{{{Column: 0, Value: .2}, {Column: 1, Value: .5}, {Column: 2, Value: .1}}, {{Column: 2, Value: .3}}}, 4)
	if want := [][]e{{{Column: 1, Value: .5}, {Column: 0, Value: .2}}, {{Column: 2, Value: .3}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("%v, want %v", got, want)
	}
}
