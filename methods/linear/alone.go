package linear

import (
	"context"
	"math/bits"

	"github.com/tenfold/tenfold/methods/internal/panel"
)

// A variable is one active row of a lane that is solved alone.
type variable struct {
	example  int32 // in descent.rows
	alpha, y float32
}

// separately takes the live lanes out of the panel, continues each alone, and puts them back.
func (d *descent) separately(ctx context.Context) {
	columns := (d.x.Columns()&^15 + 16) | 16 // an odd number of cache lines apart, or the lanes would evict each other
	if size := columns * bits.OnesCount32(d.live); len(d.scratch.lanes) < size {
		d.scratch.lanes = make([]float32, size)
	}
	var live []int
	for lanes := d.live; lanes != 0; lanes &= lanes - 1 {
		l := bits.TrailingZeros32(lanes)
		live, d.scratch.active[l] = append(live, l), d.scratch.active[l][:0]
	}
	width, taken := d.weights.Width, d.scratch.lanes
	for k := range d.rows {
		e := &d.rows[k]
		for lanes := e.keep & d.live; lanes != 0; lanes &= lanes - 1 {
			l := bits.TrailingZeros32(lanes)
			v := variable{int32(k), d.alpha[int(e.index)*width+l], float32(e.mask>>l&1)*2 - 1}
			d.scratch.active[l] = append(d.scratch.active[l], v)
		}
	}
	for _, j := range d.used {
		feature := d.weights.Feature(j)
		for k, l := range live {
			taken[k*columns+int(j)] = feature[l]
		}
	}
	for k, l := range live {
		d.alone(ctx, l, taken[k*columns:][:columns])
		for _, v := range d.scratch.active[l] {
			d.alpha[int(d.rows[v.example].index)*width+l] = v.alpha
		}
	}
	for _, j := range d.used {
		feature := d.weights.Feature(j)
		for k, l := range live {
			feature[l] = taken[k*columns+int(j)]
		}
	}
}

// alone continues lane l, whose weights are w, on its active rows until they
// are within the tolerance, shrinking them further as it goes.
func (d *descent) alone(ctx context.Context, l int, w panel.Lane) {
	bias := d.Bias[l]
	high, low := d.High[l], d.Low[l]
	for active := d.scratch.active[l]; d.passes[l] < maxPasses && ctx.Err() == nil; d.passes[l]++ {
		shuffle(active, d.random.Uint64())
		var largest, smallest float32
		for k := 0; k < len(active); k++ {
			v := &active[k]
			e := &d.rows[v.example]
			panel.Prefetch(d.rows[active[min(k+2, len(active)-1)].example].row, &v.alpha)
			g := float32(v.y*(bias+w.Dot(e.row))) - 1 + float32(d.Diagonal*v.alpha)
			if v.alpha == 0 && g > 0 || v.alpha == d.Upper && g < 0 {
				if g > high || g < low {
					last := len(active) - 1
					active[k], active[last] = active[last], active[k]
					active = active[:last]
					k--
				}
				continue
			}
			largest, smallest = max(largest, g), min(smallest, g)
			next := min(max(v.alpha-float32(g*e.inverse), 0), d.Upper)
			delta := float32(v.y * (next - v.alpha))
			v.alpha = next
			bias += float32(d.Coupling * delta)
			w.Add(e.row, delta)
		}
		high, low = shrinkBounds(largest, smallest)
		if d.violation(l, bias, largest-smallest) <= d.Tolerance*aloneTolerance {
			break
		}
		bias = d.recentre(l, bias)
	}
	d.Bias[l], d.High[l], d.Low[l] = bias, high, low
}
