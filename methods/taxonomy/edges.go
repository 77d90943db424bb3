package taxonomy

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tenfold/tenfold/methods/text"
)

// An Edge puts Child directly under Parent.
type Edge struct{ Child, Parent string }

// FromEdges returns the taxonomy with the given edges. A child may have several
// parents. A child with an empty parent, and a parent that is nobody's child,
// hang under the root. Names are trimmed, and a parent takes the spelling of a
// child that it matches only when case is ignored. A cycle is an error.
func FromEdges(edges []Edge) (*Tree, error) {
	t := &table{above: map[string][]site{}, spellings: spellings{}}
	for i, e := range edges {
		child := strings.TrimSpace(e.Child)
		if child == "" {
			if strings.TrimSpace(e.Parent) == "" {
				continue
			}
			return nil, fmt.Errorf("edge %d of the taxonomy has the parent %q but no child", i+1, e.Parent)
		}
		t.above[child] = nil
		t.spellings.add(child)
	}
	for _, e := range edges {
		child := strings.TrimSpace(e.Child)
		if child == "" {
			continue
		}
		parent := site{name: t.canonical(strings.TrimSpace(e.Parent))}
		if parent.name != "" && !t.known(parent.name) {
			t.above[parent.name] = underRoot
			t.spellings.add(parent.name)
		}
		if !slices.Contains(t.above[child], parent) {
			t.above[child] = append(t.above[child], parent)
		}
	}
	if cycle := t.cycle(); cycle != nil {
		return nil, fmt.Errorf("the taxonomy has a cycle (child -> parent): %s", strings.Join(cycle, " -> "))
	}
	return &Tree{t}, nil
}

type table struct {
	flat
	above     map[string][]site
	spellings spellings
}

func (t *table) known(label string) bool {
	_, ok := t.above[label]
	return ok
}

func (t *table) canonical(label string) string {
	if t.known(label) {
		return label
	}
	return t.spellings.of(label)
}

func (t *table) parents(s site) []site {
	if parents, ok := t.above[s.name]; ok {
		return parents
	}
	parent := ""
	for end := range s.name {
		if prefix := t.canonical(s.name[:end]); t.known(prefix) {
			parent = prefix
		}
	}
	return []site{{name: parent}}
}

// cycle returns a path that ends where it starts, or nil if there is none.
func (t *table) cycle() []string {
	const open, closed = 1, 2
	state := make(map[string]int, len(t.above))
	var path []string
	var climb func(string) []string
	climb = func(name string) []string {
		switch state[name] {
		case closed:
			return nil
		case open:
			return append(path[slices.Index(path, name):], name)
		}
		state[name], path = open, append(path, name)
		for _, p := range t.above[name] {
			if cycle := climb(p.name); cycle != nil {
				return cycle
			}
		}
		state[name], path = closed, path[:len(path)-1]
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(t.above)) {
		if cycle := climb(name); cycle != nil {
			return cycle
		}
	}
	return nil
}

// spellings maps folded names to a tree's own. Of names that differ only in
// case it keeps the least, so that the order of the rows does not matter.
type spellings map[string]string

func (s spellings) add(name string) {
	key := text.Fold(name)
	if old, ok := s[key]; !ok || name < old {
		s[key] = name
	}
}

func (s spellings) of(label string) string {
	if name, ok := s[text.Fold(label)]; ok {
		return name
	}
	return label
}
