package cluster

import (
	"cmp"
	"context"
	"slices"

	"github.com/tenfold/tenfold/internal/parallel"
)

// A Theme is a cluster that recurs among several clusterings of the same rows.
type Theme struct {
	// Clustering and Cluster name its most typical occurrence.
	Clustering, Cluster int
	// Found counts the clusterings that have it, its own included.
	Found int
}

// Recurring matches clusters across clusterings. Two match if they share more
// than half of their union, so a cluster has at most one match in a clustering.
// The cluster with the highest summed overlap with its matches stands for them,
// then the highest among the rest, and so on. Fragments and mixtures are left out:
// themes that mostly lie in, or hold most of, one found three times as often.
func Recurring(ctx context.Context, clusterings []Clustering) ([]Theme, error) {
	type candidate struct {
		Theme
		overlap float64
		matches [][2]int
	}
	found := make([][]candidate, len(clusterings))
	err := parallel.For(ctx, len(clusterings), func(a int) error {
		members := clusterings[a].Members()
		found[a] = make([]candidate, len(members))
		for b, other := range clusterings {
			for c, rows := range members {
				if match, shared := majority(rows, other.Of); match != None {
					if jaccard := float64(shared) / float64(len(rows)+other.Sizes[match]-shared); jaccard > 0.5 {
						at := &found[a][c]
						at.Theme, at.overlap, at.matches = Theme{a, c, at.Found + 1}, at.overlap+jaccard, append(at.matches, [2]int{b, int(match)})
					}
				}
			}
		}
		return nil
	})
	ranked := slices.Concat(found...)
	slices.SortStableFunc(ranked, func(a, b candidate) int { return cmp.Compare(b.overlap, a.overlap) })
	var themes []Theme
	taken := map[[2]int]bool{}
	for _, c := range ranked {
		if !taken[[2]int{c.Clustering, c.Cluster}] {
			themes = append(themes, c.Theme)
			for _, match := range c.matches {
				taken[match] = true
			}
		}
	}
	return withoutFragments(themes, clusterings), err
}

func withoutFragments(themes []Theme, clusterings []Clustering) (kept []Theme) {
	for _, t := range themes {
		rows := clusterings[t.Clustering].Members()[t.Cluster]
		if !slices.ContainsFunc(kept, func(other Theme) bool {
			in, shared := clusterings[other.Clustering], 0
			for k := 0; k < len(rows) && other.Found >= 3*t.Found; k++ {
				if int(in.Of[rows[k]]) == other.Cluster {
					shared++
				}
			}
			return 2*shared > min(len(rows), in.Sizes[other.Cluster])
		}) {
			kept = append(kept, t)
		}
	}
	return kept
}

// majority returns the cluster that holds most of the rows, if one does, and how
// many it holds. It is Boyer and Moore's vote.
func majority(rows, of []int32) (cluster int32, shared int) {
	lead := 0
	for _, i := range rows {
		if lead == 0 {
			cluster = of[i]
		}
		if lead--; of[i] == cluster {
			lead += 2
		}
	}
	for _, i := range rows {
		if of[i] == cluster {
			shared++
		}
	}
	return cluster, shared
}
