package read

import (
	"strconv"
	"strings"

	"github.com/tenfold/tenfold/methods/text"
)

// WordList reads a word or name on each line, with an optional count after a
// space, tab, comma or semicolon. A word without a count has 1, and a line that
// starts with # is a comment. A file named .dic is a Hunspell dictionary, whose
// flags are dropped. Words are folded to lower case.
func WordList(path, encoding string) (map[string]int, error) {
	words, hunspell := map[string]int{}, extension(path) == ".dic"
	return words, withLines(path, encoding, func(in *lines) error {
		return in.each(func(line string) error {
			word, count := strings.Trim(line, " \t,;"), 1
			if hunspell {
				word, _, _ = strings.Cut(word, "/")
			} else if at := strings.LastIndexAny(word, " \t,;"); at > 0 {
				if n, err := strconv.Atoi(word[at+1:]); err == nil {
					word, count = word[:at], max(1, n)
				}
			}
			if word = strings.Trim(word, " \t\""); word != "" && word[0] != '#' {
				word = text.Fold(word)
				words[word] = max(words[word], count)
			}
			return nil
		})
	})
}
