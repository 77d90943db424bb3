package linear

import (
	"context"
	"math"

	"github.com/tenfold/tenfold/methods/internal/panel"
)

// solveLogistic trains L2-regularised logistic regression
//
//	min ½‖w‖² + ½b² + C Σ ln(1 + exp(−y_i (w·x_i + b)))
//
// by coordinate descent on its dual (Yu et al. 2011), with all lanes in lockstep.
// A label has converged when, over one pass, no variable's optimum α_i =
// C σ(−margin_i) is further from α_i than a tenth of the tolerance times C.
func solveLogistic(ctx context.Context, p *problem) (bias panel.Lanes, unconverged int) {
	const passes = 1000
	n, width := p.x.Rows(), p.weights.Width
	alpha, order := zeroed(&p.scratch.alpha, n*width), make([]int32, n)
	for i := range order {
		order[i] = int32(i)
	}
	live := make([]int, len(p.positives))
	for l := range live {
		live[l] = l
	}
	for pass := 0; pass < passes && len(live) > 0 && ctx.Err() == nil; pass++ {
		shuffle(order, p.random.Uint64())
		var dot, delta panel.Lanes
		var largest [panel.MaxLanes]float64
		for _, i := range order {
			row, q := p.x.Row(int(i)), float64(p.squares[i])+1
			p.weights.Dot(row, &bias, &dot)
			for _, l := range live {
				y, a := float32(p.mask[i]>>l&1)*2-1, &alpha[int(i)*width+l]
				next, gap := logisticStep(float64(*a), float64(y*dot[l]), q, p.C)
				delta[l], *a = y*(float32(next)-*a), float32(next)
				bias[l] += delta[l]
				largest[l] = max(largest[l], gap)
			}
			p.weights.Add(row, &delta)
		}
		still := live[:0]
		for _, l := range live {
			if largest[l] > p.Tolerance/10*p.C {
				still = append(still, l)
			}
		}
		live = still
	}
	return bias, len(live)
}

// logisticStep solves z = C σ(−margin − q(z − a)) for z, by Newton's method kept
// inside a bracket. It also returns how far a was from C σ(−margin).
func logisticStep(a, margin, q, c float64) (z, gap float64) {
	low, high := 0.0, c
	z = a
	for step := range 30 {
		s := 1 / (1 + math.Exp(margin+q*(z-a)))
		residual := z - c*s
		if step == 0 {
			gap = math.Abs(residual)
		}
		if residual > 0 {
			high = z
		} else {
			low = z
		}
		if z -= residual / (1 + c*q*s*(1-s)); z < low || z > high {
			z = (low + high) / 2
		} else if math.Abs(residual)*q < 0.05 {
			break
		}
	}
	return z, gap
}
