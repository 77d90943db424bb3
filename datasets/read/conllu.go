package read

import (
	"fmt"
	"strings"

	"github.com/tenfold/tenfold/methods/grammar"
)

// CoNLLU reads the sentences of a Universal Dependencies treebank. It skips
// comments, multiword tokens and empty nodes.
func CoNLLU(path, encoding string) (sentences [][]grammar.Word, err error) {
	err = withLines(path, encoding, func(in *lines) error {
		open := false
		return in.each(func(line string) error {
			if strings.TrimSpace(line) == "" || line[0] == '#' {
				open = open && strings.HasPrefix(line, "#")
				return nil
			}
			cells := strings.Split(line, "\t")
			if len(cells) < 4 {
				return fmt.Errorf("want id, form, lemma and tag between tabs, but found %d cells", len(cells))
			}
			if strings.ContainsAny(cells[0], "-.") {
				return nil
			}
			if !open {
				sentences, open = append(sentences, nil), true
			}
			last := &sentences[len(sentences)-1]
			*last = append(*last, grammar.Word{Form: cells[1], Lemma: cells[2], Tag: strings.ToUpper(strings.TrimSpace(cells[3]))})
			return nil
		})
	})
	if err == nil && len(sentences) == 0 {
		err = fmt.Errorf("%s: no sentences found", path)
	}
	return sentences, err
}
