package negation

import (
	"strings"

	"github.com/tenfold/tenfold/methods/sequence"
	"github.com/tenfold/tenfold/methods/text"
)

// margin is how many blank positions stand on each side of a sentence's keys.
const margin = 3

// A sentenceView holds each token's word, ending and class. The class is the word
// itself if that is short or punctuation, and else its part of speech or ending.
type sentenceView struct {
	tokens                 []text.Token
	word, stem, tag, class []sequence.Key
	verb                   []bool
}

func view(tokens []text.Token, tags []string) sentenceView {
	n := len(tokens) + 2*margin
	v := sentenceView{tokens, make([]sequence.Key, n), make([]sequence.Key, n), make([]sequence.Key, n), make([]sequence.Key, n), make([]bool, len(tokens))}
	for i, t := range tokens {
		tag := text.Suffix(t.Form, 2)
		if tags != nil {
			tag, v.verb[i] = tags[i], tags[i] == "AUX" || tags[i] == "VERB" && !strings.HasSuffix(t.Form, "ing")
		}
		class := tag
		switch tag {
		case "NOUN", "PROPN", "NUM":
			class = "NOUN"
		case "VERB":
			class += text.Suffix(t.Form, 1)
		case "ADJ", "ADV":
		default:
			if tags != nil || len(t.Form) <= 4 {
				class = t.Form
			}
		}
		at := i + margin
		v.word[at], v.stem[at], v.tag[at], v.class[at] = sequence.KeyOf(t.Form), sequence.KeyOf(text.Prefix(t.Form, 6)), sequence.KeyOf(tag), sequence.KeyOf(class)
	}
	return v
}

// adder returns a function that numbers the features of one position as they come.
func adder(in *sequence.Input, template int) func(...sequence.Key) {
	return func(values ...sequence.Key) {
		template++
		in.Add(template, values...)
	}
}

func (v sentenceView) cueInput() *sequence.Input {
	in := new(sequence.Input)
	for i := margin; i < len(v.tokens)+margin; i++ {
		add, w := adder(in, 0), v.word
		add()
		add(w[i])
		add(v.stem[i])
		add(w[i-1])
		add(w[i+1])
		add(w[i-1], w[i])
		add(w[i], w[i+1])
		add(v.stem[i], w[i+1])
		add(v.stem[i], w[i+2])
		add(v.stem[i], w[i-2])
		add(v.stem[i], v.class[i-1])
		add(v.stem[i], v.class[i+1])
		add(v.stem[i], v.class[i+1], v.class[i+2])
		add(v.stem[i], v.class[i-1], v.class[i+1])
		add(w[i], w[i-1], w[i-2])
		if t := v.tokens[i-margin]; t.Upper && !t.Title { // NO is nitric oxide
			add(w[i])
		}
		in.Next()
	}
	return in
}
