package text

import "strings"

var months = [][]string{
	strings.Fields("january february march april may june july august september october november december"),
	strings.Fields("januari februari mars april maj juni juli augusti september oktober november december"),
}

// Month returns the number of a month from its English or Swedish name, whole
// or cut to three letters or more, and 0 for any other word.
func Month(name string) int {
	name = Fold(name)
	for _, names := range months {
		for i, month := range names {
			if len(name) >= 3 && strings.HasPrefix(month, name) {
				return i + 1
			}
		}
	}
	return 0
}
