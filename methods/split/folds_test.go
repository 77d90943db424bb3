package split_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tenfold/tenfold/methods/split"
)

func mustFold(t rapid.TB, n int, o split.Options) []int {
	t.Helper()
	folds, err := split.Folds(n, o)
	if err != nil {
		t.Fatal(err)
	}
	return folds
}

// skewed draws labels whose frequencies follow Zipf's law, as codes do.
func skewed(n, labels, each int) [][]int32 {
	zipf := rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.1, 2, uint64(labels-1))
	sets := make([][]int32, n)
	for i := range sets {
		for range each {
			sets[i] = append(sets[i], int32(zipf.Uint64()))
		}
		slices.Sort(sets[i])
		sets[i] = slices.Compact(sets[i])
	}
	return sets
}

func TestContract(t *testing.T) {
	for _, mode := range []string{"plain", "grouped", "stratified", "grouped and stratified"} {
		t.Run(mode, rapid.MakeCheck(func(t *rapid.T) {
			n := rapid.IntRange(2, 60).Draw(t, "n")
			o := split.Options{Seed: rapid.Uint64().Draw(t, "seed")}
			units, largest := n, 1
			if strings.Contains(mode, "grouped") {
				o.Groups = append(rapid.SliceOfN(rapid.Int32Range(0, 20), n-1, n-1).Draw(t, "groups"), -7)
				members := map[int32]int{}
				for _, g := range o.Groups {
					members[g]++
					largest = max(largest, members[g])
				}
				units = len(members)
			}
			if strings.Contains(mode, "stratified") {
				o.Labels = rapid.SliceOfN(rapid.SliceOfDistinct(rapid.Int32Range(0, 5), rapid.ID), n, n).Draw(t, "labels")
			}
			o.Folds = rapid.IntRange(2, units).Draw(t, "folds")

			folds := mustFold(t, n, o)
			if len(folds) != n || !slices.Equal(folds, mustFold(t, n, o)) {
				t.Fatalf("folds %v are incomplete or not repeatable", folds)
			}
			sizes := make([]int, o.Folds)
			for doc, fold := range folds {
				sizes[fold]++
				if o.Groups != nil && fold != folds[slices.Index(o.Groups, o.Groups[doc])] {
					t.Fatalf("group %d is divided: %v", o.Groups[doc], folds)
				}
			}
			if slices.Min(sizes) == 0 || o.Labels == nil && slices.Max(sizes)-slices.Min(sizes) > largest {
				t.Fatalf("sizes %v are empty or uneven", sizes)
			}
		}))
	}
}

func TestEqualDocumentsAreDealtEvenlyAndBySeed(t *testing.T) {
	o := split.Options{Folds: 5, Seed: 1, Labels: slices.Repeat([][]int32{{0, 1}}, 20)}
	folds := mustFold(t, 20, o)
	sizes := make([]int, 5)
	for _, fold := range folds {
		sizes[fold]++
	}
	if !slices.Equal(sizes, []int{4, 4, 4, 4, 4}) {
		t.Errorf("sizes are %v, want four in each", sizes)
	}
	o.Seed = 2
	if slices.Equal(folds, mustFold(t, 20, o)) {
		t.Error("another seed gave the same folds")
	}
}

func TestStratificationSpreadsLabelsBetterThanChance(t *testing.T) {
	const n, labels = 2000, 100
	sets := skewed(n, labels, 2)
	pairs := make([]int32, n)
	for i := range pairs {
		pairs[i] = int32(i / 2)
	}
	spread := func(o split.Options) (total int) {
		var held [labels][10]int
		for doc, fold := range mustFold(t, n, o) {
			for _, label := range sets[doc] {
				held[label][fold]++
			}
		}
		for _, h := range held {
			total += slices.Max(h[:]) - slices.Min(h[:])
		}
		return total
	}
	for _, groups := range [][]int32{nil, pairs} {
		chance := spread(split.Options{Folds: 10, Groups: groups})
		if got := spread(split.Options{Folds: 10, Groups: groups, Labels: sets}); 2*got > chance {
			t.Errorf("grouped %t: spread is %d, and %d by chance", groups != nil, got, chance)
		}
	}
}

func TestErrorsGiveTheValueAndTheLimit(t *testing.T) {
	for want, o := range map[string]split.Options{
		"at least 2 folds, not 1":      {Folds: 1},
		"10 folds from 7 documents":    {Folds: 10},
		"3 folds from 2 groups":        {Folds: 3, Groups: []int32{1, 1, 1, 2, 2, 2, 2}},
		"2 groups for 7 documents":     {Folds: 2, Groups: []int32{1, 2}},
		"3 label sets for 7 documents": {Folds: 2, Labels: make([][]int32, 3)},
	} {
		if _, err := split.Folds(7, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

func BenchmarkStratifyAMillion(b *testing.B) {
	o := split.Options{Folds: 10, Labels: skewed(1_000_000, 10_000, 5)}
	for b.Loop() {
		mustFold(b, len(o.Labels), o)
	}
}
