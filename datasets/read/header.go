package read

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tenfold/tenfold/internal/nearest"
)

// maxTitleRows is how far down a header is looked for.
const maxTitleRows = 200

// A record is one row of cells, from any kind of table.
type record struct {
	cells []string
	line  int
	// rest yields the rows below, read in the same way as this one.
	rest iter.Seq2[record, error]
}

// selectColumns applies the header rule: the header is the first candidate that
// holds the columns asked for. Candidates are a table's first rows, each in
// every way that it can be read. The rows below are cut down to those columns.
func selectColumns(file string, candidates iter.Seq2[record, error], o request, emit func(row) error) error {
	header, err := findHeader(file, candidates, o)
	if err != nil {
		return err
	}
	names := slices.Concat(o.Columns, o.Optional)
	at := make([]int, len(names))
	for i, name := range names {
		if at[i], err = column(header.cells, name); err != nil {
			return fmt.Errorf("%s:%d: %w", file, header.line, err)
		}
	}
	width := len(header.cells)
	for r, err := range header.rest {
		if err != nil {
			return err
		}
		// Files that were joined repeat their header.
		if filled(r.cells) == 0 || width > 1 && slices.Equal(r.cells, header.cells) {
			continue
		}
		if len(r.cells) > width && filled(r.cells[width:]) > 0 {
			return fmt.Errorf("%s:%d: %d cells, but the header has %d; put quotes round a cell that holds the separator", file, r.line, len(r.cells), width)
		}
		cells := make([]string, len(at))
		for i, j := range at {
			switch {
			case j >= 0 && j < len(r.cells):
				cells[i] = r.cells[j]
			case i < len(o.Columns) && !o.shortRows:
				return fmt.Errorf("%s:%d: the row ends before column %q, with %d of %d cells; add the empty cells, or put quotes round a text of several lines", file, r.line, names[i], len(r.cells), width)
			}
		}
		if err := emit(row{Row: Row{cells, file, r.line}, all: r.cells, at: at}); err != nil {
			return err
		}
	}
	return nil
}

func findHeader(file string, candidates iter.Seq2[record, error], o request) (record, error) {
	// Failing a match, the likeliest header is the one to complain about.
	var best record
	bestHeld := 0
	for r, err := range candidates {
		if err != nil {
			return record{}, err
		}
		if filled(r.cells) == 0 {
			continue
		}
		held := 0
		for _, name := range o.Columns {
			if i, _ := column(r.cells, name); i >= 0 {
				held++
			}
		}
		if held == len(o.Columns) {
			return r, nil
		}
		if best.cells == nil || held > bestHeld || held == bestHeld && filled(best.cells) == 1 && filled(r.cells) > 1 && r.line <= best.line+3 {
			best, bestHeld = r, held
		}
	}
	var missing []error
	for _, name := range o.Columns {
		if i, _ := column(best.cells, name); i < 0 && best.cells != nil {
			missing = append(missing, fmt.Errorf("%s:%d: %w", file, best.line, missingColumn(name, best.cells)))
		}
	}
	if missing == nil {
		return record{}, fmt.Errorf("%s: the file is empty", file)
	}
	return record{}, errors.Join(missing...)
}

func filled(cells []string) (n int) {
	for _, cell := range cells {
		if cell != "" {
			n++
		}
	}
	return n
}

func foldName(name string) string {
	return strings.ToLower(norm.NFC.String(strings.TrimSpace(name)))
}

// column returns the place of name in header, or −1. A name that occurs twice is an error.
func column(header []string, name string) (int, error) {
	at, want := -1, foldName(name)
	for i, cell := range header {
		// Folding a whole document to compare it with a name would be slow.
		if len(cell) > 4*len(want)+64 || foldName(cell) != want {
			continue
		}
		if at >= 0 {
			return at, fmt.Errorf("columns %d and %d are both named %q; rename one", at+1, i+1, name)
		}
		at = i
	}
	return at, nil
}

func missingColumn(name string, found []string) error {
	const most = 30
	var names, shown []string
	for _, cell := range found {
		if cell == "" {
			continue
		}
		cell = fmt.Sprintf("%.80s", cell)
		names, shown = append(names, cell), append(shown, strconv.Quote(cell))
	}
	if len(names) == 0 {
		return fmt.Errorf("no column %q, nor any other", name)
	}
	if len(shown) > most {
		shown = append(shown[:most], fmt.Sprintf("and %d more", len(shown)-most))
	}
	return fmt.Errorf("no column %q; found %s; the nearest is %q", name, strings.Join(shown, ", "), nearest.Name(name, names))
}
