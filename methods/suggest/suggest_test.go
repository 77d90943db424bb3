package suggest

import (
	"math"
	"testing"

	"github.com/tenfold/tenfold/methods/sparse"
)

func TestCosinesLeaveANoteOut(t *testing.T) {
	notes := []Note{
		{Vector: []sparse.Entry{{Column: 0, Value: 3}, {Column: 1, Value: 4}}, Codes: []int32{0, 1}},
		{Vector: []sparse.Entry{{Column: 1, Value: 2}}, Codes: []int32{0}},
	}
	c := newCentroids(notes, func(n Note) []sparse.Entry { return unit(n.Vector) })
	if got := c.cosines(unit(notes[0].Vector), notes[0].Codes); math.Abs(float64(got[0])-0.8) > 1e-5 || got[1] != 0 {
		t.Errorf("got %v, want [0.8 0]", got)
	}
}

func TestCognatesShareAKey(t *testing.T) {
	for a, b := range map[string]string{"hemorragia": "haemorrhage", "neumonía": "pneumonia", "estenosis": "stenosis", "kolecystit": "cholecystitis"} {
		if keyOf(a) != keyOf(b) {
			t.Errorf("%s gives %s, and %s gives %s", a, keyOf(a), b, keyOf(b))
		}
	}
}
