// Package span holds labelled stretches of text, and compares sets of them.
package span

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/tenfold/tenfold/methods/text"
)

// A Range runs from the byte offset Start up to End.
type Range struct{ Start, End int }

// A Span is a labelled stretch of a text, in byte offsets. Spans may nest and overlap.
type Span struct {
	Label      string
	Start, End int
	// Gaps are the ranges, in order, that a discontinuous span leaves out.
	Gaps []Range
	// Link is the same for spans that belong together, such as a cue and its scope.
	Link string
}

// Of returns the span that covers some pieces, of which there must be at least one.
func Of(label string, pieces ...Range) Span {
	pieces = slices.SortedFunc(slices.Values(pieces), func(a, b Range) int { return a.Start - b.Start })
	s := Span{Label: label, Start: pieces[0].Start, End: pieces[0].End}
	for _, p := range pieces[1:] {
		if p.Start > s.End {
			s.Gaps = append(s.Gaps, Range{s.End, p.Start})
		}
		s.End = max(s.End, p.End)
	}
	return s
}

// Pieces returns the ranges that the span covers.
func (s Span) Pieces() (pieces []Range) {
	for _, gap := range s.Gaps {
		pieces, s.Start = append(pieces, Range{s.Start, gap.Start}), gap.End
	}
	return append(pieces, Range{s.Start, s.End})
}

// In returns the span's words in its text, with a space for each gap.
func (s Span) In(source string) string {
	var parts []string
	for _, p := range s.Pieces() {
		parts = append(parts, source[p.Start:p.End])
	}
	return strings.Join(parts, " ")
}

// Coincides reports whether two spans cover the same text, whatever their labels.
func (s Span) Coincides(o Span) bool {
	return s.Start == o.Start && s.End == o.End && slices.Equal(s.Gaps, o.Gaps)
}

// Overlaps reports whether two spans share any text.
func (s Span) Overlaps(o Span) bool {
	if s.Start >= o.End || o.Start >= s.End {
		return false
	}
	return slices.ContainsFunc(s.Pieces(), func(a Range) bool {
		return slices.ContainsFunc(o.Pieces(), func(b Range) bool { return a.Start < b.End && b.Start < a.End })
	})
}

// Compare orders spans by their start, the longest first, and then by label.
func Compare(a, b Span) int {
	return cmp.Or(a.Start-b.Start, b.End-a.End, strings.Compare(a.Label, b.Label),
		slices.CompareFunc(a.Gaps, b.Gaps, func(g, h Range) int { return cmp.Or(g.Start-h.Start, g.End-h.End) }))
}

// Union returns continuous spans, in order and apart, that cover exactly what
// the given ones do. Where several merge, the first gives the label.
func Union(spans []Span) (merged []Span) {
	var pieces []Span
	for _, s := range spans {
		for _, p := range s.Pieces() {
			pieces = append(pieces, Span{Label: s.Label, Start: p.Start, End: p.End})
		}
	}
	slices.SortFunc(pieces, Compare)
	for _, p := range pieces {
		if last := len(merged) - 1; last >= 0 && p.Start < merged[last].End {
			merged[last].End = max(merged[last].End, p.End)
		} else {
			merged = append(merged, p)
		}
	}
	return merged
}

// Tokens returns the indices of the tokens that a range touches, the end excluded.
func Tokens(tokens []text.Token, start, end int) (from, to int) {
	from = sort.Search(len(tokens), func(i int) bool { return tokens[i].End > start })
	return from, max(from, sort.Search(len(tokens), func(i int) bool { return tokens[i].Start >= end }))
}

// Offsets holds the byte offset of each code point of a text, and then its length.
type Offsets []int

// OffsetsOf indexes a text.
func OffsetsOf(source string) Offsets {
	offsets := make(Offsets, 0, len(source)+1)
	for at := range source {
		offsets = append(offsets, at)
	}
	return append(offsets, len(source))
}

// CodePoint returns the number of code points before a byte offset.
func (o Offsets) CodePoint(at int) int { return sort.SearchInts(o, at) }
