package hierarchy

import (
	"math"
	"slices"
)

// asked returns how many classifiers entering a node consults.
func (m *Model) asked(p Path, node int32) int {
	if p.filtered > 0 {
		return 0 // already counted
	}
	return len(m.nodes[node].Children)
}

// Ranking returns every code on a path, best first. A code's score is the
// lowest on the way down to it.
func (m *Model) Ranking(p Path) []Code {
	weakest := map[int32]float32{0: math.MaxFloat32}
	var codes []Code
	for _, s := range p.steps {
		score := min(s.score, weakest[s.parent])
		if old, again := weakest[s.node]; !again || score > old {
			weakest[s.node] = score
		}
		if label := m.nodes[s.node].Label; label >= 0 {
			codes = append(codes, Code{label, score})
		}
	}
	return ranked(codes)
}

// fillUp adds the best remaining codes, and counts the classifiers that it took to find them.
func (m *Model) fillUp(d *Decision, p Path, r Rule, entered func(node int32) bool) {
	// An inner code is passed over if the child below it says yes, as in the rule itself.
	passed := map[int32]bool{}
	for _, s := range p.steps {
		if label := m.nodes[s.parent].Label; label >= 0 && r.says(m.nodes[s.node].Name, s.score) {
			passed[label] = true
		}
		if s.best && !entered(s.node) {
			d.Consulted += m.asked(p, s.node)
		}
	}
	for _, code := range m.Ranking(p) {
		given := slices.ContainsFunc(d.Codes, func(c Code) bool { return c.Label == code.Label })
		if len(d.Codes) < r.AtLeast && !given && !passed[code.Label] {
			d.Codes = append(d.Codes, code)
		}
	}
}

// Scores calls visit with the name and score of each node on a path.
func (m *Model) Scores(p Path, visit func(node string, score float32)) {
	for _, s := range p.steps {
		visit(m.nodes[s.node].Name, s.score)
	}
}
