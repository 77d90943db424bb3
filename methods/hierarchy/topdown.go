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

// A Rule says when a classifier's score is a yes. The zero value is the paper's.
type Rule struct {
	// Threshold is the score above which a node says yes, unless ByNode has the node's name.
	Threshold float32
	ByNode    map[string]float32
	// AtLeast gives a document that would have fewer codes the best of those
	// that Walk kept because of Reach.Best.
	AtLeast int
}

func (r Rule) says(node string, score float32) bool {
	if own, ok := r.ByNode[node]; ok {
		return score > own
	}
	return score > r.Threshold
}

// Decode applies the rule of Zhang 2008, sections 4 and 5.1.1. From the root,
// follow every child that says yes. A path ends at a node none of whose
// children says yes. It gives that node's code, or nothing if the node is no code.
func (m *Model) Decode(p Path, r Rule) Decision {
	type state struct {
		score     float32
		continues bool
	}
	entered := map[int32]state{0: {}}
	for _, s := range p.steps {
		parent, ok := entered[s.parent]
		if !ok || !r.says(m.nodes[s.node].Name, s.score) {
			continue
		}
		entered[s.parent] = state{parent.score, true}
		if old, again := entered[s.node]; !again || s.score > old.score {
			entered[s.node] = state{score: s.score}
		}
	}
	d := Decision{Consulted: p.filtered}
	for n, s := range entered {
		d.Consulted += m.asked(p, n)
		if label := m.nodes[n].Label; label >= 0 && !s.continues {
			d.Codes = append(d.Codes, Code{label, s.score})
		}
	}
	if d.Codes = ranked(d.Codes); len(d.Codes) < r.AtLeast {
		m.fillUp(&d, p, r, func(n int32) bool { _, was := entered[n]; return was })
	}
	return d
}

// ranked sorts codes by falling score, and keeps the best place of a label that has several.
func ranked(codes []Code) []Code {
	slices.SortFunc(codes, func(a, b Code) int { return cmp.Or(cmp.Compare(a.Label, b.Label), cmp.Compare(b.Score, a.Score)) })
	codes = slices.CompactFunc(codes, func(a, b Code) bool { return a.Label == b.Label })
	slices.SortStableFunc(codes, func(a, b Code) int { return cmp.Compare(b.Score, a.Score) })
	return codes
}
