package linear

import (
	"context"

	"github.com/tenfold/tenfold/methods/sparse"
)

// A variable is one active row of a lane that is solved alone.
type variable struct {
	row               []sparse.Entry
	at                int // in descent.alpha
	alpha, y, inverse float32
}

// alone continues lane l on its active rows until they are within the
// tolerance, shrinking them further as it goes.
func (d *descent) alone(ctx context.Context, l int) {
	width := d.weights.Width
	var all []variable
	for i, keep := range d.keep {
		if keep>>l&1 != 0 {
			y := float32(d.mask[i]>>l&1)*2 - 1
			all = append(all, variable{d.x.Row(i), i*width + l, d.alpha[i*width+l], y, d.inverse[i]})
		}
	}
	w, bias := d.weights.W[l:], d.Bias[l]
	high, low := d.High[l], d.Low[l]
	for active := all; d.passes[l] < maxPasses && ctx.Err() == nil; d.passes[l]++ {
		shuffle(active, d.random.Uint64())
		var largest, smallest float32
		for k := 0; k < len(active); k++ {
			v := &active[k]
			score := bias
			for _, e := range v.row {
				score += float32(e.Value * w[int(e.Column)*width])
			}
			g := float32(v.y*score) - 1 + float32(d.Diagonal*v.alpha)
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
			next := min(max(v.alpha-float32(g*v.inverse), 0), d.Upper)
			delta := float32(v.y * (next - v.alpha))
			v.alpha = next
			bias += delta
			for _, e := range v.row {
				w[int(e.Column)*width] += float32(e.Value * delta)
			}
		}
		high, low = shrinkBounds(largest, smallest)
		if float64(largest-smallest) <= d.Tolerance/2 {
			break
		}
	}
	d.Bias[l], d.High[l], d.Low[l] = bias, high, low
	for _, v := range all {
		d.alpha[v.at] = v.alpha
	}
}
