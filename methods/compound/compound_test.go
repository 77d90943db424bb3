package compound

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var small = New(Options{Never: []string{"Sjukhus"}, Counts: map[string]int{
	"natt": 9, "tåg": 9, "skola": 9, "bok": 9, "arbete": 9, "marknad": 9, "politik": 9, "arbetsmarknad": 30,
	"kvinna": 9, "klinik": 9, "sjuk": 9, "hus": 9, "chef": 9, "reger": 5, "ingen": 99,
}})

func TestSplitsFromCountsAlone(t *testing.T) {
	for word, want := range map[string]string{
		"nattåg": "natt tåg", "skolbok": "skol bok", "kvinnokliniken": "kvinn kliniken", "arbetsmarknadspolitik": "arbet marknad politik",
		"sjukhuset": "sjukhuset", "regeringen": "regeringen", "bok": "bok",
	} {
		if got := strings.Join(small.Split(word), " "); got != want {
			t.Errorf("%s: %s, want %s", word, got, want)
		}
	}
}

func TestPartsStandWhereTheirBoundariesSay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.StringMatching(`(natt?|tåg|skola?|bok|arbets|marknad|s|å|\PC){0,9}`).Draw(t, "word")
		parts := small.Split(word)
		for i, at := range append([]int{0}, small.Boundaries(word)...) {
			if !strings.HasPrefix(word[at:], strings.TrimPrefix(parts[i], "-")) && !strings.HasPrefix(word[at:], parts[i]) {
				t.Fatalf("%q: part %q is not at %d", word, parts[i], at)
			}
		}
	})
}
