package panel

import "github.com/tenfold/tenfold/methods/sparse"

// A Wide is a panel with any number of lanes, kept as panels side by side.
type Wide []Panel

// NewWide returns a wide panel of zeros.
func NewWide(features, lanes int) Wide {
	var w Wide
	for ; lanes > 0; lanes -= MaxLanes {
		w = append(w, New(features, min(lanes, MaxLanes)))
	}
	return w
}

// Stride is the length that a slice of lanes must have for Dot and Add.
func (w Wide) Stride() int { return len(w) * MaxLanes }

var zero Lanes

// Dot sets out to row·panel, lane by lane.
func (w Wide) Dot(row []sparse.Entry, out []float32) {
	for i, p := range w {
		p.Dot(row, &zero, (*Lanes)(out[i*MaxLanes:]))
	}
}

// Add adds by[l] × row to each lane l.
func (w Wide) Add(row []sparse.Entry, by []float32) {
	for i, p := range w {
		p.Add(row, (*Lanes)(by[i*MaxLanes:]))
	}
}

// At returns the address of one weight.
func (w Wide) At(feature, lane int) *float32 {
	p := w[lane/MaxLanes]
	return &p.W[feature*p.Width+lane%MaxLanes]
}
