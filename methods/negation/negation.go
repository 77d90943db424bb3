// Package negation finds negated and uncertain phrases in English, Swedish and
// Spanish clinical text, in the manner of NegEx (Chapman et al. 2001).
//
// A trigger governs the words after it ("no") or before it ("is absent"), as far
// as the end of the sentence, another trigger, a word such as "but", or the start
// of a new clause. A pseudo-trigger ("no change") governs nothing. The longest
// phrase wins.
package negation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tenfold/tenfold/methods/text"
)

// A Kind is what a cue says of the words in its scope.
type Kind int

const (
	// Negated words are said to be absent or untrue.
	Negated Kind = iota + 1
	// Uncertain words are said to be possible, suspected or in question.
	Uncertain
)

// String returns the kind's name in lower case.
func (k Kind) String() string {
	for name, kind := range kinds {
		if kind == k {
			return name
		}
	}
	return fmt.Sprintf("Kind(%d)", int(k))
}

// A Scope is a cue and the words that it governs, as token indices with the ends
// excluded. Start to End is never empty. A Detector leaves the cue out of it,
// and a Model takes it in.
type Scope struct {
	Kind             Kind
	CueStart, CueEnd int
	Start, End       int
}

// Options configure a Detector.
type Options struct {
	// Language is en, sv or es. Empty means en.
	Language string
	// Kinds lists what to find. Empty means Negated alone.
	Kinds []Kind
	// Lexicons extend the built-in one, and override it. With any, the language may be any.
	Lexicons []Lexicon
}

// A Lexicon is a user's list of phrases. Sections start with a line such as
// [negated before], [uncertain after], [pseudo] or [end]. Name is for messages.
type Lexicon struct{ Name, Text string }

// A Detector finds scopes. It is safe for concurrent use.
type Detector struct {
	phrases []*trie // one for each kind
}

// New returns a Detector, or an error if the language has no lexicon.
func New(o Options) (*Detector, error) {
	language := cmp.Or(strings.ToLower(o.Language), "en")
	source, err := lexicons.ReadFile("lexicons/" + language + ".txt")
	if err != nil && len(o.Lexicons) == 0 {
		return nil, fmt.Errorf("no negation lexicon for the language %q: choose from en, es, sv", o.Language)
	}
	if len(o.Kinds) == 0 {
		o.Kinds = []Kind{Negated}
	}
	d := new(Detector)
	for _, kind := range o.Kinds {
		phrases := new(trie)
		for _, l := range append([]Lexicon{{language, string(source)}}, o.Lexicons...) {
			if err := phrases.parse(l.Text, kind); err != nil {
				return nil, fmt.Errorf("%s:%w", l.Name, err)
			}
		}
		d.phrases = append(d.phrases, phrases)
	}
	return d, nil
}

// Scopes returns the scopes in a document's tokens, in order of their start.
// Those of one kind do not overlap.
func (d *Detector) Scopes(tokens []text.Token) (scopes []Scope) {
	for _, phrases := range d.phrases {
		scopes = append(scopes, find(phrases, tokens)...)
	}
	slices.SortStableFunc(scopes, func(a, b Scope) int { return a.Start - b.Start })
	return scopes
}

func find(phrases *trie, tokens []text.Token) (scopes []Scope) {
	doc := document{tokens: tokens, roles: make([]role, len(tokens))}
	var buffer [8]Scope
	previous := 0
	for start := 0; start < len(tokens); {
		stop := start + 1
		for stop < len(tokens) && !text.StartsSentence(tokens, stop) {
			stop++
		}
		for _, s := range doc.mark(phrases, start, stop, buffer[:0]) {
			floor := start
			if s.CueStart == start && start > 0 && tokens[start-1].Form == "?" {
				floor = previous // "Smoker? No."
			}
			if n := len(scopes); n > 0 {
				floor = max(floor, scopes[n-1].End)
			}
			back, ahead := doc.directions(s, start, stop)
			if s.Start, s.End = doc.backward(floor, s.CueStart); back && s.Start < s.End {
				scopes = append(scopes, s)
			}
			if s.Start, s.End = doc.forward(s.CueEnd, stop); ahead && s.Start < s.End {
				scopes = append(scopes, s)
			}
		}
		previous, start = start, stop
	}
	return scopes
}

// mark gives the tokens of a sentence their roles, and appends its cues.
func (d document) mark(phrases *trie, start, stop int, cues []Scope) []Scope {
	for i := start; i < stop; {
		phrase, length := phrases.longest(d.tokens[i:stop])
		if phrase == nil {
			i++
			continue
		}
		if phrase.role.isTrigger() {
			cues = append(cues, Scope{Kind: phrase.kind, CueStart: i, CueEnd: i + length})
		}
		for ; length > 0; length-- {
			d.roles[i] = phrase.role
			i++
		}
	}
	return cues
}

// directions says which sides a cue governs, in the sentence from start to stop.
func (d document) directions(cue Scope, start, stop int) (back, ahead bool) {
	switch d.roles[cue.CueStart] {
	case between:
		return true, true
	case question:
		// A question that is answered at once is a form's, and not a doubt.
		answered := cue.CueEnd < len(d.tokens) && slices.Contains(answers, d.tokens[cue.CueEnd].Form)
		attached := cue.CueStart > start && d.tokens[cue.CueStart-1].End == d.tokens[cue.CueStart].Start
		leads := !attached && cue.CueEnd < stop
		return !leads && !answered, leads
	}
	back = d.looksBack(cue, stop)
	return back, !back
}

var answers = []string{"yes", "no", "ja", "nej"}
