package figure

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Point is a value with an interval around it, which is NaN if there is none.
type Point struct{ X, Y, Low, High float64 }

// A Curve is a named series, by ascending X.
type Curve struct {
	Name   string
	Points []Point
}

const maxCurves = 14

var shapes = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}}

// Curves draws series over a few values of x, on a log scale if those range widely.
func Curves(name, caption, x, y string, curves []Curve) Figure {
	if len(curves) > maxCurves {
		curves, caption = curves[:maxCurves], caption+" Only the first 14 curves are drawn."
	}
	return Figure{Name: name, Caption: caption, height: 220 + 11*vg.Length(len(curves)), plot: func() *plot.Plot {
		p := newPlot(x, y)
		var ticks plot.ConstantTicks
		for c, curve := range curves {
			colour := palette[c%len(palette)]
			var points plotter.XYs
			for _, v := range curve.Points {
				if points = append(points, plotter.XY{X: v.X, Y: v.Y}); !math.IsNaN(v.Low + v.High) {
					p.Add(line(plotter.XYs{{X: v.X, Y: v.Low}, {X: v.X, Y: v.High}}, colour, 0.6))
				}
				if tick := (plot.Tick{Value: v.X, Label: strconv.FormatFloat(v.X, 'f', -1, 64)}); !slices.Contains(ticks, tick) {
					ticks = append(ticks, tick)
				}
			}
			joined, marked := line(points, colour, 1.4), dots(points, colour, shapes[c%len(shapes)], 2.8)
			if p.Add(joined, marked); curve.Name != "" {
				legend(p, curve.Name, joined, marked)
			}
		}
		if p.X.Min > 0 && p.X.Max > 30*p.X.Min {
			p.X.Scale = plot.LogScale{}
		}
		if len(ticks) <= 12 {
			p.X.Tick.Marker = ticks
		}
		return p
	}}
}

// LogLog draws series of positive values as lines, with both axes on a log scale.
func LogLog(name, caption, x, y string, curves []Curve) Figure {
	return Figure{Name: name, Caption: caption, height: 260, plot: func() *plot.Plot {
		p := newPlot(x, y)
		p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 1, 10, 1, 10
		p.X.Scale, p.Y.Scale = plot.LogScale{}, plot.LogScale{}
		p.X.Tick.Marker, p.Y.Tick.Marker = plot.LogTicks{Prec: 7}, plot.LogTicks{Prec: 7}
		for c, curve := range curves {
			var points plotter.XYs
			for _, v := range curve.Points {
				points = append(points, plotter.XY{X: v.X, Y: v.Y})
			}
			if joined := line(points, palette[c%len(palette)], 1.4); len(points) > 0 {
				p.Add(joined)
				legend(p, curve.Name, joined)
			}
		}
		return p
	}}
}
