package features

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tenfold/tenfold/internal/parallel"
)

func count(ctx context.Context, texts ...string) *Counts {
	c, _ := Count(ctx, len(texts), func() func(int, *Bag) {
		return func(i int, bag *Bag) {
			for _, word := range strings.Fields(texts[i]) {
				bag.Add(word, 1)
			}
		}
	})
	return c
}

// vector returns the named values of the last block's only document.
func vector(t *testing.T, train, test []*Counts, o Options) map[string]float64 {
	space, err := Fit(train, o)
	if err != nil {
		t.Fatal(err)
	}
	x, err := space.Vectors(t.Context(), test)
	if err != nil {
		t.Fatal(err)
	}
	values := map[string]float64{}
	for _, e := range x.Row(0) {
		values[space.Features()[e.Column].Term] = math.Round(float64(e.Value)*1e4) / 1e4
	}
	return values
}

func TestWeightingsByHand(t *testing.T) {
	train := []*Counts{count(t.Context(), "a b c", "a b", "a", "a")}
	test := []*Counts{count(t.Context(), "a b b c unseen")}
	for weighting, want := range map[Weighting]map[string]float64{
		Binary: {"a": 1, "b": 1, "c": 1},
		Raw:    {"a": 1, "b": 2, "c": 1},
		TFIDF:  {"b": 0.7071, "c": 0.7071}, // 2 ln 2 and ln 4; a is everywhere
		// 1, (1 + ln 2)(1 + ln 5/3) and 1 + ln 5/2, over their norm 3.3490
		LogTFIDF: {"a": 0.2986, "b": 0.7638, "c": 0.5722},
	} {
		if got := vector(t, train, test, Options{Weighting: weighting}); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v, want %v", weighting, got, want)
		}
	}
	if got := vector(t, train, test, Options{Weighting: Binary, MinDF: 2}); len(got) != 2 {
		t.Errorf("min_df 2 kept %v", got)
	}
	got := vector(t, train, test, Options{Weighting: Binary, Top: 1, Labels: [][]int32{{0}, {0}, nil, nil}})
	if !reflect.DeepEqual(got, map[string]float64{"b": 1}) {
		t.Errorf("the most informative term is b, not %v", got)
	}
}

var texts = rapid.SliceOfN(rapid.StringMatching(`([a-f]{1,2} ){0,6}`), 1, 300)

func TestInformationGainEqualsItsDefinition(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		x := count(t.Context(), texts.Draw(rt, "texts")...).Matrix()
		n := float64(x.Rows())
		labels := rapid.SliceOfN(rapid.SliceOfDistinct(rapid.Int32Range(0, 3), rapid.ID), x.Rows(), x.Rows()).Draw(rt, "labels")
		for j, got := range informationGain(x, labels) {
			want := 0.0
			for l := range int32(4) {
				var table [2][2]float64
				for i, set := range labels {
					var a, b int
					for _, e := range x.Row(i) {
						if int(e.Column) == j {
							a = 1
						}
					}
					for _, own := range set {
						if own == l {
							b = 1
						}
					}
					table[a][b]++
				}
				for a, row := range table {
					for b, cell := range row {
						if cell > 0 {
							want += cell / n * math.Log(cell*n/(table[a][0]+table[a][1])/(table[0][b]+table[1][b]))
						}
					}
				}
			}
			if math.Abs(got-want) > 1e-9 {
				rt.Fatalf("column %d: %g, want %g", j, got, want)
			}
		}
	})
}

func TestCountsDoNotDependOnWorkersOrOnRewriting(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		all := texts.Draw(rt, "texts")
		one := count(parallel.With(t.Context(), 1), all...)
		if fmt.Sprint(one.terms, *one.matrix) != fmt.Sprint(one.terms, *count(parallel.With(t.Context(), 4), all...).matrix) {
			rt.Fatal("one worker and four differ")
		}
		rewritten, _ := one.Rewrite(t.Context(), func(term string) []string { return strings.Split(term, "") })
		for i := range all {
			all[i] = strings.Join(strings.Split(all[i], ""), " ")
		}
		if direct := count(t.Context(), all...); fmt.Sprint(direct.terms, *direct.matrix) != fmt.Sprint(rewritten.terms, *rewritten.matrix) {
			rt.Fatal("rewriting the counts differs from rewriting the texts")
		}
	})
}
