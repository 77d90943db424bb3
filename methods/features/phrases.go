package features

import (
	"math"
	"slices"
	"strings"
)

// A Match says when two phrases are alike (Velupillai 2009, Paper I, section 4).
type Match int

const (
	// Exact phrases are alike only if identical. A phrase weighs its frequency
	// times the sum of its words' idf.
	Exact Match = iota
	// Overlap follows the common paths of two documents' word tries, and sums the
	// product of their counts times the summed idf of each path. A trie's nodes
	// are the sub-sequences of its phrases, so that sum is the dot product of
	// vectors that weigh each sub-sequence by the square root of its summed idf.
	Overlap
)

// Terms returns what to count for one phrase: itself, or all its sub-sequences.
func (m Match) Terms(words []string) (terms []string) {
	if m == Exact && len(words) > 0 {
		return []string{strings.Join(words, " ")}
	}
	for from := range words {
		for to := from + 1; to <= len(words); to++ {
			terms = append(terms, strings.Join(words[from:to], " "))
		}
	}
	return terms
}

// AsPhrases returns counts of the terms of m.Terms that take their idf from
// their words, which words counts over the same documents.
func (c *Counts) AsPhrases(words *Counts, m Match) *Counts {
	return &Counts{terms: c.terms, matrix: c.matrix, words: words, match: m}
}

// idf returns the function that gives the idf of term j, which df documents hold.
func (c *Counts) idf(w Weighting) func(j int, df int32) float64 {
	n := c.matrix.Rows()
	if c.words == nil || !w.hasIDF() {
		return func(_ int, df int32) float64 { return w.idf(n, df) }
	}
	frequencies := c.words.matrix.Frequencies()
	return func(j int, df int32) (sum float64) {
		for word := range strings.SplitSeq(c.terms[j], " ") {
			if at, found := slices.BinarySearch(c.words.terms, word); found {
				sum += w.idf(n, max(df, frequencies[at]))
			}
		}
		if c.match == Overlap {
			return math.Sqrt(sum)
		}
		return sum
	}
}
