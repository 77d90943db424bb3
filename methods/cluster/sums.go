package cluster

import (
	"github.com/tenfold/tenfold/methods/internal/panel"
	"github.com/tenfold/tenfold/methods/sparse"
)

// sums holds a dense vector for each of k clusters, as the lanes of panels.
type sums struct {
	panels panel.Wide
	k      int
}

func newSums(columns, k int) sums { return sums{panel.NewWide(columns, k), k} }

// buffer returns what dot needs to write into.
func (s sums) buffer() []float32 { return make([]float32, s.panels.Stride()) }

// dot returns the row's dot product with each vector.
func (s sums) dot(row []sparse.Entry, buffer []float32) []float32 {
	s.panels.Dot(row, buffer)
	return buffer[:s.k]
}

// add adds by × row to the vector of a cluster, unless that is None.
func (s sums) add(row []sparse.Entry, cluster int32, by float32) {
	if cluster == None {
		return
	}
	p := s.panels[cluster/panel.MaxLanes]
	lane := p.W[cluster%panel.MaxLanes:]
	for _, e := range row {
		lane[int(e.Column)*p.Width] += float32(by * e.Value)
	}
}

// squares returns the squared norm of each vector.
func (s sums) squares() []float64 {
	squares := make([]float64, len(s.panels)*panel.MaxLanes)
	for i, p := range s.panels {
		lanes := squares[i*panel.MaxLanes:][:p.Width]
		for at := 0; at < len(p.W); at += p.Width {
			for l, w := range p.W[at:][:len(lanes)] {
				lanes[l] += float64(w) * float64(w)
			}
		}
	}
	return squares[:s.k]
}
