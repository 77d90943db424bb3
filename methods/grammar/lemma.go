package grammar

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tenfold/tenfold/methods/text"
)

// An edit replaces an ending.
type edit struct{ Cut, Add string }

// A lemmatiser holds the commonest edit for each condition: a tag, which may be
// empty, with a whole word or an ending.
type lemmatiser map[string]edit

type rule struct {
	When string
	Edit edit
}

const longestEnding = 6

// conditions returns those that a word meets, from the most telling to the least.
func conditions(word, tag string) []string {
	all := []string{tag + "=" + word}
	for n := min(longestEnding, utf8.RuneCountInString(word)-1); n > 0; n-- {
		all = append(all, tag+"-"+text.Suffix(word, n))
	}
	return all
}

func learnLemmas(sentences [][]Word) lemmatiser {
	counts, seen := map[rule]int{}, map[Word]bool{}
	for _, sentence := range sentences {
		for _, w := range sentence {
			if w.Form, w.Lemma = text.Fold(w.Form), text.Fold(w.Lemma); w.Lemma == "" || w.Lemma == "_" {
				continue
			}
			shared := 0
			for shared < min(len(w.Form), len(w.Lemma)) && w.Form[shared] == w.Lemma[shared] {
				shared++
			}
			for shared > 0 && shared < len(w.Form) && !utf8.RuneStart(w.Form[shared]) {
				shared--
			}
			for _, tag := range []string{w.Tag, ""} {
				// Endings count each word once, because unknown words behave like rare ones.
				for i, when := range conditions(w.Form, tag) {
					if i == 0 || !seen[w] && len(when)-len(tag)-1 >= len(w.Form)-shared {
						counts[rule{when, edit{w.Form[shared:], w.Lemma[shared:]}}]++
					}
				}
			}
			seen[w] = true
		}
	}
	l := lemmatiser{}
	for _, r := range slices.SortedFunc(maps.Keys(counts), compareRules) {
		if best, ok := l[r.When]; !ok || counts[r] > counts[rule{r.When, best}] {
			l[r.When] = r.Edit
		}
	}
	return l
}

func compareRules(a, b rule) int {
	return cmp.Or(strings.Compare(a.When, b.When), strings.Compare(a.Edit.Cut, b.Edit.Cut), strings.Compare(a.Edit.Add, b.Edit.Add))
}

func (l lemmatiser) sorted() (rules []rule) {
	for when, e := range l {
		rules = append(rules, rule{when, e})
	}
	slices.SortFunc(rules, compareRules)
	return rules
}

// Lemma returns a word's lemma in lower case: the treebank's for a known word,
// and otherwise by the words that end as it does. With an empty tag, it takes
// the word's likeliest reading.
func (m *Model) Lemma(form, tag string) string {
	word := text.Fold(form)
	for _, when := range conditions(word, tag) {
		if e, ok := m.lemmas[when]; ok {
			return strings.TrimSuffix(word, e.Cut) + e.Add
		}
	}
	return word
}
