// Package sparse holds the row-major sparse matrix that every method works on.
package sparse

import (
	"fmt"
	"math"
)

// An Entry is one stored value of a row.
type Entry struct {
	Column int32
	Value  float32
}

// A Matrix is a list of sparse rows. A row names each column at most once, in
// any order. Sums over a row follow that order, so it is part of a result's bits.
type Matrix struct {
	rows    [][]Entry
	columns int
	entries int
}

// New returns the matrix of these rows, which it keeps and which must not
// change afterwards. It is an error if a column is outside 0 to columns−1.
func New(rows [][]Entry, columns int) (*Matrix, error) {
	m := &Matrix{rows: rows, columns: columns}
	for i, row := range rows {
		m.entries += len(row)
		for _, e := range row {
			// The assembly kernel relies on this check.
			if e.Column < 0 || int(e.Column) >= columns {
				return nil, fmt.Errorf("row %d names column %d of a matrix with %d", i, e.Column, columns)
			}
		}
	}
	return m, nil
}

// Rows returns the number of rows.
func (m *Matrix) Rows() int { return len(m.rows) }

// Columns returns the number of columns.
func (m *Matrix) Columns() int { return m.columns }

// Entries returns the number of stored values.
func (m *Matrix) Entries() int { return m.entries }

// Row returns row i, which the caller must not change.
func (m *Matrix) Row(i int) []Entry { return m.rows[i] }

// Select returns the matrix of the given rows. It shares their entries with m.
func (m *Matrix) Select(rows []int32) *Matrix {
	s := &Matrix{rows: make([][]Entry, len(rows)), columns: m.columns}
	for i, r := range rows {
		s.rows[i] = m.rows[r]
		s.entries += len(m.rows[r])
	}
	return s
}

// Frequencies returns, for each column, the number of rows that name it.
func (m *Matrix) Frequencies() []int32 {
	df := make([]int32, m.columns)
	for _, row := range m.rows {
		for _, e := range row {
			df[e.Column]++
		}
	}
	return df
}

// Transposed returns the matrix with rows and columns exchanged. Each of its
// rows is in ascending order.
func (m *Matrix) Transposed() *Matrix {
	t := &Matrix{rows: make([][]Entry, m.columns), columns: len(m.rows), entries: m.entries}
	free := make([]Entry, m.entries)
	for j, n := range m.Frequencies() {
		t.rows[j], free = free[:0:n], free[n:]
	}
	for i, row := range m.rows {
		for _, e := range row {
			t.rows[e.Column] = append(t.rows[e.Column], Entry{int32(i), e.Value})
		}
	}
	return t
}

// SquaredNorm returns the sum of the squares of a row's values.
func SquaredNorm(row []Entry) float64 {
	sum := 0.0
	for _, e := range row {
		sum += float64(e.Value) * float64(e.Value) // exact, so fusing changes nothing
	}
	return sum
}

// Normalise scales a row to the given Euclidean length. A zero row stays zero.
func Normalise(row []Entry, length float64) {
	if sum := SquaredNorm(row); sum > 0 {
		scale := float32(length / math.Sqrt(sum))
		for i := range row {
			row[i].Value *= scale
		}
	}
}
