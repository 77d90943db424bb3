package hierarchy

import (
	"context"
	"slices"

	"github.com/tenfold/tenfold/internal/parallel"
	"github.com/tenfold/tenfold/methods/sparse"
)

// A Path holds the scores that one document met on its way down.
type Path struct {
	steps []step // by ascending parent
}

type step struct {
	parent, node int32
	score        float32
}

// scoreCells bounds the scores held at once, which matters with many labels.
const scoreCells = 1 << 23

// Walk scores each row from the root down, and enters only the nodes that say
// yes. Decode turns the result into labels.
func (m *Model) Walk(ctx context.Context, x *sparse.Matrix) ([]Path, error) {
	paths := make([]Path, x.Rows())
	reached := make([][]int32, len(m.nodes))
	for i := range paths {
		reached[0] = append(reached[0], int32(i))
	}
	// Nodes are in order of depth, and those of one depth don't depend on each other.
	for from, to := 0, 0; from < len(m.nodes); from = to {
		for to < len(m.nodes) && m.nodes[to].Depth == m.nodes[from].Depth {
			to++
		}
		found := make([][]visit, to-from)
		err := parallel.For(ctx, to-from, func(k int) (err error) {
			found[k], err = m.enter(ctx, x, int32(from+k), reached[from+k])
			return err
		})
		if err != nil {
			return nil, err
		}
		for _, visits := range found {
			for _, v := range visits {
				paths[v.row].steps = append(paths[v.row].steps, v.step)
				reached[v.node] = append(reached[v.node], v.row)
			}
		}
	}
	return paths, nil
}

type visit struct {
	row int32
	step
}

// enter scores the children of a node on the rows that reached it.
func (m *Model) enter(ctx context.Context, x *sparse.Matrix, parent int32, rows []int32) (visits []visit, err error) {
	children := m.nodes[parent].Children
	if len(children) == 0 {
		return nil, nil
	}
	slices.Sort(rows) // a row may have come through several parents
	for batch := range slices.Chunk(slices.Compact(rows), max(1, scoreCells/len(children))) {
		scores, err := m.children[parent].Scores(ctx, x.Select(batch))
		if err != nil {
			return nil, err
		}
		for i, row := range batch {
			for k, score := range scores[i] {
				if score > 0 {
					visits = append(visits, visit{row, step{parent, children[k], score}})
				}
			}
		}
	}
	return visits, nil
}
