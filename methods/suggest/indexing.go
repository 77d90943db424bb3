package suggest

import (
	"cmp"
	"fmt"

	"github.com/tenfold/tenfold/methods/internal/ternary"
	"github.com/tenfold/tenfold/methods/internal/wire"
	"github.com/tenfold/tenfold/methods/sparse"
)

// IndexOptions are the settings of Index.
type IndexOptions struct {
	// Dimensions is the length of the vectors. Zero means 4,000.
	Dimensions int
	Seed       uint64
}

// A Space holds words and codes, by random indexing. Each term has a random index
// vector, a note is the sum of its terms', and a code is the sum of its notes.
// It is safe for concurrent use.
type Space struct{ s savedSpace }

type savedSpace struct {
	Options IndexOptions
	Codes   centroids
}

const maxDimensions = 1 << 16

// Index builds a space.
func Index(notes []Note, o IndexOptions) (*Space, error) {
	if o.Dimensions = cmp.Or(o.Dimensions, 4000); o.Dimensions < 0 || o.Dimensions > maxDimensions {
		return nil, fmt.Errorf("%d dimensions: want 1 to %d", o.Dimensions, maxDimensions)
	}
	s, sum := &Space{savedSpace{Options: o}}, make([]float32, o.Dimensions)
	s.s.Codes = newCentroids(notes, func(n Note) []sparse.Entry { return s.project(n.Vector, sum) })
	return s, nil
}

// project leaves sum as it found it: all zeros.
func (s *Space) project(terms []sparse.Entry, sum []float32) (row []sparse.Entry) {
	for _, e := range terms {
		ternary.Add(sum, e.Column, e.Value, s.s.Options.Seed)
	}
	for d, v := range sum {
		if v != 0 {
			row, sum[d] = append(row, sparse.Entry{Column: int32(d), Value: v}), 0
		}
	}
	sparse.Normalise(row, 1)
	return row
}

// Rank returns at most n codes, nearest first. A note without a known term gets none.
func (s *Space) Rank(note Note, n int) (codes []Code) {
	for code, cosine := range s.s.Codes.cosines(s.project(note.Vector, make([]float32, s.s.Options.Dimensions)), nil) {
		if cosine > 0 {
			codes = append(codes, Code{Label: int32(code), Score: cosine})
		}
	}
	return best(codes, n)
}

// Weights returns the cosine of a code with each of so many terms.
func (s *Space) Weights(code int32, terms int) []sparse.Entry {
	vector, weights := s.s.Codes.vector(code, s.s.Options.Dimensions), make([]sparse.Entry, terms)
	for j := range weights {
		weights[j] = sparse.Entry{Column: int32(j), Value: ternary.Cosine(vector, int32(j), s.s.Options.Seed)}
	}
	return weights
}

// Labels returns one more than the highest code.
func (s *Space) Labels() int { return len(s.s.Codes.Notes) }

// MarshalBinary implements encoding.BinaryMarshaler.
func (s *Space) MarshalBinary() ([]byte, error) { return wire.Marshal(s.s) }

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (s *Space) UnmarshalBinary(data []byte) (err error) {
	s.s, err = wire.Unmarshal[savedSpace](data)
	if d := s.s.Options.Dimensions; err != nil || d < 1 || d > maxDimensions || !s.s.Codes.sound() {
		return wire.ErrDamaged
	}
	return nil
}
