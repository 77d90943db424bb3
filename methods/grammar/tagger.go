// Package grammar tags parts of speech, lemmatises and finds noun phrases, with
// models trained on a Universal Dependencies treebank.
package grammar

import (
	"context"
	"errors"
	"slices"

	"github.com/tenfold/tenfold/methods/internal/wire"
	"github.com/tenfold/tenfold/methods/sequence"
	"github.com/tenfold/tenfold/methods/text"
)

// A Word is one token of a treebank. Tag is its universal part of speech.
type Word struct{ Form, Lemma, Tag string }

// Options are the settings of Train.
type Options struct{ Seed uint64 }

// A Model is a tagger and a lemmatiser. It is safe for concurrent use.
type Model struct {
	tagger *sequence.Model
	tags   []string
	lemmas lemmatiser
}

// Train learns a model from tagged sentences.
func Train(ctx context.Context, sentences [][]Word, o Options) (*Model, error) {
	m := new(Model)
	var examples []sequence.Example
	for _, sentence := range sentences {
		e, forms := sequence.Example{Input: new(sequence.Input)}, make([]string, len(sentence))
		for i, w := range sentence {
			if !slices.Contains(m.tags, w.Tag) {
				m.tags = append(m.tags, w.Tag)
			}
			forms[i], e.Labels = w.Form, append(e.Labels, int32(slices.Index(m.tags, w.Tag)))
		}
		describe(e.Input, forms)
		examples = append(examples, e)
	}
	if len(m.tags) == 0 {
		return nil, errors.New("the treebank has no words")
	}
	var err error
	m.tagger, err = sequence.Train(ctx, examples, m.tags, sequence.Options{Epochs: 15, Dropout: 0.3, Margin: 2, Seed: o.Seed})
	m.lemmas = learnLemmas(sentences)
	return m, err
}

// describe gives each word of a sentence its features.
func describe(in *sequence.Input, forms []string) {
	type attributes struct {
		folded              string
		word, shape, ending sequence.Key
	}
	words := make([]attributes, len(forms)+4) // with two blanks at each end
	for i, form := range forms {
		folded := text.Fold(form)
		words[i+2] = attributes{folded, sequence.KeyOf(folded), sequence.KeyOf(text.Shape(form, 1)), sequence.KeyOf(text.Suffix(folded, 2))}
	}
	in.Reset()
	for i := 2; i < len(words)-2; i++ {
		before, w, after := words[i-1], words[i], words[i+1]
		in.Add(0)
		in.Add(1, w.word)
		in.Add(2, w.shape)
		in.Add(3, before.shape, w.shape)
		in.Add(4, w.shape, after.shape)
		in.Add(5, before.word)
		in.Add(6, after.word)
		in.Add(7, words[i-2].word)
		in.Add(8, words[i+2].word)
		in.Add(9, before.ending)
		in.Add(10, after.ending)
		in.Add(11, before.word, w.word)
		in.Add(12, w.word, after.word)
		in.Add(13, before.word, w.ending)
		in.Add(14, w.word, after.ending)
		in.Add(15, sequence.Key(min(len(w.folded), 10)))
		for n := 1; n <= 5; n++ {
			in.Add(20+n, sequence.KeyOf(text.Suffix(w.folded, n)))
			if n <= 4 {
				in.Add(30+n, sequence.KeyOf(text.Prefix(w.folded, n)))
			}
		}
		in.Next()
	}
}

// TagWords returns the tags of one sentence's words.
func (m *Model) TagWords(forms []string) []string {
	return m.appendTags(nil, new(sequence.Input), forms)
}

func (m *Model) appendTags(tags []string, in *sequence.Input, forms []string) []string {
	describe(in, forms)
	for _, y := range m.tagger.Label(in, nil) {
		tags = append(tags, m.tags[y])
	}
	return tags
}

// Tag returns the tag of each token of a text.
func (m *Model) Tag(source string, tokens []text.Token) []string {
	tags, in := make([]string, 0, len(tokens)), new(sequence.Input)
	var forms []string
	for _, sentence := range text.Sentences(tokens) {
		forms = forms[:0]
		for _, t := range sentence {
			forms = append(forms, source[t.Start:t.End])
		}
		tags = m.appendTags(tags, in, forms)
	}
	return tags
}

type saved struct {
	Tagger *sequence.Model
	Rules  []rule
}

// MarshalBinary implements encoding.BinaryMarshaler.
func (m *Model) MarshalBinary() ([]byte, error) {
	return wire.Marshal(saved{m.tagger, m.lemmas.sorted()})
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (m *Model) UnmarshalBinary(data []byte) error {
	s, err := wire.Unmarshal[saved](data)
	if err != nil {
		return err
	}
	if s.Tagger == nil {
		return wire.ErrDamaged
	}
	*m = Model{s.Tagger, s.Tagger.Labels(), lemmatiser{}}
	for _, r := range s.Rules {
		m.lemmas[r.When] = r.Edit
	}
	return nil
}
