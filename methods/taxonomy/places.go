package taxonomy

import "strings"

// A Place puts a heading at a dotted tree number, such as C08.381.677.
type Place struct{ Name, Number string }

// FromPlaces returns a taxonomy in the manner of MeSH, with a node for each
// place. Its parent is the nearest listed number that it extends, or else a
// node for its first letter. Places without a name or a number are left out.
func FromPlaces(places []Place) *Tree {
	t := &numbered{
		sites:     make(map[string][]site, len(places)/2),
		names:     make(map[string]string, len(places)),
		spellings: make(spellings, len(places)/2),
	}
	for _, p := range places {
		s := site{strings.TrimSpace(p.Name), strings.ToUpper(strings.TrimSpace(p.Number))}
		if s.name == "" || s.number == "" {
			continue
		}
		if old, ok := t.names[s.number]; !ok || s.name < old {
			t.names[s.number] = s.name
		}
		sites := t.sites[s.name]
		if sites == nil {
			t.spellings.add(s.name)
		}
		t.sites[s.name] = append(sites, s)
	}
	return &Tree{t}
}

type numbered struct {
	sites     map[string][]site // by heading
	names     map[string]string // by number
	spellings spellings
}

// branches names the top letters of MeSH. Each name starts with its letter so
// that it cannot be taken for a heading, such as Anatomy.
var branches = map[string]string{
	"A": "A: parts of the body",
	"B": "B: living things",
	"C": "C: illnesses",
	"D": "D: substances and medicines",
	"E": "E: procedures and devices",
	"F": "F: mind and behaviour",
	"G": "G: natural processes",
	"H": "H: sciences and professions",
	"I": "I: society and education",
	"J": "J: industry and food",
	"K": "K: arts and letters",
	"L": "L: information",
	"M": "M: groups of people",
	"N": "N: health services",
	"V": "V: kinds of publication",
	"Z": "Z: places",
}

func (t *numbered) known(label string) bool { return t.sites[label] != nil }

func (t *numbered) canonical(label string) string {
	if t.known(label) {
		return label
	}
	return t.spellings.of(label)
}

func (t *numbered) places(label string) []site {
	if t.known(label) {
		return t.sites[label]
	}
	return []site{{name: label}}
}

func (t *numbered) parents(s site) []site {
	for end := len(s.number) - 1; end > 0; end-- {
		if s.number[end] != '.' && end > 1 {
			continue
		}
		if name, ok := t.names[s.number[:end]]; ok && (s.number[end] == '.' || isLetter(s.number[0])) {
			return []site{{name, s.number[:end]}}
		}
	}
	if len(s.number) < 2 || !isLetter(s.number[0]) {
		return underRoot
	}
	letter := s.number[:1]
	if name, ok := branches[letter]; ok {
		return []site{{name: name}}
	}
	return []site{{name: letter + ": other"}}
}
