// Package wordspace places words by the words around them (Sahlgren 2006), so that
// synonyms and related terms lie near each other.
package wordspace

import (
	"math"
	"slices"
	"sort"

	"github.com/tenfold/tenfold/methods/internal/panel"
	"github.com/tenfold/tenfold/methods/internal/wire"
	"github.com/tenfold/tenfold/methods/sparse"
	"github.com/tenfold/tenfold/methods/text"
)

// A Space holds a unit vector for each word. It is safe for concurrent use.
type Space struct {
	words   []string
	numbers map[string]int
	// vectors has a lane for each word, and a feature for each dimension.
	vectors    panel.Wide
	dimensions int
}

// A Neighbour is a word with its cosine.
type Neighbour struct {
	Word  string
	Score float32
}

func newSpace(words []string, rows [][]float32, dimensions int) *Space {
	s := &Space{words, make(map[string]int, len(words)), panel.NewWide(dimensions, len(words)), dimensions}
	for w, word := range words {
		s.numbers[word] = w
		for d, v := range rows[w] {
			*s.vectors.At(d, w) = v
		}
	}
	return s
}

// Words returns the vocabulary, most frequent first. The caller must not change it.
func (s *Space) Words() []string { return s.words }

// Vector returns the unit vector of a term: the mean of its words. It is nil if any is unknown.
func (s *Space) Vector(term string) []float32 {
	words, sum := text.Words(term), make([]float32, s.dimensions)
	for _, word := range words {
		w, known := s.numbers[word]
		if !known {
			return nil
		}
		for d := range sum {
			sum[d] += *s.vectors.At(d, w)
		}
	}
	if len(words) == 0 {
		return nil
	}
	return normalised(sum)
}

func dot(a, b []float32) (sum float64) {
	for d, v := range a {
		sum += float64(v * b[d])
	}
	return sum
}

func normalised(vector []float32) []float32 {
	length := float32(math.Sqrt(dot(vector, vector)))
	for d := 0; d < len(vector) && length > 0; d++ {
		vector[d] /= length
	}
	return vector
}

// Similarity returns the cosine of two terms, and false if either is unknown.
func (s *Space) Similarity(a, b string) (float64, bool) {
	if x, y := s.Vector(a), s.Vector(b); x != nil && y != nil {
		return dot(x, y), true
	}
	return 0, false
}

// Neighbours returns the n words nearest to a term, other than its own, or nil if it is unknown.
func (s *Space) Neighbours(term string, n int) (near []Neighbour) {
	vector, own := s.Vector(term), text.Words(term)
	if vector == nil || n < 1 {
		return nil
	}
	row, cosines := make([]sparse.Entry, len(vector)), make([]float32, s.vectors.Stride())
	for d, v := range vector {
		row[d] = sparse.Entry{Column: int32(d), Value: v}
	}
	s.vectors.Dot(row, cosines)
	near = []Neighbour{}
	for w, word := range s.words {
		if (len(near) < n || cosines[w] > near[n-1].Score) && !slices.Contains(own, word) {
			at := sort.Search(len(near), func(k int) bool { return near[k].Score < cosines[w] })
			near = slices.Insert(near, at, Neighbour{word, cosines[w]})[:min(len(near)+1, n)]
		}
	}
	return near
}

type saved struct {
	Words   []string
	Vectors [][]float32
}

// MarshalBinary implements encoding.BinaryMarshaler.
func (s *Space) MarshalBinary() ([]byte, error) {
	rows := make([][]float32, len(s.words))
	for w := range rows {
		for d := range s.dimensions {
			rows[w] = append(rows[w], *s.vectors.At(d, w))
		}
	}
	return wire.Marshal(saved{s.words, rows})
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (s *Space) UnmarshalBinary(data []byte) error {
	v, err := wire.Unmarshal[saved](data)
	if err != nil || len(v.Words) == 0 || len(v.Words) != len(v.Vectors) || slices.ContainsFunc(v.Vectors, func(row []float32) bool { return len(row) != len(v.Vectors[0]) }) {
		return wire.ErrDamaged
	}
	*s = *newSpace(v.Words, v.Vectors, len(v.Vectors[0]))
	return nil
}
