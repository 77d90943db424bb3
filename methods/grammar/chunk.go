package grammar

import (
	"fmt"
	"strings"

	"github.com/tenfold/tenfold/methods/text"
)

// A Phrase is a range of tokens, with End excluded.
type Phrase struct{ Start, End int }

// NounPhrases finds base noun phrases within sentences, by the grammar
//
//	DET? (ADJ | NUM | NOUN | PROPN)* (NOUN | PROPN)
//
// A hyphen between words, or an English genitive, does not end a phrase.
func NounPhrases(tokens []text.Token, tags []string) (phrases []Phrase) {
	open := Phrase{-1, -1}
	closePhrase := func() {
		if open.End > 0 {
			phrases = append(phrases, open)
		}
		open = Phrase{-1, -1}
	}
	for i, tag := range tags {
		if joins(tokens, i) {
			continue
		}
		if !tokens[i].Word {
			tag = "PUNCT"
		}
		head := tag == "NOUN" || tag == "PROPN"
		inside := head || tag == "ADJ" || tag == "NUM"
		if !inside || text.StartsSentence(tokens, i) {
			closePhrase()
		}
		if open.Start < 0 && (inside || tag == "DET") {
			open.Start = i
		}
		if head {
			open.End = i + 1
		}
	}
	closePhrase()
	return phrases
}

// joins reports whether token i is a hyphen inside a word, or part of 's.
func joins(tokens []text.Token, i int) bool {
	attached := func(k int) bool { return k > 0 && k < len(tokens) && tokens[k-1].End == tokens[k].Start }
	apostrophe := func(k int) bool { return tokens[k].Form == "'" || tokens[k].Form == "’" }
	if !attached(i) {
		return false
	}
	return (tokens[i].Form == "-" || apostrophe(i)) && attached(i+1) || tokens[i].Form == "s" && apostrophe(i-1)
}

// A Chunker finds noun phrases without a treebank: it takes every word that is
// neither a function word nor a common verb for a noun.
type Chunker struct{ outside map[string]bool }

var commonVerbs = map[string]string{
	"en": `show shows showed shown see seen sees find finds found note noted notes suggest suggests suggested include includes
		included including use used using give gives gave given take takes took taken say says said compare compared
		remain remains remained reveal reveals revealed report reports reported appear appears appeared receive received`,
	"sv": `visar visade anser tycker tror menar vet behöver gäller innebär leder ligger står sker börjar fortsätter kräver
		ökar minskar väntar möter diskuterar granskar berättar skriver arbetar påverkar`,
}

// NewChunker returns the chunker of a language: en or sv.
func NewChunker(language string) (*Chunker, error) {
	verbs, ok := commonVerbs[strings.ToLower(language)]
	if !ok {
		return nil, fmt.Errorf("no function-word chunker for the language %q: choose from en, sv", language)
	}
	stop, err := text.StopWords(language)
	c := &Chunker{map[string]bool{}}
	for _, word := range append(stop, strings.Fields(verbs)...) {
		c.outside[word] = true
	}
	return c, err
}

// NounPhrases returns the runs of content words.
func (c *Chunker) NounPhrases(tokens []text.Token) []Phrase {
	tags := make([]string, len(tokens))
	for i, t := range tokens {
		if !c.outside[t.Form] {
			tags[i] = "NOUN"
		}
	}
	return NounPhrases(tokens, tags)
}
