package render

import (
	"io"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/tenfold/tenfold/runner/internal/table"
)

// lineWidth is the width at which titles and notes are wrapped.
const lineWidth = 100

// Terminal writes tables in ruled boxes, each with its title above and its
// notes below. The bytes depend on neither the locale nor the terminal.
func Terminal(w io.Writer, tables []table.Table) error {
	var b strings.Builder
	for i, t := range tables {
		if i > 0 {
			b.WriteByte('\n')
		}
		g := layOut(t, verbatim)
		if g.Title != "" {
			b.WriteString(wrap(g.Title, lineWidth) + "\n")
		}
		if err := writeBox(&b, g); err != nil {
			return err
		}
		for _, note := range g.Notes {
			b.WriteString(strings.ReplaceAll(wrap(note, lineWidth-2), "\n", "\n  ") + "\n")
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func writeBox(w io.Writer, g grid) error {
	if len(g.Columns) == 0 {
		return nil
	}
	var alignment tw.CellAlignment
	for _, c := range g.Columns {
		align := tw.AlignRight
		if c.Left {
			align = tw.AlignLeft
		}
		alignment.PerColumn = append(alignment.PerColumn, align)
	}
	box := tablewriter.NewTable(w,
		tablewriter.WithEastAsian(tw.Off),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithHeaderAlignmentConfig(alignment),
		tablewriter.WithRowAlignmentConfig(alignment),
	)
	if g.Header != nil {
		box.Header(g.Header)
	}
	for _, row := range g.Rows {
		for j, cell := range row {
			row[j] = wrap(cell, proseWidth)
		}
		if err := box.Append(row); err != nil {
			return err
		}
	}
	return box.Render()
}
