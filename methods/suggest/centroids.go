package suggest

import (
	"math"
	"slices"

	"github.com/tenfold/tenfold/methods/sparse"
)

// centroids holds, for each code, the sum of its notes' unit vectors.
type centroids struct {
	// Sums has a row for each column of the vectors, which lists codes.
	Sums [][]sparse.Entry
	// Squares holds each sum's squared length, and Notes counts its notes without titles.
	Squares []float64
	Notes   []int32
}

func unit(row []sparse.Entry) []sparse.Entry {
	row = slices.Clone(row)
	sparse.Normalise(row, 1)
	return row
}

func newCentroids(notes []Note, vector func(Note) []sparse.Entry) (c centroids) {
	var members [][]int
	rows, columns := make([][]sparse.Entry, len(notes)), 0
	for i, n := range notes {
		rows[i] = vector(n)
		for _, e := range rows[i] {
			columns = max(columns, int(e.Column)+1)
		}
		for _, code := range n.Codes {
			for int(code) >= len(members) {
				members, c.Notes = append(members, nil), append(c.Notes, 0)
			}
			if members[code] = append(members[code], i); !n.Title {
				c.Notes[code]++
			}
		}
	}
	c.Sums, c.Squares = make([][]sparse.Entry, columns), make([]float64, len(members))
	sum := make([]float32, columns)
	for code, own := range members {
		for _, i := range own {
			for _, e := range rows[i] {
				sum[e.Column] += e.Value
			}
		}
		for _, i := range own {
			for _, e := range rows[i] {
				if v := sum[e.Column]; v != 0 {
					c.Sums[e.Column], sum[e.Column] = append(c.Sums[e.Column], sparse.Entry{Column: int32(code), Value: v}), 0
					c.Squares[code] += float64(v * v)
				}
			}
		}
	}
	return c
}

// cosines compares a unit vector with every code. It is first taken out of the sums of the codes in own.
func (c centroids) cosines(row []sparse.Entry, own []int32) []float32 {
	dots := make([]float32, len(c.Notes))
	for _, e := range row {
		if int(e.Column) < len(c.Sums) {
			for _, s := range c.Sums[e.Column] {
				dots[s.Column] += float32(e.Value * s.Value)
			}
		}
	}
	for code, dot := range dots {
		square := c.Squares[code]
		if slices.Contains(own, int32(code)) && len(row) > 0 {
			square, dot = square-2*float64(dot)+1, dot-1
		}
		if dots[code] = 0; square > 1e-3 {
			dots[code] = dot / float32(math.Sqrt(square))
		}
	}
	return dots
}

func (c centroids) sound() bool {
	return len(c.Squares) == len(c.Notes) && !slices.ContainsFunc(c.Sums, func(row []sparse.Entry) bool {
		return slices.ContainsFunc(row, func(e sparse.Entry) bool { return e.Column < 0 || int(e.Column) >= len(c.Notes) })
	})
}

// vector returns a code's unit vector, at so many columns.
func (c centroids) vector(code int32, columns int) []float32 {
	vector := make([]float32, columns)
	for j, row := range c.Sums[:min(columns, len(c.Sums))] {
		if at, found := slices.BinarySearchFunc(row, code, func(e sparse.Entry, code int32) int { return int(e.Column - code) }); found {
			vector[j] = row[at].Value / float32(math.Sqrt(c.Squares[code]))
		}
	}
	return vector
}
