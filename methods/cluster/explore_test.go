package cluster

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tenfold/tenfold/methods/sparse"
)

func TestRecurring(t *testing.T) {
	themes, err := Recurring(t.Context(), []Clustering{
		Numbered([]int32{0, 0, 0, 0, 1, 1, 2}),
		Numbered([]int32{0, 0, 0, 1, 1, 1, None}),
		Numbered([]int32{0, 0, 0, 0, 1, 2, 2}),
	})
	// Rows 0 to 3 recur three times. {4,5} shares 2/3 with {3,4,5}, and only 1/2 with {4}.
	if want := []Theme{{0, 0, 3}, {0, 1, 2}}; err != nil || len(themes) != 5 || !slices.Equal(themes[:2], want) {
		t.Errorf("got %v, %v; want five themes that start with %v", themes, err, want)
	}
}

func TestCoClusterAndAssignFindBlocks(t *testing.T) {
	random, rows := rand.New(rand.NewPCG(1, 2)), make([][]sparse.Entry, 91)
	for i := range 90 {
		for _, j := range random.Perm(10)[:4] {
			rows[i] = append(rows[i], sparse.Entry{Column: int32(10*(i%3) + j), Value: 0.5})
		}
	}
	x, _ := sparse.New(rows, 30)
	c, err := CoCluster(t.Context(), x, Options{K: 3, Trials: 3})
	if err != nil || !slices.Equal(c.Sizes, []int{30, 30, 30}) || c.Of[90] != None {
		t.Fatalf("sizes %v, %v", c.Sizes, err)
	}
	for i := range 90 {
		if c.Of[i] != c.Of[i%3] || c.Columns[rows[i][0].Column] != c.Of[i] {
			t.Fatalf("row %d or its column is in another block's cluster", i)
		}
	}
	if of, _ := Assign(t.Context(), x, Centroids(x, c)); !slices.Equal(of, c.Of) {
		t.Errorf("the centroids give %v, want %v", of, c.Of)
	}
}
