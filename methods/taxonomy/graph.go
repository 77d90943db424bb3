package taxonomy

import (
	"cmp"
	"slices"
)

// A Graph is the part of a taxonomy above some labels. Node 0 is the root, and
// parents come before their children. It is plain data, and can be saved as JSON.
type Graph struct{ Nodes []Node }

// A Node is one place in a Graph. A heading that sits at several places has
// several nodes with the same Name and Label.
type Node struct {
	Name              string  // empty for the root
	Label             int32   // index in the labels, or -1
	Parents, Children []int32 // ascending
	Depth             int     // edges on the longest path from the root
}

// Graph returns the nodes of the given distinct, canonical labels and all their
// ancestors. An unknown label hangs under its longest known prefix in an ICD
// tree or a tree of edges, and otherwise under the root. An empty label gets no
// node.
//
// Nodes are sorted by depth, name and tree number, so the order of any two does
// not depend on which other labels were asked for.
func (t *Tree) Graph(labels []string) *Graph {
	s := t.scheme()
	type entry struct {
		site
		parents []*entry
		depth   int
		id      int32
	}
	order := []*entry{{}}
	seen := map[site]*entry{{}: order[0]}
	var visit func(site) *entry
	visit = func(at site) *entry {
		if e := seen[at]; e != nil {
			return e
		}
		e := &entry{site: at}
		for _, p := range s.parents(at) {
			parent := visit(p)
			e.parents = append(e.parents, parent)
			e.depth = max(e.depth, parent.depth+1)
		}
		seen[at], order = e, append(order, e)
		return e
	}
	index := make(map[string]int32, len(labels))
	for i, label := range labels {
		if _, repeated := index[label]; repeated || label == "" {
			continue
		}
		index[label] = int32(i)
		for _, at := range s.places(label) {
			visit(at)
		}
	}
	slices.SortFunc(order, func(a, b *entry) int {
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.name, b.name), cmp.Compare(a.number, b.number))
	})

	nodes := make([]Node, len(order))
	for i, e := range order {
		e.id = int32(i)
		n := Node{Name: e.name, Label: -1, Depth: e.depth}
		if label, ok := index[e.name]; ok {
			n.Label = label
		}
		for _, p := range e.parents {
			n.Parents = append(n.Parents, p.id)
			nodes[p.id].Children = append(nodes[p.id].Children, e.id)
		}
		slices.Sort(n.Parents)
		nodes[i] = n
	}
	return &Graph{Nodes: nodes}
}

// Places returns the nodes of each of the first labels labels, ascending.
func (g *Graph) Places(labels int) [][]int32 {
	places := make([][]int32, labels)
	for i, n := range g.Nodes {
		if n.Label >= 0 && int(n.Label) < labels {
			places[n.Label] = append(places[n.Label], int32(i))
		}
	}
	return places
}

// Lineages returns, for each label, the sorted ids of the distinct names of the
// label and all its ancestors but the root: the sets that hierarchical F1
// compares. The id of a name is the index of the first node that bears it.
func (g *Graph) Lineages(labels int) [][]int32 {
	first := make(map[string]int32, len(g.Nodes))
	for i, n := range slices.Backward(g.Nodes) {
		first[n.Name] = int32(i)
	}
	lineages := make([][]int32, labels)
	visitedBy := make([]int, len(g.Nodes))
	for label, stack := range g.Places(labels) {
		var ids []int32
		for len(stack) > 0 {
			n := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if n == 0 || visitedBy[n] == label+1 {
				continue
			}
			visitedBy[n] = label + 1
			ids = append(ids, first[g.Nodes[n].Name])
			stack = append(stack, g.Nodes[n].Parents...)
		}
		slices.Sort(ids)
		lineages[label] = slices.Compact(ids)
	}
	return lineages
}
