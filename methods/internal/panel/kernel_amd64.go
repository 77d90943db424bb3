package panel

import (
	"golang.org/x/sys/cpu"

	"github.com/tenfold/tenfold/methods/sparse"
)

var hasAVX2 = cpu.X86.HasAVX2

//go:noescape
func dotAVX2(w *float32, width int, row []sparse.Entry, start, out *Lanes)

//go:noescape
func addAVX2(w *float32, width int, row []sparse.Entry, by *Lanes)

//go:noescape
func stepAVX2(d *Dual, alpha []float32, positive uint32, inverse float32) (moved, keep uint32)

//go:noescape
func nonZeroAVX2(lanes []float32) uint32

//go:noescape
func prefetch(row []sparse.Entry, alpha *float32)

//go:noescape
func dotPairAVX2(w *float32, a, b []sparse.Entry, out *[16]float32)

//go:noescape
func scaledAVX2(sum, row []float32, by float32)
