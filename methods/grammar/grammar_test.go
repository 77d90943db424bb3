package grammar

import (
	"slices"
	"strings"
	"testing"

	"github.com/tenfold/tenfold/methods/text"
)

func spell(source string, tokens []text.Token, phrases []Phrase) (spelled []string) {
	for _, p := range phrases {
		spelled = append(spelled, source[tokens[p.Start].Start:tokens[p.End-1].End])
	}
	return spelled
}

func TestNounPhrases(t *testing.T) {
	const source = "The left-sided effusion is small. Heart size and two old fractures"
	tokens := text.Tokens(nil, source)
	tags := strings.Fields("DET ADJ PUNCT ADJ NOUN AUX ADJ PUNCT NOUN NOUN CCONJ NUM ADJ NOUN")
	if got := spell(source, tokens, NounPhrases(tokens, tags)); !slices.Equal(got, []string{"The left-sided effusion", "Heart size", "two old fractures"}) {
		t.Errorf("got %q", got)
	}
	const swedish = "Den nya skolan ligger vid stora torget."
	tokens = text.Tokens(nil, swedish)
	c, _ := NewChunker("sv")
	if got := spell(swedish, tokens, c.NounPhrases(tokens)); !slices.Equal(got, []string{"nya skolan", "stora torget"}) {
		t.Errorf("without a treebank, got %q", got)
	}
}

func TestASavedModelTagsAndLemmatisesUnknownWords(t *testing.T) {
	var sentences [][]Word
	for _, noun := range []string{"bil", "häst", "båt", "stol"} {
		sentences = append(sentences, []Word{{noun + "arna", noun, "NOUN"}, {"är", "vara", "AUX"}, {"här", "här", "ADV"}})
	}
	trained, err := Train(t.Context(), sentences, Options{})
	if err != nil {
		t.Fatal(err)
	}
	data, _ := trained.MarshalBinary()
	m := new(Model)
	if err := m.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}
	const source = "hundarna är här"
	if got := m.Tag(source, text.Tokens(nil, source)); !slices.Equal(got, []string{"NOUN", "AUX", "ADV"}) || m.Lemma("Hundarna", "") != "hund" || m.Lemma("är", "AUX") != "vara" {
		t.Errorf("tags %v, lemma %s", got, m.Lemma("Hundarna", ""))
	}
}
