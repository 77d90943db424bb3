package negation

import (
	"embed"
	"fmt"
	"strings"

	"github.com/tenfold/tenfold/methods/text"
)

// A lexicon is a list of sections. Each starts with a line "[role]", or
// "[kind role]" for triggers, and holds phrases separated by commas or line
// breaks. In a phrase, a|b is either word and _ is no word. A line that starts
// with # is a comment. A phrase listed twice takes its later role.
//
//go:embed lexicons/*.txt
var lexicons embed.FS

// A role is what a phrase does to a scope.
type role uint8

const (
	plain    role = iota
	before        // a trigger that stands before its scope
	after         // a trigger that stands after its scope
	either        // before, if words follow it, and otherwise after
	between       // a trigger with a scope on each side
	question      // a question mark
	pseudo        // holds a trigger's words, but negates nothing
	end           // ends a scope
	cause         // ends a scope, but not that of a question mark
	verb          // shows that a comma or "and" began a new clause
	copula        // a verb that may stand between a scope and a trigger after it
	report        // a verb phrase that may close a list, as "is seen" does
	opener        // begins a new statement after a comma
	and
	or
)

var (
	roles = map[string]role{
		"before": before, "after": after, "either": either, "between": between, "question": question, "pseudo": pseudo, "end": end, "cause": cause, "verb": verb,
		"copula": copula, "report": report, "opener": opener, "and": and, "or": or,
	}
	kinds = map[string]Kind{"negated": Negated, "uncertain": Uncertain}
)

func (r role) isTrigger() bool { return r >= before && r <= question }
func (r role) isVerb() bool    { return r == verb || r == copula || r == report }

// A trie holds phrases token by token.
type trie struct {
	next map[string]*trie
	role role
	kind Kind
}

// parse adds the phrases that finding one kind needs. A negated trigger ends an
// uncertain scope, but a doubt inside a negation does not end that.
func (t *trie) parse(source string, wanted Kind) error {
	var r role
	var kind Kind
	for n, line := range strings.Split(strings.NewReplacer("\uFEFF", "", "\r\n", "\n", "\r", "\n").Replace(source), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if line[0] == '[' {
			name := strings.Join(strings.Fields(strings.ToLower(strings.Trim(line, "[]"))), " ")
			kind = 0
			if first, second, ok := strings.Cut(name, " "); ok {
				kind, name = kinds[first], second
			}
			if r = roles[name]; r == plain || r.isTrigger() != (kind != 0) {
				return fmt.Errorf("%d: unknown section %s; the usual ones are [negated before], [negated after], [uncertain before], [uncertain after], [pseudo] and [end]", n+1, line)
			}
			continue
		}
		if r == plain {
			return fmt.Errorf("%d: a phrase must stand under a section, such as [negated before]", n+1)
		}
		for phrase := range strings.SplitSeq(line, ",") {
			words, spellings := strings.Fields(phrase), 1
			for _, word := range words {
				spellings = min(spellings*(1+strings.Count(word, "|")), maxSpellings+1)
			}
			switch {
			case len(words) == 0:
			case spellings > maxSpellings:
				return fmt.Errorf("%d: one phrase has more than the limit of %d spellings", n+1, maxSpellings)
			case kind == 0 || kind == wanted:
				t.add(words, r, kind)
			case kind == Negated:
				t.add(words, end, 0)
			}
		}
	}
	return nil
}

func (t *trie) add(words []string, r role, kind Kind) {
	if len(words) == 0 {
		t.role, t.kind = r, kind
		return
	}
	for word := range strings.SplitSeq(words[0], "|") {
		at := t
		if word != "_" {
			for _, token := range text.Tokens(nil, word) {
				at = at.child(token.Form)
			}
		}
		at.add(words[1:], r, kind)
	}
}

func (t *trie) child(form string) *trie {
	if t.next == nil {
		t.next = map[string]*trie{}
	}
	if t.next[form] == nil {
		t.next[form] = &trie{}
		if form == "'" {
			t.next["’"], t.next["´"] = t.next[form], t.next[form]
		}
	}
	return t.next[form]
}

// longest returns the longest phrase that tokens start with, and its length.
func (t *trie) longest(tokens []text.Token) (found *trie, length int) {
	for i := range tokens {
		if t = t.next[tokens[i].Form]; t == nil {
			break
		}
		if t.role != plain {
			found, length = t, i+1
		}
	}
	return found, length
}

const maxSpellings = 10_000
