// Package split divides documents into folds for cross-validation.
package split

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
)

// Options say how to make folds.
type Options struct {
	// Folds is the number of folds, at least 2.
	Folds int
	// Seed decides every random choice.
	Seed uint64
	// Groups, if not nil, holds each document's group, such as its patient.
	// The documents of one group share a fold.
	Groups []int32
	// Labels, if not nil, holds each document's distinct labels. Each label is
	// then spread over the folds by iterative stratification (Sechidis,
	// Tsoumakas and Vlahavas 2011).
	Labels [][]int32
}

// Folds returns the fold of each of n documents, counting from 0.
//
// No fold is empty. Without labels, the sizes of the folds differ by at most
// that of the largest group, or by 1 if there are no groups. With labels, an
// even spread of each label comes before even sizes. The result depends only
// on n and o.
func Folds(n int, o Options) ([]int, error) {
	switch {
	case o.Folds < 2:
		return nil, fmt.Errorf("cross-validation needs at least 2 folds, not %d", o.Folds)
	case o.Folds > n:
		return nil, fmt.Errorf("cannot make %d folds from %d documents: each fold needs at least one", o.Folds, n)
	case o.Groups != nil && len(o.Groups) != n:
		return nil, fmt.Errorf("got %d groups for %d documents: each document needs one", len(o.Groups), n)
	case o.Labels != nil && len(o.Labels) != n:
		return nil, fmt.Errorf("got %d label sets for %d documents: each document needs one", len(o.Labels), n)
	}
	units := gather(n, o.Groups)
	if o.Folds > len(units) {
		return nil, fmt.Errorf("cannot make %d folds from %d groups of documents: each fold needs at least one", o.Folds, len(units))
	}

	random := rand.New(rand.NewPCG(o.Seed, 0))
	random.Shuffle(len(units), func(i, j int) { units[i], units[j] = units[j], units[i] })
	if len(units) < n {
		// Large groups go first, so that small ones can even out the sizes.
		slices.SortStableFunc(units, func(a, b unit) int { return cmp.Compare(len(b), len(a)) })
	}

	d := dealer{folds: slices.Repeat([]int{unplaced}, n), sizes: make([]int, o.Folds), random: random}
	if o.Labels != nil {
		stratify(&d, units, o.Labels)
	}
	noLabel := make([]int32, o.Folds)
	for _, u := range units {
		if !d.placed(u) {
			d.place(u, noLabel)
		}
	}
	return d.folds, nil
}

// A unit lists documents that must share a fold.
type unit []int32

// gather returns a unit for each group, or for each document if groups is nil.
func gather(n int, groups []int32) []unit {
	var units []unit
	index := map[int32]int{}
	for doc := range int32(n) {
		if groups != nil {
			if i, seen := index[groups[doc]]; seen {
				units[i] = append(units[i], doc)
				continue
			}
			index[groups[doc]] = len(units)
		}
		units = append(units, unit{doc})
	}
	return units
}

const unplaced = -1

// A dealer hands out units to folds.
type dealer struct {
	folds  []int // by document
	sizes  []int // by fold
	random *rand.Rand
}

func (d *dealer) placed(u unit) bool { return d.folds[u[0]] != unplaced }

// place puts u in the fold that holds the fewest examples of a label, and
// returns that fold. Ties go to the smallest fold and then to chance, so empty
// folds fill first.
func (d *dealer) place(u unit, held []int32) int {
	best, ties := 0, 1
	for fold := 1; fold < len(d.sizes); fold++ {
		switch cmp.Or(cmp.Compare(held[fold], held[best]), cmp.Compare(d.sizes[fold], d.sizes[best])) {
		case -1:
			best, ties = fold, 1
		case 0:
			if ties++; d.random.IntN(ties) == 0 {
				best = fold
			}
		}
	}
	d.sizes[best] += len(u)
	for _, doc := range u {
		d.folds[doc] = best
	}
	return best
}
