package input

import (
	"strings"

	"github.com/tenfold/tenfold/methods/text"
)

// Column returns a field of every document.
func (d *Data) Column(name string) []string {
	values := make([]string, len(d.Documents))
	for i, document := range d.Documents {
		values[i] = document.Fields[name]
	}
	return values
}

// Categories numbers values in order of first appearance, ignoring case and
// spacing, and names each as it was first spelled. A blank value is −1.
func Categories(values []string) (names []string, of []int32) {
	number := map[string]int32{"": -1}
	of = make([]int32, len(values))
	for i, value := range values {
		c, seen := number[value]
		if !seen {
			tidy := strings.Join(strings.Fields(value), " ")
			key := text.Fold(tidy)
			if c, seen = number[key]; !seen {
				c, names = int32(len(names)), append(names, tidy)
			}
			number[key], number[value] = c, c
		}
		of[i] = c
	}
	return names, of
}
