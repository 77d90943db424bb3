package taxonomy

import (
	"cmp"
	"maps"
	"slices"
)

// Flatten gives each document one category in each of the four ways of
// Velupillai 2009, Paper I, section 2, under these names:
//
//	general   the top-level node under which most of its labels have a place
//	specific  the top-level node above its deepest label
//	combined  that above a broad label if it has one, and otherwise as specific
//	term      its label that is most frequent in the corpus
//
// Indexers never assign MeSH's top letters themselves, so a broad label is one
// at most two levels down, such as C04. Ties go to the first name in byte order.
// A label on more than three quarters of the documents, as Humans is in PubMed,
// would be everyone's deepest and most frequent, so specific and term ignore it.
// Unknown labels are ignored, and a document without a known one gets "".
func (t *Tree) Flatten(labels [][]string) map[string][]string {
	frequency := map[string]int{}
	for _, set := range labels {
		for _, label := range set {
			frequency[label]++
		}
	}
	known := slices.DeleteFunc(slices.Sorted(maps.Keys(frequency)), func(label string) bool { return !t.Known(label) })
	type place struct {
		top   string
		depth int
	}
	nodes, places := t.Graph(known).Nodes, map[string][]place{}
	for _, node := range nodes {
		if node.Label < 0 {
			continue
		}
		top := node
		for top.Parents[0] != 0 {
			top = nodes[top.Parents[0]]
		}
		places[known[node.Label]] = append(places[known[node.Label]], place{top.Name, node.Depth})
	}
	flat := map[string][]string{}
	for _, set := range labels {
		votes, depths, broad, terms := map[string]int{}, map[string]int{}, map[string]int{}, map[string]int{}
		for _, label := range set {
			voted := map[string]bool{}
			for _, p := range places[label] {
				if !voted[p.top] {
					votes[p.top]++
				}
				if p.depth <= 2 {
					broad[p.top]++
				}
				if voted[p.top] = true; 4*frequency[label] <= 3*len(labels) {
					depths[p.top], terms[label] = max(depths[p.top], p.depth), frequency[label]
				}
			}
		}
		for name, category := range map[string]string{
			"general": highest(votes), "specific": highest(depths), "combined": cmp.Or(highest(broad), highest(depths)), "term": highest(terms),
		} {
			flat[name] = append(flat[name], category)
		}
	}
	return flat
}

func highest(scores map[string]int) (best string) {
	for name, score := range scores {
		if best == "" || score > scores[best] || score == scores[best] && name < best {
			best = name
		}
	}
	return best
}
