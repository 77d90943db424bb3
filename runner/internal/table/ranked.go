package table

import (
	"cmp"
	"slices"
)

// A Tally is a value with the number of times that it occurs.
type Tally[T comparable] struct {
	Value T
	N     int
}

// Ranked counts values, and returns the most frequent first. Ties keep their order.
func Ranked[T comparable](values []T) (tallies []Tally[T]) {
	at := map[T]int{}
	for _, v := range values {
		if _, seen := at[v]; !seen {
			at[v], tallies = len(tallies), append(tallies, Tally[T]{Value: v})
		}
		tallies[at[v]].N++
	}
	slices.SortStableFunc(tallies, func(a, b Tally[T]) int { return cmp.Compare(b.N, a.N) })
	return tallies
}
