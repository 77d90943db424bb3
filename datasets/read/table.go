package read

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tenfold/tenfold/datasets/corpus"
)

// TableOptions say which columns of a table to read.
type TableOptions struct {
	// Columns must all be present. An Optional column that is absent is empty.
	Columns, Optional []string
	// Encoding is as in Options. Format is csv, tsv, xlsx or jsonl; if empty, it is
	// inferred from the name, and failing that is csv.
	Encoding, Format string
}

// A Row holds the cells of Columns and then of Optional, less outer spaces.
type Row struct {
	Cells []string
	// File and Line say where the row starts.
	File string
	Line int
}

type request struct {
	TableOptions
	shortRows bool // a row may end before its last columns
}

type row struct {
	Row
	lists [][]string // the items of the cells that were arrays
	// all holds every cell of a delimited row, and at the places of Cells among them.
	all []string
	at  []int
}

var rowSources = []format[func(*lines, request, func(row) error) error]{
	{"csv", delimitedRows},
	{"tsv", delimitedRows},
	{"jsonl", jsonRows},
}

// Table streams the rows of a table, skipping empty ones. The header is the
// first row that holds all of o.Columns under a comma, semicolon or tab,
// ignoring case and outer spaces. In JSON Lines the keys are the columns,
// numbers keep their spelling, and an array's items are joined by ";".
func Table(path string, o TableOptions) iter.Seq2[Row, error] {
	return sequence(func(emit func(Row) error) error {
		return eachRow(path, request{TableOptions: o}, func(r row) error { return emit(r.Row) })
	})
}

func eachRow(path string, o request, emit func(row) error) error {
	if strings.EqualFold(cmp.Or(o.Format, formatByExtension[extension(path)]), "xlsx") {
		o.shortRows = true // a sheet stores no empty cells at the end of a row
		return withWorkbook(path, func(candidates iter.Seq2[record, error]) error { return selectColumns(path, candidates, o, emit) })
	}
	// Sources put the place before their own errors; emit's errors have theirs.
	var emitted error
	err := withLines(path, o.Encoding, func(in *lines) error {
		name := cmp.Or(o.Format, formatByExtension[extension(in.file)], "csv")
		rows, err := findFormat(rowSources, name)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return rows(in, o, func(r row) error { emitted = emit(r); return emitted })
	})
	return cmp.Or(emitted, err)
}

func readTable(path string, o Options, emit func(corpus.Document) error) error {
	if len(o.Text) == 0 {
		o.Text = []string{"text"}
	}
	return tableDocuments(path, o, emit)
}

// tableDocuments makes a document of each row, from exactly the columns that o names.
func tableDocuments(path string, o Options, emit func(corpus.Document) error) error {
	var columns []string
	place := make(map[string]int)
	for _, name := range slices.Concat([]string{o.ID, o.Patient}, o.Text, o.Labels, o.Fields) {
		if _, ok := place[name]; !ok && name != "" {
			place[name] = len(columns)
			columns = append(columns, name)
		}
	}
	if slices.Contains(slices.Concat(o.Text, o.Labels, o.Fields), "") {
		return fmt.Errorf("%s: a column to read has an empty name", path)
	}
	n := 0
	table := TableOptions{Columns: columns, Encoding: o.Encoding, Format: o.Format}
	return eachRow(path, request{TableOptions: table}, func(r row) error {
		n++
		d := corpus.Document{ID: strconv.Itoa(n), File: r.File, Line: r.Line}
		if o.ID != "" {
			if d.ID = r.Cells[place[o.ID]]; d.ID == "" {
				return fmt.Errorf("%s:%d: the id in column %q is empty", r.File, r.Line, o.ID)
			}
		}
		if o.Patient != "" {
			d.Patient = r.Cells[place[o.Patient]]
		}
		var parts []string
		for _, name := range o.Text {
			parts = append(parts, r.items(place[name], func(s string) []string { return []string{s} })...)
		}
		d.Text = joinTexts(parts)
		for _, name := range o.Labels {
			d.Labels = addLabels(d.Labels, r.items(place[name], func(s string) []string { return splitLabels(s, o.LabelSeparator) })...)
		}
		if len(o.Fields) > 0 {
			d.Fields = make(map[string]string, len(o.Fields))
			for _, name := range o.Fields {
				d.Fields[name] = r.Cells[place[name]]
			}
		}
		return emit(d)
	})
}

// items returns the items of cell i if it was an array, and otherwise splits it.
func (r row) items(i int, split func(string) []string) []string {
	if r.lists != nil && r.lists[i] != nil {
		return r.lists[i]
	}
	return split(r.Cells[i])
}

var (
	quotedItem  = regexp.MustCompile(`'[^']*'|"[^"]*"`)
	printedList = regexp.MustCompile(`^\[(\s*(` + quotedItem.String() + `)\s*,?)*\]$`)
)

// splitLabels also reads a list as pandas writes it into a cell: ['786.2', '486'].
func splitLabels(cell, separator string) []string {
	if !strings.HasPrefix(cell, "[") || !printedList.MatchString(cell) {
		return strings.Split(cell, separator)
	}
	items := quotedItem.FindAllString(cell, -1)
	for i, item := range items {
		items[i] = item[1 : len(item)-1]
	}
	return items
}
