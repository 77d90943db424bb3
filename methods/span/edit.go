package span

import "strings"

// An Edit replaces a range of a text.
type Edit struct {
	Range
	Text string
}

// Apply makes edits that are in order and apart.
func Apply(source string, edits []Edit) string {
	var out strings.Builder
	at := 0
	for _, e := range edits {
		out.WriteString(source[at:e.Start])
		out.WriteString(e.Text)
		at = e.End
	}
	return out.String() + source[at:]
}
