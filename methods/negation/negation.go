// Package negation finds negated phrases in English, Swedish and Spanish
// clinical text, in the manner of NegEx (Chapman et al. 2001).
//
// A trigger negates the words after it ("no") or before it ("is absent"), as far
// as the end of the sentence, another trigger, a word such as "but", or the start
// of a new clause. A pseudo-trigger ("no change", "cannot be excluded") negates
// nothing. The longest phrase wins.
package negation

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tenfold/tenfold/methods/text"
)

// A Kind is what a cue says of the words in its scope.
type Kind int

// Negated words are said to be absent or untrue.
const Negated Kind = 1

// String returns the kind's name in lower case.
func (k Kind) String() string {
	if k == Negated {
		return "negated"
	}
	return fmt.Sprintf("Kind(%d)", int(k))
}

// A Scope is a cue and the words that it governs, as token indices with the ends
// excluded. Start to End is never empty, and holds no cue.
type Scope struct {
	Kind             Kind
	CueStart, CueEnd int
	Start, End       int
}

// Options configure a Detector.
type Options struct {
	// Language is en, sv or es. Empty means en.
	Language string
}

// A Detector finds scopes. It is safe for concurrent use.
type Detector struct{ phrases *trie }

// New returns a Detector, or an error if the language has no lexicon.
func New(o Options) (*Detector, error) {
	language := cmp.Or(strings.ToLower(o.Language), "en")
	source, err := lexicons.ReadFile("lexicons/" + language + ".txt")
	if err != nil {
		return nil, fmt.Errorf("no negation lexicon for the language %q: choose from en, es, sv", o.Language)
	}
	phrases, err := parseLexicon(string(source))
	if err != nil {
		return nil, fmt.Errorf("negation lexicon %s: %w", language, err)
	}
	return &Detector{phrases}, nil
}

// Scopes returns the scopes in a document's tokens, in order. They do not overlap.
func (d *Detector) Scopes(tokens []text.Token) []Scope {
	var scopes []Scope
	doc := document{tokens: tokens, roles: make([]role, len(tokens))}
	var buffer [8]Scope
	previous := 0
	for start := 0; start < len(tokens); {
		stop := start + 1
		for stop < len(tokens) && !text.StartsSentence(tokens, stop) {
			stop++
		}
		cues := buffer[:0]
		for i := start; i < stop; {
			phrase, length := d.phrases.longest(tokens[i:stop])
			if phrase == nil {
				i++
				continue
			}
			if phrase.role.isTrigger() {
				cues = append(cues, Scope{Kind: phrase.kind, CueStart: i, CueEnd: i + length})
			}
			for ; length > 0; length-- {
				doc.roles[i] = phrase.role
				i++
			}
		}
		for _, s := range cues {
			floor := start
			if s.CueStart == start && start > 0 && tokens[start-1].Form == "?" {
				floor = previous // "Smoker? No."
			}
			if n := len(scopes); n > 0 {
				floor = max(floor, scopes[n-1].End)
			}
			if doc.looksBack(s, stop) {
				s.Start, s.End = doc.backward(floor, s.CueStart)
			} else {
				s.Start, s.End = doc.forward(s.CueEnd, stop)
			}
			if s.Start < s.End {
				scopes = append(scopes, s)
			}
		}
		previous, start = start, stop
	}
	return scopes
}
