package metrics

import "slices"

// Expand replaces each label set by the union of its labels' lineages, where
// lineages[l] holds the node of label l and its ancestors, in any order.
//
// [Micro] on expanded gold and predicted sets gives the hierarchical precision,
// recall and F1 of Kiritchenko et al. (2005). Lineages should leave out a root
// that all labels share, which would reward any prediction.
func Expand(sets, lineages [][]int32) [][]int32 {
	expanded := make([][]int32, len(sets))
	var nodes []int32
	for i, set := range sets {
		nodes = nodes[:0]
		for _, label := range set {
			nodes = append(nodes, lineages[label]...)
		}
		slices.Sort(nodes)
		expanded[i] = slices.Clone(slices.Compact(nodes))
	}
	return expanded
}
