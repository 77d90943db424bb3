package classify

import (
	"fmt"
	"strings"

	"github.com/tenfold/tenfold/runner/internal/table"
)

// findings returns what a reader of the table should know about the data.
func (st *study) findings() (notes []string) {
	empty, unlabelled := 0, 0
	for i, d := range st.data.Documents {
		if strings.TrimSpace(d.Text) == "" && len(d.Counts) == 0 {
			empty++
		}
		if len(st.labels.Sets[i]) == 0 {
			unlabelled++
		}
	}
	if empty > 0 {
		notes = append(notes, fmt.Sprintf("Empty, but kept and scored: %s.", table.Several(empty, "document")))
	}
	if unlabelled > 0 {
		notes = append(notes, fmt.Sprintf("Without a label, and kept as negative examples: %s.", table.Several(unlabelled, "document")))
	}
	var unknown []string
	for _, name := range st.labels.Names {
		if st.labels.Tree != nil && !st.labels.Tree.Known(name) {
			unknown = append(unknown, name)
		}
	}
	if len(unknown) > 0 {
		notes = append(notes, fmt.Sprintf("Not in the taxonomy, and kept under their longest known prefix or the root: %s (%s).", table.Several(len(unknown), "label"), table.Some(unknown, 5)))
	}
	return notes
}
