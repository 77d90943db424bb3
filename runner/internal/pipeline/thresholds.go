package pipeline

import (
	"slices"

	"github.com/tenfold/tenfold/methods/hierarchy"
)

// priorPositives is how many held-out positives a node needs before its own
// threshold counts as much as the global one.
const priorPositives = 20

// tuneThresholds chooses the global threshold with the best score, and then, if
// asked, each node's own. That is Zhang's (2008) stated future work.
func (t trial) tuneThresholds(a Algorithm) hierarchy.Rule {
	best, most := a.rule(), -1.0
	for _, threshold := range a.thresholds() {
		rule := best
		rule.Threshold = threshold
		if score := t.score(rule); score > most {
			best, most = rule, score
		}
	}
	if a.TuneThresholds == "node" {
		best.ByNode = t.byNode(a, best.Threshold, most)
	}
	return best
}

// byNode moves each node's threshold towards the one that would add most to the
// overall F1, by as much as its positives can be trusted. At an overall F1 of f,
// a true yes adds in proportion to 2 − f, and a false one takes away f.
func (t trial) byNode(a Algorithm, global float32, f float64) map[string]float32 {
	type tally struct {
		gains     []float64
		positives float32
	}
	grid, tallies, above := append([]float32{global}, a.thresholds()...), map[string]*tally{}, t.ancestry(a)
	for k, fold := range t.folds {
		for i, p := range t.paths[k] {
			t.coders[k].Model.Scores(p, func(node string, score float32) {
				if tallies[node] == nil {
					tallies[node] = &tally{gains: make([]float64, len(grid))}
				}
				gain := -f
				if slices.ContainsFunc(fold.gold[i], func(label int32) bool { return slices.Contains(above[label], node) }) {
					gain = 2 - f
					tallies[node].positives++
				}
				for g, threshold := range grid {
					if score > threshold {
						tallies[node].gains[g] += gain
					}
				}
			})
		}
	}
	thresholds := map[string]float32{}
	for node, n := range tallies {
		if own := grid[slices.Index(n.gains, slices.Max(n.gains))]; own != global && n.positives > 0 {
			thresholds[node] = global + float32((own-global)*n.positives/(n.positives+priorPositives))
		}
	}
	return thresholds
}

// ancestry returns, for each label, the names of the nodes that should say yes to it.
func (t trial) ancestry(a Algorithm) [][]string {
	names := make([][]string, len(t.Labels.Names))
	if !a.TopDown() {
		for label := range names {
			names[label] = t.Labels.Names[label : label+1]
		}
		return names
	}
	graph := t.Labels.Tree.Graph(t.Labels.Names)
	for label, lineage := range graph.Lineages(len(names)) {
		for _, n := range lineage {
			names[label] = append(names[label], graph.Nodes[n].Name)
		}
	}
	return names
}
