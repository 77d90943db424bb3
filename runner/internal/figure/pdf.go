package figure

import (
	"io"
	"sync"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
)

// fixDates keeps the time of day, and map order, out of the bytes.
var fixDates = sync.OnceFunc(func() {
	fpdf.SetDefaultCreationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultModificationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultCatalogSort(true)
})

// WritePDF draws the figure.
func (f Figure) WritePDF(w io.Writer) error {
	fixDates()
	canvas := outlined{vgpdf.New(width, f.height)}
	f.draw(canvas)
	_, err := canvas.WriteTo(w)
	return err
}

// outlined draws letters as shapes. vgpdf's own text garbles all but ASCII, and
// embeds a whole font in each file.
type outlined struct{ *vgpdf.Canvas }

func (c outlined) FillString(face font.Face, at vg.Point, s string) {
	const em = 2048
	var buffer sfnt.Buffer
	var path vg.Path
	var last vg.Point
	scale := face.Font.Size / em
	for _, r := range s {
		glyph, _ := face.Face.GlyphIndex(&buffer, r)
		segments, _ := face.Face.LoadGlyph(&buffer, glyph, em, nil)
		point := func(p fixed.Point26_6) vg.Point {
			return vg.Point{X: at.X + vg.Length(p.X)*scale, Y: at.Y - vg.Length(p.Y)*scale}
		}
		for _, segment := range segments {
			to := point(segment.Args[0])
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(to)
			case sfnt.SegmentOpQuadTo: // PDF has only cubic curves
				control := to.Scale(2.0 / 3)
				to = point(segment.Args[1])
				path.CubeTo(last.Scale(1.0/3).Add(control), to.Scale(1.0/3).Add(control), to)
			default:
				path.Line(to)
			}
			last = to
		}
		at.X += face.Width(string(r))
	}
	if len(path) > 0 {
		c.Fill(path)
	}
}
