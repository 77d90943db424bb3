package hierarchy

import (
	"cmp"
	"slices"
)

// A Code is a label given to a document, with the score of its classifier.
type Code struct {
	Label int32
	Score float32
}

// A Decision is the coding of one document.
type Decision struct {
	Codes []Code // by falling score
	// Consulted counts the classifiers that the decision needed.
	Consulted int
}

// Decode applies the rule of Zhang 2008, sections 4 and 5.1.1. From the root,
// follow every child that says yes. A path ends at a node none of whose
// children says yes. It gives that node's code, or nothing if the node is no code.
func (m *Model) Decode(p Path) Decision {
	type state struct {
		score     float32
		continues bool
	}
	entered := map[int32]state{0: {}}
	for _, s := range p.steps {
		parent, ok := entered[s.parent]
		if !ok || s.score <= 0 {
			continue
		}
		entered[s.parent] = state{parent.score, true}
		entered[s.node] = state{score: max(s.score, entered[s.node].score)}
	}
	var d Decision
	for n, s := range entered {
		d.Consulted += len(m.nodes[n].Children)
		if label := m.nodes[n].Label; label >= 0 && !s.continues {
			d.Codes = append(d.Codes, Code{label, s.score})
		}
	}
	d.Codes = ranked(d.Codes)
	return d
}

// ranked sorts codes by falling score, and keeps the best place of a label that has several.
func ranked(codes []Code) []Code {
	slices.SortFunc(codes, func(a, b Code) int { return cmp.Or(cmp.Compare(a.Label, b.Label), cmp.Compare(b.Score, a.Score)) })
	codes = slices.CompactFunc(codes, func(a, b Code) bool { return a.Label == b.Label })
	slices.SortStableFunc(codes, func(a, b Code) int { return cmp.Compare(b.Score, a.Score) })
	return codes
}
