package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// MaxRows is how many rows a figure shows.
const MaxRows = 40

// A Row is one named line of a figure that is read from left to right.
type Row struct {
	Name string
	// Values are the dots or bars. Centre is marked, and Low to High is drawn unless NaN.
	Values            []float64
	Centre, Low, High float64
}

// byRows lays out rows from the top down, and calls add with each one's height on the axis.
func byRows(name, caption, axis string, rows []Row, rowHeight vg.Length, add func(p *plot.Plot, r Row, y float64)) Figure {
	if len(rows) > MaxRows {
		rows, caption = rows[:MaxRows], caption+" Only the first 40 rows are drawn."
	}
	return Figure{Name: name, Caption: caption, height: 64 + rowHeight*vg.Length(len(rows)), plot: func() *plot.Plot {
		p, ticks := newPlot(axis, ""), plot.ConstantTicks{}
		for i, r := range rows {
			ticks = append(ticks, plot.Tick{Value: float64(-i), Label: label(r.Name)})
			add(p, r, float64(-i))
		}
		p.Y.Tick.Marker, p.Y.Tick.Length, p.Y.Width, p.Y.Min, p.Y.Max = ticks, 0, 0, 0.5-float64(len(rows)), 0.5
		return p
	}}
}

// Estimates draws each row's values as rings, its interval as a line and its
// centre as a dot. With zero, a line marks 0.
func Estimates(name, caption, axis string, rows []Row, zero bool) Figure {
	return byRows(name, caption, axis, rows, 16, func(p *plot.Plot, r Row, y float64) {
		if zero {
			p.Add(line(plotter.XYs{{X: 0, Y: y - 0.5}, {X: 0, Y: y + 0.5}}, color.Gray{90}, 0.8))
		}
		for _, x := range r.Values {
			p.Add(dots(plotter.XYs{{X: x, Y: y}}, palette[0], draw.RingGlyph{}, 2.4))
		}
		if !math.IsNaN(r.Low + r.High) {
			p.Add(line(plotter.XYs{{X: r.Low, Y: y}, {X: r.High, Y: y}}, palette[0], 1.6))
		}
		p.Add(dots(plotter.XYs{{X: r.Centre, Y: y}}, palette[1], draw.CircleGlyph{}, 3))
	})
}

// Bars draws a bar for each of a row's values, which series names.
func Bars(name, caption, axis string, series []string, rows []Row) Figure {
	const thickness = 7
	return byRows(name, caption, axis, rows, 8+thickness*vg.Length(len(series)), func(p *plot.Plot, r Row, y float64) {
		for s, value := range r.Values {
			bar := &plotter.BarChart{Values: plotter.Values{value}, Width: thickness, Color: palette[s%len(palette)], XMin: y, Horizontal: true}
			bar.Offset = thickness * (vg.Length(len(series)-1)/2 - vg.Length(s))
			if p.Add(bar); y == 0 && len(series) > 1 {
				legend(p, series[s], bar)
			}
		}
	})
}
