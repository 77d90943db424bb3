// Package nearest finds the name that a misspelt one was meant to be.
package nearest

import "strings"

// Name returns the first of the valid names with the least edit distance from
// name, ignoring case, or "" if there are none.
func Name(name string, valid []string) string {
	const longest = 100 // bounds the work when a whole text is given as a name
	runes := func(s string) []rune {
		r := []rune(strings.ToLower(s[:min(len(s), 4*longest)]))
		return r[:min(len(r), longest)]
	}
	best, least, typed := "", longest+1, runes(name)
	for _, v := range valid {
		if d := distance(typed, runes(v)); d < least {
			best, least = v, d
		}
	}
	return best
}

func distance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i, x := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j, y := range b {
			if x != y {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
