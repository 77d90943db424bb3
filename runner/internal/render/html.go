package render

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"

	"github.com/tenfold/tenfold/runner/internal/figure"
	"github.com/tenfold/tenfold/runner/internal/table"
)

// A Page is a report.
type Page struct {
	Title    string
	Sections []Section
}

// A Section is an optional heading, paragraphs of plain text, tables and figures.
type Section struct {
	Heading string
	Text    []string
	Tables  []table.Table
	Figures []figure.Figure
}

//go:embed page.html
var pageSource string

var pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{
	"visible": visible,
	"layOut":  func(t table.Table) grid { return layOut(t, verbatim) },
	"class":   cellClass,
	"image":   image,
}).Parse(pageSource))

// HTML writes a page as one file that has no scripts and loads nothing.
func HTML(w io.Writer, p Page) error { return pageTemplate.Execute(w, p) }

func cellClass(g grid, j int) string {
	switch c := g.Columns[j]; {
	case c.Wraps():
		return "prose"
	case c.Left:
		return "text"
	}
	return "number"
}

// image inlines a figure. As an image, and not as markup, it can run nothing.
func image(f figure.Figure) (template.URL, error) {
	var svg bytes.Buffer
	err := f.WriteSVG(&svg)
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes())), err
}
