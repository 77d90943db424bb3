// Package suggest ranks codes for a note, by a word space over words and codes
// (Velupillai 2009, Paper III, section 4.3), or by the phrases that justify them.
package suggest

import (
	"cmp"
	"slices"

	"github.com/tenfold/tenfold/methods/sparse"
)

// A Note is a coded text to learn from, or a text to code.
type Note struct {
	Text string
	// Vector holds the text's weighted terms.
	Vector []sparse.Entry
	// Codes are ascending. Marks holds the words that justify some of them.
	Codes []int32
	Marks []Mark
	// Title is true if the text is the title of its one code, and no note.
	Title bool
}

// A Mark is a phrase that justifies a code.
type Mark struct {
	Code int32
	Text string
}

// A Code is a suggestion. Its evidence is quoted from the note.
type Code struct {
	Label    int32
	Score    float32
	Evidence []string
}

// best keeps the n highest scores. Ties go to the lower label.
func best(codes []Code, n int) []Code {
	slices.SortFunc(codes, func(a, b Code) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Label, b.Label)) })
	return slices.Clone(codes[:min(n, len(codes))])
}
