package negation

import (
	"testing"

	"github.com/tenfold/tenfold/methods/text"
)

func TestNarrowEndsWithTheRunOfNounPhrases(t *testing.T) {
	const source = "No effusion or focal opacity near the enlarged heart"
	tokens := text.Tokens(nil, source)
	inPhrase := []bool{false, true, false, true, true, false, true, true, true}
	s := Narrow(Scope{Kind: Negated, CueEnd: 1, Start: 1, End: len(tokens)}, tokens, inPhrase)
	if got := source[tokens[s.Start].Start:tokens[s.End-1].End]; got != "effusion or focal opacity" {
		t.Errorf("got %q", got)
	}
}
