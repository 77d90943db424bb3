package hierarchy

import (
	"slices"
	"strings"
	"testing"

	"github.com/tenfold/tenfold/methods/linear"
	"github.com/tenfold/tenfold/methods/sparse"
	"github.com/tenfold/tenfold/methods/taxonomy"
)

var codes = []string{"486", "786.05", "786.07", "786.2", "786.5", "786.59"}

// sample has three documents for each code, with the code's own column, and a
// column 6 for everything under 786.0.
func sample(t *testing.T) (*sparse.Matrix, [][]int32) {
	var rows [][]sparse.Entry
	var labels [][]int32
	for i := range 3 * int32(len(codes)) {
		row := []sparse.Entry{{Column: i / 3, Value: 1}}
		if strings.HasPrefix(codes[i/3], "786.0") {
			row = append(row, sparse.Entry{Column: 6, Value: 1})
		}
		rows, labels = append(rows, row), append(labels, []int32{i / 3})
	}
	x, err := sparse.New(rows, 7)
	if err != nil {
		t.Fatal(err)
	}
	return x, labels
}

func TestSubtreesCountAsInFigure2(t *testing.T) {
	_, labels := sample(t)
	graph := taxonomy.ICD9().Graph(codes)
	want := map[string]int{"786": 15, "786.0": 6, "786.2": 3, "786.5": 6, "786.59": 3}
	for n, rows := range Subtrees(graph, labels) {
		if size, ok := want[graph.Nodes[n].Name]; ok && size != len(rows) {
			t.Errorf("%s has %d rows, want %d", graph.Nodes[n].Name, len(rows), size)
		}
		delete(want, graph.Nodes[n].Name)
	}
	if len(want) > 0 {
		t.Errorf("missing nodes: %v", want)
	}
}

func TestTopDownFindsLeavesAndInnerCodes(t *testing.T) {
	x, labels := sample(t)
	m, err := Train(t.Context(), x, labels, taxonomy.ICD9().Graph(codes), Options{Linear: linear.Options{C: 10}})
	if err != nil {
		t.Fatal(err)
	}
	paths, err := m.Walk(t.Context(), x, Reach{})
	if err != nil {
		t.Fatal(err)
	}
	for i, p := range paths {
		if d := m.Decode(p, Rule{}); len(d.Codes) != 1 || d.Codes[0].Label != labels[i][0] {
			t.Errorf("row %d: %+v, want %s", i, d, codes[labels[i][0]])
		}
	}
	// Two chapters, then the only section and the only code below the first.
	if got := m.Decode(paths[0], Rule{}).Consulted; got != 4 {
		t.Errorf("486 consulted %d classifiers, want 4", got)
	}
}

// scored builds a path from the scores of named nodes.
func scored(m *Model, scores map[string]float32) (p Path) {
	for parent, node := range m.nodes {
		for _, child := range node.Children {
			if score, ok := scores[m.nodes[child].Name]; ok {
				p.steps = append(p.steps, step{parent: int32(parent), node: child, score: score})
			}
		}
	}
	return p
}

func TestZhangsRule(t *testing.T) {
	labels := []string{"a/x", "a/y", "b", "b/z"}
	m := &Model{nodes: taxonomy.Paths().Graph(labels).Nodes}
	for name, c := range map[string]struct {
		scores map[string]float32
		want   []string
	}{
		"every positive path is followed":    {map[string]float32{"a": 1, "a/x": 3, "a/y": 2, "b": 1, "b/z": 1}, []string{"a/x", "a/y", "b/z"}},
		"a path ending on no code is lost":   {map[string]float32{"a": 1, "a/x": -1, "a/y": -1}, nil},
		"an inner code may end a path":       {map[string]float32{"b": 1, "b/z": -1}, []string{"b"}},
		"a parent's no blocks a child's yes": {map[string]float32{"a": -0.1, "a/x": 5}, nil},
	} {
		var got []string
		for _, code := range m.Decode(scored(m, c.scores), Rule{}).Codes {
			got = append(got, labels[code.Label])
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestThresholdsAtLeastOneAndBlockers(t *testing.T) {
	m := &Model{nodes: taxonomy.Paths().Graph([]string{"a/x", "a/y"}).Nodes}
	p := scored(m, map[string]float32{"a": -0.1, "a/x": -0.3, "a/y": 2})
	for _, r := range []Rule{{Threshold: -0.2}, {ByNode: map[string]float32{"a": -0.2}}, {AtLeast: 1}} {
		if d := m.Decode(p, r); len(d.Codes) != 1 || d.Codes[0].Label != 1 {
			t.Errorf("%+v gave %+v, want a/y", r, d)
		}
	}
	if strict, lenient := m.Index().Blockers(p, Rule{})(0), m.Index().Blockers(p, Rule{Threshold: -0.2})(0); strict != "a" || lenient != "a/x" {
		t.Errorf("blocked by %q and %q, want a and a/x", strict, lenient)
	}
}

func TestRecoveryWithEndlessSlackIsFlat(t *testing.T) {
	x, labels := sample(t)
	flat, _ := Train(t.Context(), x, labels, taxonomy.Flat().Graph(codes), Options{})
	tree, _ := Train(t.Context(), x, labels, taxonomy.ICD9().Graph(codes), Options{})
	direct, _ := flat.Walk(t.Context(), x, Reach{})
	filtered, err := flat.WalkAfter(t.Context(), tree, 100, x, Reach{})
	if err != nil {
		t.Fatal(err)
	}
	for i := range direct {
		if a, b := flat.Decode(direct[i], Rule{}), flat.Decode(filtered[i], Rule{}); !slices.Equal(a.Codes, b.Codes) || b.Consulted != len(tree.nodes)-1+len(codes) {
			t.Errorf("row %d: %+v and %+v", i, a, b)
		}
	}
}
