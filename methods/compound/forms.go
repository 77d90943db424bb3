package compound

import (
	"math"
	"regexp"
	"strings"
	"unicode/utf8"
)

func set(words string) map[string]bool {
	is := map[string]bool{}
	for _, word := range strings.Fields(words) {
		is[word] = true
	}
	return is
}

var (
	inflections = strings.Fields("s n t r a e en et er ar or na ns ts ens ets rna erna arna orna ernas arnas ornas")
	// prefixes never stand alone, though a word list may hold them.
	prefixes = set("anti kon kom pro pre sub trans inter dis per res van miss und ter")
	// particles are function words that may begin a compound, and contentWords are
	// on the stop list but also nouns.
	particles    = set("efter under över mellan bakom fram före ned ner upp mot med till från åter egen själv tillbaka bort inom utom genom för icke")
	contentWords = set("man vara fast tog såg vår")
	// derivation matches suffixes that look like words.
	derivation = regexp.MustCompile(`^(n?(er)?ing|[a-z]?ering|[ar]?tion|ition|[a-z]?are|ande|ende|else|het|lig|isk|ism|ist|itet|ent|ant|ens|ans|era|ade|at|ell|iv|ör|inna|ska|nde|ern|arn|orn|ern|ter|ten|tet|ren|nen|ner|der|den|ser|sen|ken|ker|gen|ger|len|ler|ans)(s|n|t|a|e|r|de|en|et|er|ar|or|na|ns|ts|ens|ets|rna|erna|arna|orna)?$`)
	// nouns that the pattern would take for suffixes
	notDerivations = set("fare bare hare ring ringen ringar sena tent ant dans lera sken katt kant skant")
)

// doubled lists the consonants of which three in a row are written as two.
const doubled = "bdfglmnprst"

// suffixes holds the productive suffixes, in their inflections.
var suffixes = set("het heten heter heterna hetens lig ligt liga ism ismen ist isten ister isterna era erar erade erat isera iserar iserade iserat")

func isSuffix(ending string, modifier bool) bool {
	return suffixes[ending] || modifier && ending == "hets"
}

// linked holds the endings after which a compound nearly always takes an s.
var linked = strings.Fields("ing het tion skap dom tet nad stad")

// linkEvidence tells bostads|ort from bostad|sort.
func linkEvidence(modifier string) float64 {
	for _, ending := range linked {
		if len(modifier) > len(ending)+1 && strings.HasSuffix(modifier, ending) {
			return -2.5
		}
	}
	return 0
}

// isEnding reports whether a cut would take off a suffix, or fall inside -ering.
func isEnding(whole string, at int, modifier bool) bool {
	word := whole[at:]
	if strings.HasPrefix(whole[at-1:], "ering") {
		return true
	}
	return len(word) <= 12 && !notDerivations[word] && derivation.MatchString(word) || modifier && strings.HasSuffix(word, "ings") && len(word) <= 6
}

// frequency returns a log frequency. A short word seen once is more often a slip than a word.
func (s *Splitter) frequency(word string) float64 {
	own, listed := s.Counts[word], s.Words[word]
	if listed > 0 {
		listed = max(listed, listedFrequency)
	} else if own < 2 && len(word) < 5 {
		return unknown
	}
	return math.Log(float64(own)*s.scale + float64(listed))
}

// asHead scores a word, or failing that the word that it inflects.
func (s *Splitter) asHead(word string) float64 {
	score := s.frequency(word)
	if score != unknown {
		return score
	}
	for _, ending := range inflections {
		if base, ok := strings.CutSuffix(word, ending); ok && utf8.RuneCountInString(base) >= shortestPart {
			score = max(score, s.frequency(base)-2)
		}
	}
	if base, ok := strings.CutSuffix(word, "ig"); ok && len(base) > shortestPart { // as in två|språkig
		score = max(score, s.frequency(base)-3)
	}
	return score
}

// asModifier scores a word as the first part of a compound, and returns it
// without its linking letter.
func (s *Splitter) asModifier(word string) (spelled string, score float64) {
	spelled, score = word, unknown
	try := func(base, ending string, cost float64) {
		if utf8.RuneCountInString(base) >= shortestPart && (!s.closed[base+ending] || base+ending == word) {
			if f := s.frequency(base+ending) - cost; f > score {
				spelled, score = base, f
			}
		}
	}
	try(word, "", 0)
	try(word, "a", 0.5) // skola, skol|bok
	try(word, "e", 1)   // pojke, pojk|rum
	switch base := word[:len(word)-1]; word[len(word)-1] {
	case 's':
		try(base, "", 0.3)
		try(base, "e", 0.5) // arbete, arbets|tid
		try(base, "en", 1)
	case 'o', 'u', 'e':
		try(base, "a", 1.5) // kvinna, kvinno|klinik
		try(base, "", 3)    // familj, familje|far
	case 'a':
		try(base, "", 3)
	}
	return spelled, score
}

// protected reports whether the user listed the word, or one that it inflects.
func (s *Splitter) protected(word, spelled string) bool {
	if len(s.never) == 0 {
		return false
	}
	for _, ending := range inflections {
		if s.never[strings.TrimSuffix(word, ending)] {
			return true
		}
	}
	return s.never[word] || s.never[spelled]
}
