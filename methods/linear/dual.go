package linear

import (
	"context"
	"math"
	"math/bits"

	"github.com/tenfold/tenfold/methods/internal/panel"
)

const (
	// maxPasses bounds the passes of one label, over all rows or its active ones.
	maxPasses = 20000
	// aloneCost is the time that one lane alone spends on a row, as a share of
	// the time that a whole panel does.
	aloneCost = 0.5
)

var infinity = float32(math.Inf(1))

// A descent is the state of solveDual.
type descent struct {
	*problem
	panel.Dual
	alpha   []float32 // rows × width
	keep    []uint32  // for each row, the lanes in which it is active
	inverse []float32 // 1/Q_ii
	order   []int32
	live    uint32
	passes  [panel.MaxLanes]int
}

// solveDual trains the L2-regularised SVM
//
//	min ½‖w‖² + C Σ max(0, 1 − y_i w·x_i)^p,  p = 1 or 2
//
// by coordinate descent on its dual (Hsieh et al. 2008)
//
//	min ½ α'(Q + D)α − Σ α_i,  0 ≤ α_i ≤ U,  Q_ij = y_i y_j x_i·x_j
//
// with U = C and D = 0 for p = 1, and U = ∞ and D = 1/2C for p = 2. A label has
// converged when, over one pass of all rows, its largest and smallest projected
// gradients and zero lie within the tolerance of each other.
//
// All lanes visit the rows in lockstep. Once few rows are active in the lanes
// that remain, each is finished alone on its own rows, and the next full pass
// checks them all.
func solveDual(ctx context.Context, p *problem) (panel.Lanes, int) {
	d := newDescent(p)
	unconverged := 0
	for d.live != 0 && ctx.Err() == nil {
		d.pass()
		for lanes := d.live; lanes != 0; lanes &= lanes - 1 {
			l := bits.TrailingZeros32(lanes)
			d.passes[l]++
			converged := float64(d.Max[l]-d.Min[l]) <= p.Tolerance
			if converged || d.passes[l] >= maxPasses {
				d.live &^= 1 << l
				d.Live[l] = 0
				if !converged {
					unconverged++
				}
			}
			d.High[l], d.Low[l] = shrinkBounds(d.Max[l], d.Min[l])
		}
		active := 0
		for _, keep := range d.keep {
			active += bits.OnesCount32(keep & d.live)
		}
		if aloneCost*float64(active) < float64(len(d.keep)) {
			for lanes := d.live; lanes != 0; lanes &= lanes - 1 {
				d.alone(ctx, bits.TrailingZeros32(lanes))
			}
		}
	}
	return d.Bias, unconverged
}

func newDescent(p *problem) *descent {
	n := p.x.Rows()
	d := &descent{
		problem: p, alpha: zeroed(&p.scratch.alpha, n*p.weights.Width), keep: zeroed(&p.scratch.keep, n),
		inverse: make([]float32, n), order: make([]int32, n),
	}
	d.Upper = float32(p.C)
	if p.Method == SquaredHinge {
		d.Upper, d.Diagonal = infinity, float32(0.5/p.C)
	}
	for i, square := range p.squares {
		d.inverse[i], d.order[i] = 1/(square+1+d.Diagonal), int32(i)
	}
	for l := range p.positives {
		d.live |= 1 << l
		d.Live[l], d.High[l], d.Low[l] = math.MaxUint32, infinity, -infinity
	}
	return d
}

// shrinkBounds gives the gradients past which a variable at a bound is set
// aside, from the extremes of the last pass.
func shrinkBounds(largest, smallest float32) (high, low float32) {
	return largest, smallest
}

// pass visits every row once, in all lanes.
func (d *descent) pass() {
	shuffle(d.order, d.random.Uint64())
	d.Max, d.Min = panel.Lanes{}, panel.Lanes{}
	width, last := d.weights.Width, len(d.order)-1
	for k, i := range d.order {
		ahead := int(d.order[min(k+2, last)])
		panel.Prefetch(d.x.Row(ahead), &d.alpha[ahead*width])
		row := d.x.Row(int(i))
		d.weights.Dot(row, &d.Bias, &d.Dot)
		var moved uint32
		moved, d.keep[i] = d.Step(d.alpha[int(i)*width:][:width], d.mask[i], d.inverse[i])
		if moved != 0 {
			d.weights.Add(row, &d.Delta)
		}
	}
}

// shuffle is Fisher and Yates's, on a generator cheap enough for a hot loop.
func shuffle[T any](items []T, seed uint64) {
	for i := len(items) - 1; i > 0; i-- {
		seed = seed*6364136223846793005 + 1442695040888963407
		j := (seed >> 32) * uint64(i+1) >> 32
		items[i], items[j] = items[j], items[i]
	}
}
