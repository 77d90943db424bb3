//go:build !amd64

package panel

import "github.com/tenfold/tenfold/methods/sparse"

// These let the callers compile. With hasAVX2 false, none is reached.
const hasAVX2 = false

func dotAVX2(*float32, int, []sparse.Entry, *Lanes, *Lanes)              {}
func addAVX2(*float32, int, []sparse.Entry, *Lanes)                      {}
func stepAVX2(*Dual, []float32, uint32, float32) (moved, keep uint32)    { return 0, 0 }
func nonZeroAVX2([]float32) uint32                                       { return 0 }
func prefetch([]sparse.Entry, *float32)                                  {}
func dotPairAVX2(*float32, []sparse.Entry, []sparse.Entry, *[16]float32) {}
func scaledAVX2([]float32, []float32, float32)                           {}
