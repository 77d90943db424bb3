// Package spelling finds the frequent word that a rare one is a slip for, and
// names the slip as Damerau 1964 does.
package spelling

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Slip is what the writer did wrong.
type Slip string

// The four slips.
const (
	Insertion     Slip = "insertion"
	Deletion      Slip = "deletion"
	Substitution  Slip = "substitution"
	Transposition Slip = "transposition"
)

// The limits of a correction. Shorter words have too many real neighbours.
const (
	shortest, shortestForTwo, longest = 5, 9, 30
	// A correction is at least ratio times as frequent as the slip.
	ratio = 5
	// Only the most frequent words are corrections, and fewer still at two slips.
	mostTargets, mostTargetsForTwo = 200_000, 20_000
)

// A Corrector knows a corpus's frequent words. It is safe for concurrent use.
type Corrector struct {
	counts  map[string]int
	targets []string
	// near lists the targets that give each hash when letters are deleted.
	near map[uint64][]int32
}

// New returns a corrector for words with these counts, which must not change.
func New(counts map[string]int) *Corrector {
	c := &Corrector{counts: counts, near: map[uint64][]int32{}}
	for word, n := range counts {
		if length := utf8.RuneCountInString(word); n >= ratio && length >= shortest && length <= longest {
			c.targets = append(c.targets, word)
		}
	}
	slices.SortFunc(c.targets, func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	for t, word := range c.targets[:min(len(c.targets), mostTargets)] {
		letters := []rune(word)
		shortened(letters, len(letters) >= shortestForTwo && t < mostTargetsForTwo, func(hash uint64) { c.near[hash] = append(c.near[hash], int32(t)) })
	}
	return c
}

// shortened hashes a word as it is, less each letter, and perhaps less each two.
func shortened(word []rune, two bool, visit func(uint64)) {
	for i := -1; i < len(word); i++ {
		for j := i; j == i || two && i >= 0 && j < len(word); j++ {
			hash := uint64(0)
			for k, r := range word {
				if k != i && k != j {
					hash = (hash + uint64(r)) * 0x9e3779b97f4a7c15
				}
			}
			visit(hash)
		}
	}
}

// Correct returns the likeliest word meant, with the slips from it, or "" if there is
// none. A word that differs only in its last two letters is taken for an inflection.
func (c *Corrector) Correct(word string) (correction string, slips []Slip) {
	letters := []rune(word)
	if len(letters) < shortest || len(letters) > longest || slices.ContainsFunc(letters, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return "", nil
	}
	var candidates []int32
	two := len(letters) >= shortestForTwo
	shortened(letters, two, func(hash uint64) { candidates = append(candidates, c.near[hash]...) })
	slices.Sort(candidates)
	for _, t := range slices.Compact(candidates) {
		meant := []rune(c.targets[t])
		if c.counts[c.targets[t]] < ratio*max(1, c.counts[word]) {
			break
		}
		same := 0
		for same < min(len(meant), len(letters)) && meant[same] == letters[same] {
			same++
		}
		if same >= max(len(meant), len(letters))-2 && !swapped(letters[same:], meant[same:]) {
			return "", nil
		}
		if found, ok := explain(letters, meant, 1); ok && len(slips) != 1 {
			correction, slips = c.targets[t], found
		} else if found, ok := explain(letters, meant, 2); ok && two && slips == nil && same > 0 && letters[len(letters)-1] == meant[len(meant)-1] {
			correction, slips = c.targets[t], found
		}
	}
	return correction, slips
}

func swapped(a, b []rune) bool { return len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] }

// explain returns at most so many slips that turn meant into written.
func explain(written, meant []rune, most int) ([]Slip, bool) {
	for len(written) > 0 && len(meant) > 0 && written[0] == meant[0] {
		written, meant = written[1:], meant[1:]
	}
	if done := len(written)+len(meant) == 0; done || most == 0 {
		return nil, done
	}
	for _, try := range []struct {
		slip Slip
		w, m int
	}{{Transposition, 2, 2}, {Substitution, 1, 1}, {Insertion, 1, 0}, {Deletion, 0, 1}} {
		if try.w > len(written) || try.m > len(meant) || try.slip == Transposition && !swapped(written, meant) {
			continue
		}
		if rest, ok := explain(written[try.w:], meant[try.m:], most-1); ok {
			return append([]Slip{try.slip}, rest...), true
		}
	}
	return nil, false
}
