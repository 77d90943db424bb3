package span

import (
	"slices"
	"sort"

	"github.com/tenfold/tenfold/methods/metrics"
	"github.com/tenfold/tenfold/methods/text"
)

// A Matcher says when two spans agree.
type Matcher int

// The matchers are Knowtator's.
const (
	// SameClassAndSpan needs the same label and the same text.
	SameClassAndSpan Matcher = iota
	// SameSpan needs the same text, with any label.
	SameSpan
	// SameClass needs the same label and an overlap.
	SameClass
	// Overlap needs any overlap.
	Overlap
)

func (m Matcher) accepts(a, b Span) bool {
	if m == SameClassAndSpan || m == SameSpan {
		return a.Coincides(b) && (m == SameSpan || a.Label == b.Label)
	}
	return a.Overlaps(b) && (m == Overlap || a.Label == b.Label)
}

// Match pairs spans one to one, and returns each gold span's partner among the
// others, or −1. Identical spans are paired first. Then each gold span, in the
// order given, takes the shortest free partner that the matcher accepts.
func Match(gold, others []Span, m Matcher) []int {
	order := make([]int, len(others))
	longest := 0
	for k, s := range others {
		order[k], longest = k, max(longest, s.End-s.Start)
	}
	slices.SortStableFunc(order, func(a, b int) int { return others[a].Start - others[b].Start })
	partner, taken := slices.Repeat([]int{-1}, len(gold)), make([]bool, len(others))
	for _, pass := range []Matcher{SameClassAndSpan, m} {
		for g, s := range gold {
			if partner[g] >= 0 {
				continue
			}
			first := sort.Search(len(order), func(at int) bool { return others[order[at]].Start >= s.Start-longest })
			for _, k := range order[first:] {
				if others[k].Start >= s.End {
					break
				}
				if best := partner[g]; !taken[k] && pass.accepts(s, others[k]) && (best < 0 || others[k].End-others[k].Start < others[best].End-others[best].Start) {
					partner[g] = k
				}
			}
			if partner[g] >= 0 {
				taken[partner[g]] = true
			}
		}
	}
	return partner
}

// Count matches spans, and counts those that agree and those left over.
func Count(gold, others []Span, m Matcher) (c metrics.Counts) {
	for _, partner := range Match(gold, others, m) {
		if partner >= 0 {
			c.TP++
		}
	}
	c.FN, c.FP = len(gold)-c.TP, len(others)-c.TP
	return c
}

// CountByLabel adds to the counts of each label. A match counts for its gold span's.
func CountByLabel(counts map[string]metrics.Counts, gold, others []Span, m Matcher) {
	taken := make([]bool, len(others))
	for g, partner := range Match(gold, others, m) {
		c := metrics.Counts{FN: 1}
		if partner >= 0 {
			c, taken[partner] = metrics.Counts{TP: 1}, true
		}
		counts[gold[g].Label] = counts[gold[g].Label].Add(c)
	}
	for k, s := range others {
		if !taken[k] {
			counts[s.Label] = counts[s.Label].Add(metrics.Counts{FP: 1})
		}
	}
}

// Words returns a span for each word of a text and each label that touches it, in order.
func Words(tokens []text.Token, spans []Span) (words []Span) {
	for _, s := range spans {
		for _, p := range s.Pieces() {
			from, to := Tokens(tokens, p.Start, p.End)
			for _, t := range tokens[from:to] {
				if t.Word {
					words = append(words, Span{Label: s.Label, Start: t.Start, End: t.End})
				}
			}
		}
	}
	slices.SortFunc(words, Compare)
	return slices.CompactFunc(words, func(a, b Span) bool { return Compare(a, b) == 0 })
}

// Majority returns the spans that more than half of the annotators marked alike, in order.
func Majority(annotators [][]Span) (agreed []Span) {
	var all []Span
	for _, spans := range annotators {
		all = append(all, slices.CompactFunc(slices.SortedFunc(slices.Values(spans), Compare), func(a, b Span) bool { return Compare(a, b) == 0 })...)
	}
	slices.SortFunc(all, Compare)
	for from, to := 0, 0; from < len(all); from = to {
		for to < len(all) && Compare(all[from], all[to]) == 0 {
			to++
		}
		if 2*(to-from) > len(annotators) {
			agreed = append(agreed, all[from])
		}
	}
	return agreed
}
