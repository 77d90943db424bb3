package taxonomy

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func lineage(tree *Tree, labels []string, label int) string {
	g := tree.Graph(labels)
	var names []string
	for _, id := range g.Lineages(len(labels))[label] {
		names = append(names, g.Nodes[id].Name)
	}
	return strings.Join(names, "; ")
}

func TestLineages(t *testing.T) {
	edges, err := FromEdges([]Edge{
		{"786.2", "786"}, {"786.5", "786"}, {"786.50", "786.5"},
		{"Lung", ""}, {"Pneumonia", "lung"}, {"Pneumonia", "Infection"}, {"Pneumonia", "Infection"},
	})
	if err != nil {
		t.Fatal(err)
	}
	mesh := FromPlaces([]Place{
		{"Infections", "C01"}, {"Lungs", "C08"}, {"Pneumonia", "C01.5"}, {"Pneumonia", "C08.3"},
		{"Viral", "C01.5.1"}, {"Viral", "C08.3.1"}, {"Gap", "C08.9.9"}, {"Female", ""},
	})
	for _, c := range []struct {
		tree        *Tree
		label, want string
		known       bool
	}{
		{edges, "786.50", "786; 786.5; 786.50", true},
		{edges, "786.59", "786; 786.5; 786.59", false},
		{edges, " PNEUMONIA", "Infection; Lung; Pneumonia", true},
		{edges, "rash", "rash", false},
		{mesh, "viral", "C: illnesses; Infections; Lungs; Pneumonia; Viral", true},
		{mesh, "Gap", "C: illnesses; Lungs; Gap", true},
		{mesh, "Lungs of fish", "Lungs of fish", false},
		{mesh, "Female", "Female", false},
		{Paths(), "lung/other", "lung; lung/other", true},
		{Paths(), "/a//b", "/a; /a//b", true},
		{Flat(), "lung/other", "lung/other", true},
		{&Tree{}, "38.9", "38.9", true},
	} {
		got := lineage(c.tree, []string{c.tree.Canonical(c.label)}, 0)
		if known := c.tree.Known(c.label); got != c.want || known != c.known {
			t.Errorf("%q: got %q, known %v; want %q, %v", c.label, got, known, c.want, c.known)
		}
	}
	if got := mesh.Graph([]string{"Pneumonia"}).Places(1)[0]; len(got) != 2 {
		t.Errorf("Pneumonia is at %v, want two places", got)
	}
}

func TestBadEdges(t *testing.T) {
	for want, edges := range map[string][]Edge{
		"b -> c -> d -> b": {{"a", "b"}, {"b", "c"}, {"c", "d"}, {"d", "b"}},
		"a -> a":           {{"a", "a"}},
		"edge 2":           {{"a", ""}, {" ", "a"}},
	} {
		if _, err := FromEdges(edges); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestGraphGuarantees(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var edges []Edge
		var places []Place
		for child := 1; child < 10; child++ {
			for _, parent := range rapid.SliceOfN(rapid.IntRange(0, child-1), 0, 2).Draw(t, "parents") {
				edges = append(edges, Edge{fmt.Sprint(child), fmt.Sprint(parent)})
				places = append(places, Place{fmt.Sprint(child), "C" + strings.Repeat(".1", parent) + fmt.Sprint(child%2)})
			}
		}
		table, err := FromEdges(edges)
		if err != nil {
			t.Fatal(err)
		}
		tree := rapid.SampledFrom([]*Tree{ICD9(), ICD10(), Flat(), Paths(), table, FromPlaces(places)}).Draw(t, "tree")
		label := rapid.Map(rapid.StringMatching(`[eEVå]?[0-9]{1,4}[./-]?[0-9aX.]{0,3}`), tree.Canonical)
		labels := rapid.SliceOfNDistinct(label, 1, 8, rapid.ID).Draw(t, "labels")
		g := tree.Graph(labels)
		for i, at := range g.Places(len(labels)) {
			if len(at) == 0 || tree.Canonical(labels[i]) != labels[i] {
				t.Fatalf("%q has no place or is not canonical", labels[i])
			}
		}
		for i, n := range g.Nodes {
			for _, p := range n.Parents {
				if int(p) >= i || g.Nodes[p].Depth >= n.Depth || !slices.Contains(g.Nodes[p].Children, int32(i)) {
					t.Fatalf("node %d and its parent %d disagree", i, p)
				}
			}
		}
		rest := g.Nodes
		for _, n := range tree.Graph(labels[len(labels)/2:]).Nodes {
			i := slices.IndexFunc(rest, func(m Node) bool { return m.Name == n.Name && m.Depth == n.Depth })
			if i < 0 {
				t.Fatalf("%q moves when other labels are added", n.Name)
			}
			rest = rest[i+1:]
		}
		var back Graph
		data, _ := json.Marshal(g)
		if err := json.Unmarshal(data, &back); err != nil || !reflect.DeepEqual(g, &back) {
			t.Fatalf("JSON changes the graph: %v", err)
		}
	})
}

func BenchmarkFromPlaces(b *testing.B) {
	places := make([]Place, 57000)
	for i := range places {
		places[i] = Place{fmt.Sprint("Heading ", i/2), fmt.Sprintf("C%02d.%03d", i/1000, i%1000)}
	}
	for b.Loop() {
		FromPlaces(places)
	}
}
