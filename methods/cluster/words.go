package cluster

import (
	"cmp"
	"slices"

	"github.com/tenfold/tenfold/methods/sparse"
)

// Words clusters the columns relative to a clustering of the rows
// (Rosell and Velupillai, in Velupillai 2009, Paper II, Figure 3). Each column
// goes to the cluster whose centroid weighs it most, or the first of equals, and
// a cluster's columns are in order of falling weight. Where the algorithm
// clustered the columns itself, each stays in that cluster.
func (c Clustering) Words(centroids [][]sparse.Entry, columns int) [][]sparse.Entry {
	best, owner := make([]float32, columns), make([]int, columns)
	for cluster, centroid := range centroids {
		for _, e := range centroid {
			if e.Value > best[e.Column] && (c.Columns == nil || int(c.Columns[e.Column]) == cluster) {
				best[e.Column], owner[e.Column] = e.Value, cluster
			}
		}
	}
	words := make([][]sparse.Entry, len(centroids))
	for j, weight := range best {
		if weight > 0 {
			words[owner[j]] = append(words[owner[j]], sparse.Entry{Column: int32(j), Value: weight})
		}
	}
	for _, list := range words {
		slices.SortFunc(list, func(a, b sparse.Entry) int {
			if a.Value != b.Value {
				return cmp.Compare(b.Value, a.Value)
			}
			return int(a.Column - b.Column)
		})
	}
	return words
}
