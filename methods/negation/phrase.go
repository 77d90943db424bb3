package negation

import (
	"slices"

	"github.com/tenfold/tenfold/methods/text"
)

// links join noun phrases that one cue governs together.
var links = []string{",", "/", "-", "(", ")", "and", "or", "nor", "of", "for", "och", "eller", "samt", "av", "på", "till", "för"}

// Narrow ends a scope that follows its cue with its first run of noun phrases,
// as Zhang 2008 does with a shallow parse. In "no effusion in the enlarged
// heart", the heart is then no longer negated. inPhrase says which tokens are in
// a noun phrase. A scope that holds none stays as it is.
func Narrow(s Scope, tokens []text.Token, inPhrase []bool) Scope {
	first := slices.Index(inPhrase[s.Start:s.End], true)
	if first < 0 || s.Start < s.CueStart {
		return s
	}
	end := s.Start + first
	for i := end; i < s.End && (inPhrase[i] || slices.Contains(links, tokens[i].Form)); i++ {
		if inPhrase[i] {
			end = i + 1
		}
	}
	s.End = end
	return s
}
