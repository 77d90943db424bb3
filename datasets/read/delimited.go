package read

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// maxHeaderLines is how many lines the quoted names of a header may span.
const maxHeaderLines = 20

// A dialect is one way to cut lines into cells. encoding/csv cannot try several
// separators on one row, nor tell a stray quote from one that swallows rows.
type dialect struct {
	in        *lines
	separator string
	width     int // the header's cells, or 0 while it is sought
}

func delimitedRows(in *lines, o request, emit func(row) error) error {
	return selectColumns(in.file, headerCandidates(in), o, emit)
}

// headerCandidates reads each of the first rows under each separator, most cells first.
func headerCandidates(in *lines) iter.Seq2[record, error] {
	return sequence(func(emit func(record) error) error {
		separators := []string{",", ";", "\t"}
		for range maxTitleRows {
			line, ok := in.peek(0)
			if !ok {
				return in.err
			}
			// Excel's way to name the separator.
			if s, ok := strings.CutPrefix(strings.ToLower(strings.Trim(line, `"`)), "sep="); ok && s != "" && in.number == 1 {
				separators = []string{s[:1]}
				in.skip(1)
				continue
			}
			var readings []record
			for _, separator := range separators {
				cells, n, err := dialect{in, separator, 0}.row()
				if err != nil {
					continue
				}
				if len(cells) == 1 {
					separator = "\n" // with one column, a comma is text
				}
				readings = append(readings, record{cells, in.number, dialect{in, separator, len(cells)}.rowsAfter(n)})
			}
			slices.SortStableFunc(readings, func(a, b record) int { return len(b.cells) - len(a.cells) })
			for _, r := range readings {
				if err := emit(r); err != nil {
					return err
				}
			}
			in.skip(1)
		}
		return nil
	})
}

func (d dialect) rowsAfter(headerLines int) iter.Seq2[record, error] {
	return sequence(func(emit func(record) error) error {
		d.in.skip(headerLines)
		for {
			if _, ok := d.in.peek(0); !ok {
				return d.in.err
			}
			cells, n, err := d.row()
			if err != nil {
				return err
			}
			if err := emit(record{cells: cells, line: d.in.number}); err != nil {
				return err
			}
			d.in.skip(n)
		}
	})
}

// row cuts the next row into trimmed cells, and says how many lines it spans.
func (d dialect) row() (cells []string, n int, err error) {
	rest, _ := d.in.peek(0)
	cells = make([]string, 0, d.width)
	at, size := 0, 0
	for more := true; more; {
		var cell string
		literal := true
		if body, ok := strings.CutPrefix(strings.TrimLeft(rest, " "), `"`); ok {
			text, after, end, err := d.quoted(body, at, len(cells))
			switch {
			case err == nil:
				cell, at, literal = text, end, false
				rest, more = strings.CutPrefix(after, d.separator)
			case errors.Is(err, errStrayQuote):
			case d.in.err != nil && end >= len(d.in.ahead):
				return nil, 0, d.in.err
			default:
				return nil, 0, fmt.Errorf("%s:%d: %w", d.in.file, d.in.number+at, err)
			}
		}
		if literal {
			cell, rest, more = strings.Cut(rest, d.separator)
		}
		if size += len(cell); size > maxDocument {
			return nil, 0, fmt.Errorf("%s:%d: %w", d.in.file, d.in.number, errTooLong)
		}
		cells = append(cells, strings.TrimSpace(cell))
	}
	return cells, at + 1, nil
}

// errStrayQuote says that a cell's first quote is part of its text.
var errStrayQuote = errors.New("stray quote")

// quoted reads the cell whose opening quote comes before body, on the line start
// lines ahead. It returns the text, what follows it, and the line where it ends.
func (d dialect) quoted(body string, start, cellsBefore int) (text, after string, end int, err error) {
	// Many programs write tab-separated files with no quoting at all. There, a
	// quote is text if the line is a whole row without it and it would swallow tabs.
	maybeText := d.separator == "\t" && cellsBefore+1+strings.Count(body, "\t") >= d.width
	unclosed := func(err error) (string, string, int, error) {
		if maybeText {
			err = errStrayQuote
		}
		return "", "", end, err
	}
	var b strings.Builder
	tabs := false
	for end = start; ; {
		part, rest, found := strings.Cut(body, `"`)
		if tabs = tabs || maybeText && strings.Contains(part, "\t"); tabs && end > start {
			return unclosed(errStrayQuote)
		}
		b.WriteString(part)
		switch {
		case b.Len() > maxDocument:
			return unclosed(fmt.Errorf("the quoted cell is %w; is its closing quote missing?", errTooLong))
		case !found:
			end++
			var ok bool
			if body, ok = d.in.peek(end); !ok || d.width == 0 && end > maxHeaderLines {
				return unclosed(errors.New("a quote opens here and is never closed"))
			}
			b.WriteByte('\n')
		case strings.HasPrefix(rest, `"`):
			b.WriteByte('"')
			body = rest[1:]
		default:
			after = strings.TrimLeft(rest, " ")
			if after == "" || strings.HasPrefix(after, d.separator) {
				return b.String(), after, end, nil
			}
			if end == start && !strings.Contains(b.String(), d.separator) {
				return "", "", end, errStrayQuote // as in: "Boot-shaped" heart
			}
			return unclosed(fmt.Errorf("a quote opens here, but the next one, on line %d, does not end the cell; close it, and double any quote inside", d.in.number+end))
		}
	}
}
