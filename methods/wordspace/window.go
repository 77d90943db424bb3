package wordspace

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/tenfold/tenfold/internal/parallel"
	"github.com/tenfold/tenfold/methods/sparse"
	"github.com/tenfold/tenfold/methods/text"
)

// numbered returns the frequent words, most frequent first, and all texts as their
// numbers, with gap times −1 before and after each text.
func numbered(texts []string, gap int, o Options) (words []string, stream []int32) {
	numbers, blank := map[string]int32{}, slices.Repeat([]int32{-1}, gap)
	var counts []int
	var tokens []text.Token
	for _, source := range texts {
		stream, tokens = append(stream, blank...), text.Tokens(tokens[:0], source)
		for _, t := range tokens {
			if !t.Word {
				continue
			}
			w, known := numbers[t.Form]
			if !known {
				w, words, counts = int32(len(words)), append(words, strings.Clone(t.Form)), append(counts, 0)
				numbers[words[w]] = w
			}
			stream = append(stream, w)
			counts[w]++
		}
	}
	least := max(o.MinCount, 1)
	for w, word := range words {
		if slices.Contains(o.Skip, word) || !strings.ContainsFunc(word, unicode.IsLetter) {
			counts[w] = 0
		}
	}
	stream = slices.DeleteFunc(append(stream, blank...), func(w int32) bool { return w >= 0 && counts[w] < least })
	words = slices.DeleteFunc(words, func(word string) bool { return counts[numbers[word]] < least })
	slices.SortFunc(words, func(a, b string) int { return cmp.Or(counts[numbers[b]]-counts[numbers[a]], strings.Compare(a, b)) })
	ranks := make([]int32, len(counts))
	for rank, word := range words {
		ranks[numbers[word]] = int32(rank)
	}
	for i, w := range stream {
		if w >= 0 {
			stream[i] = ranks[w]
		}
	}
	return words, stream
}

// cooccurrences counts, for each word, the words within its windows.
func cooccurrences(ctx context.Context, texts []string, window int, o Options) ([]string, [][]sparse.Entry, error) {
	words, stream := numbered(texts, window, o)
	places, rows := make([][]int, len(words)), make([][]sparse.Entry, len(words))
	for i, w := range stream {
		if w >= 0 {
			places[w] = append(places[w], i)
		}
	}
	return words, rows, parallel.Chunks(ctx, len(words), 64, func(from, to int) error {
		counts := make([]int32, len(words))
		var seen []int32
		for w := from; w < to; w++ {
			for _, at := range places[w] {
				for k, other := range stream[at-window : at+window+1] {
					if other < 0 || k == window {
						continue
					}
					if counts[other]++; counts[other] == 1 {
						seen = append(seen, other)
					}
				}
			}
			slices.Sort(seen)
			rows[w] = make([]sparse.Entry, len(seen))
			for k, other := range seen {
				rows[w][k], counts[other] = sparse.Entry{Column: other, Value: float32(counts[other])}, 0
			}
			seen = seen[:0]
		}
		return nil
	})
}
