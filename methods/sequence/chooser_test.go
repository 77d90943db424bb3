package sequence

import (
	"cmp"
	"slices"
	"testing"
)

func TestChooserLearnsWhichCandidateIsRight(t *testing.T) {
	c, err := TrainChooser(t.Context(), slices.Repeat([]Choice{{input("aab"), 2}, {input("bca"), 0}}, 10), Options{})
	data, _ := c.MarshalBinary()
	loaded := new(Chooser)
	if err = cmp.Or(err, loaded.UnmarshalBinary(data)); err != nil {
		t.Fatal(err)
	}
	if got := loaded.Choose(input("cbaa")); got != 1 {
		t.Errorf("chose %d", got)
	}
}
