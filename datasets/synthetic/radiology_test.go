package synthetic

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestDefaultSample(t *testing.T) {
	c, err := Radiology(Options{})
	if err != nil {
		t.Fatal(err)
	}
	codes, patients := map[string]int{}, map[string]int{}
	var all []byte
	for _, d := range c.Documents {
		all = fmt.Appendln(all, d.ID, d.Text, d.Labels, d.Fields["patient"])
		patients[d.Fields["patient"]]++
		for _, code := range d.Labels {
			codes[code]++
		}
	}
	if len(c.Documents) != 1200 || len(codes) < 38 || len(patients) > 1000 || codes["786.2"] < 150 {
		t.Errorf("%d reports, %d patients, codes %v", len(c.Documents), len(patients), codes)
	}
	if codes["599.7"] == 0 || codes["599.71"] == 0 {
		t.Error("an inner node and its child should both be codes")
	}
	if got := fmt.Sprintf("%.8x", sha256.Sum256(all)); got != "ad3ad6494136d8d6" {
		t.Errorf("the sample's bytes changed: %s", got)
	}
}

func TestEveryReportHasSectionsAndDistinctCodes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, err := Radiology(Options{Seed: rapid.Uint64().Draw(t, "seed"), Documents: 50})
		if err != nil || len(c.Documents) != 50 {
			t.Fatalf("wrong size, or %v", err)
		}
		for _, d := range c.Documents {
			distinct := slices.Compact(slices.Sorted(slices.Values(d.Labels)))
			if d.Fields["history"] == "" || d.Fields["impression"] == "" || len(distinct) == 0 || len(distinct) != len(d.Labels) {
				t.Fatalf("bad report %+v", d)
			}
		}
	})
}
