package classify

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/tenfold/tenfold/internal/parallel"
	"github.com/tenfold/tenfold/methods/hierarchy"
	"github.com/tenfold/tenfold/methods/text"
	"github.com/tenfold/tenfold/runner/internal/table"
	"github.com/tenfold/tenfold/runner/internal/task"
)

func (st *study) size() string {
	return fmt.Sprintf("%s, %s.", table.Several(len(st.data.Documents), "document"), table.Several(len(st.labels.Names), "label"))
}

// frequencies returns how many documents have each label.
func (st *study) frequencies() []int {
	counts := make([]int, len(st.labels.Names))
	for _, set := range st.labels.Sets {
		for _, label := range set {
			counts[label]++
		}
	}
	return counts
}

// A band is a slice of Zhang's Figure 1.
type band struct {
	name             string
	most             int
	codes, instances int
}

func (st *study) bands() (bands []band, instances int) {
	bands = []band{{name: "under 10", most: 9}, {name: "10 to 100", most: 100}, {name: "over 100", most: len(st.labels.Sets)}}
	for _, n := range st.frequencies() {
		b := &bands[slices.IndexFunc(bands, func(b band) bool { return n <= b.most })]
		b.codes, b.instances, instances = b.codes+1, b.instances+n, instances+n
	}
	return bands, instances
}

// describeCorpus adds Zhang's Table 1, and the data of Figures 1 and 2.
func (st *study) describeCorpus(ctx context.Context, report *task.Report) error {
	tokens, err := st.tokens(ctx)
	bands, instances := st.bands()
	t := table.Table{Title: "The corpus, as in Zhang 2008, Table 1 and Figure 1", Header: []string{"", "count", "share of code instances"}, Labels: 1, Rows: [][]string{
		{"documents", table.Count(len(st.data.Documents)), ""},
		{"tokens", table.Count(tokens), ""},
		{"codes", table.Count(len(st.labels.Names)), ""},
		{"code instances", table.Count(instances), ""},
	}}
	var rows [][]string
	for _, b := range bands {
		share := float64(b.instances) / float64(instances)
		t.Rows = append(t.Rows, []string{"codes in " + b.name + " documents", table.Count(b.codes), table.Percent(share, 1)})
		rows = append(rows, []string{b.name, strconv.Itoa(b.codes), strconv.Itoa(b.instances), table.Number(share)})
	}
	report.Tables = append(report.Tables, t)
	report.Files = append(report.Files, task.CSV("bands.csv", []string{"band", "codes", "instances", "share"}, slices.Values(rows)))
	if st.labels.Tree != nil {
		report.Files = append(report.Files, task.CSV("nodes.csv", []string{"node", "parent", "depth", "own", "subtree"}, st.nodes))
	}
	return err
}

func (st *study) tokens(ctx context.Context) (int, error) {
	var total atomic.Int64
	err := parallel.Chunks(ctx, len(st.data.Documents), 512, func(from, to int) error {
		n := 0
		for _, d := range st.data.Documents[from:to] {
			n += len(d.Counts) + text.CountWords(d.Text)
		}
		total.Add(int64(n))
		return nil
	})
	return int(total.Load()), err
}

// nodes yields Zhang's Figure 2: each node's own documents, and its subtree's.
func (st *study) nodes(yield func([]string) bool) {
	graph, own := st.labels.Tree.Graph(st.labels.Names), st.frequencies()
	below := hierarchy.Subtrees(graph, st.labels.Sets)
	for n, node := range graph.Nodes {
		count := 0
		if node.Label >= 0 {
			count = own[node.Label]
		}
		for _, p := range node.Parents {
			parent := graph.Nodes[p].Name
			if p == 0 {
				parent = ""
			}
			if !yield([]string{node.Name, parent, strconv.Itoa(node.Depth), strconv.Itoa(count), strconv.Itoa(len(below[n]))}) {
				return
			}
		}
	}
}
