package features

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func phraseCounts(t *testing.T, documents [][]string, m Match) *Counts {
	var texts []string
	for _, phrases := range documents {
		texts = append(texts, strings.Join(phrases, " "))
	}
	c, _ := Count(t.Context(), len(documents), func() func(int, *Bag) {
		return func(i int, bag *Bag) {
			for _, phrase := range documents[i] {
				for _, term := range m.Terms(strings.Fields(phrase)) {
					bag.Add(term, 1)
				}
			}
		}
	})
	return c.AsPhrases(count(t.Context(), texts...), m)
}

func TestExactPhrasesAndEqualBlocksByHand(t *testing.T) {
	// idf: a ln 2, b ln 4, c ln 4. So "a b" weighs 3 ln 2, and "c", twice, 4 ln 2.
	c := phraseCounts(t, [][]string{{"a b", "c", "c"}, {"a"}, {"d"}, {"d"}}, Exact)
	if got := vector(t, []*Counts{c}, []*Counts{c}, Options{Weighting: TFIDF}); !reflect.DeepEqual(got, map[string]float64{"a b": 0.6, "c": 0.8}) {
		t.Errorf("got %v", got)
	}
	both := []*Counts{c, count(t.Context(), "x x x x", "", "", "")}
	if got := vector(t, both, both, Options{Weighting: TFIDF, EqualBlocks: true}); !reflect.DeepEqual(got, map[string]float64{"a b": 0.4243, "c": 0.5657, "x": 0.7071}) {
		t.Errorf("with equal blocks, got %v", got)
	}
}

// A trie is the paper's own structure.
type trie struct {
	reached float64
	next    map[string]*trie
}

func newTrie(phrases []string) *trie {
	root := &trie{next: map[string]*trie{}}
	for _, phrase := range phrases {
		for words := strings.Fields(phrase); len(words) > 0; words = words[1:] {
			node := root
			for _, word := range words {
				if node.next[word] == nil {
					node.next[word] = &trie{next: map[string]*trie{}}
				}
				node = node.next[word]
				node.reached++
			}
		}
	}
	return root
}

func overlap(a, b *trie, path float64, idf func(string) float64) (sum float64) {
	for word, p := range a.next {
		if q := b.next[word]; q != nil {
			sum += p.reached*q.reached*(path+idf(word)) + overlap(p, q, path+idf(word), idf)
		}
	}
	return sum
}

func TestOverlapEqualsALiteralTrie(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		documents := rapid.SliceOfN(rapid.SliceOfN(rapid.StringMatching(`[a-e]( [a-e]){0,3}`), 1, 4), 2, 6).Draw(rt, "documents")
		documents = append(documents, []string{"z"}) // so that no idf is 0
		idf := func(word string) float64 {
			lacking := slices.DeleteFunc(slices.Clone(documents), func(d []string) bool { return !strings.Contains(strings.Join(d, ""), word) })
			return math.Log(float64(len(documents)) / float64(len(lacking)))
		}
		a, b := newTrie(documents[0]), newTrie(documents[1])
		want := overlap(a, b, 0, idf) / math.Sqrt(overlap(a, a, 0, idf)*overlap(b, b, 0, idf))

		blocks := []*Counts{phraseCounts(t, documents, Overlap)}
		space, _ := Fit(blocks, Options{Weighting: TFIDF})
		x, _ := space.Vectors(t.Context(), blocks)
		got := 0.0
		for _, p := range x.Row(0) {
			for _, q := range x.Row(1) {
				if p.Column == q.Column {
					got += float64(p.Value * q.Value)
				}
			}
		}
		if math.Abs(got-want) > 1e-5 {
			rt.Fatalf("cosine %g, and the tries give %g", got, want)
		}
	})
}
