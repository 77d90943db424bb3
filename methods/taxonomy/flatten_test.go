package taxonomy

import (
	"reflect"
	"testing"
)

func TestFlattenByHand(t *testing.T) {
	tree := FromPlaces([]Place{{"Tumours", "C04"}, {"Cysts", "C04.1"}, {"Polyps", "C04.2"}, {"Drugs", "D01"}, {"Salts", "D01.1"}, {"Bromide", "D01.1.1"}})
	got := tree.Flatten([][]string{{"Cysts", "Polyps", "Bromide"}, {"Tumours", "Salts", "Polyps"}, {"Female"}})
	c, d := branches["C"], branches["D"]
	want := map[string][]string{"general": {c, c, ""}, "specific": {d, c, ""}, "combined": {d, c, ""}, "term": {"Polyps", "Polyps", ""}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}
