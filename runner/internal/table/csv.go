package table

import (
	"encoding/csv"
	"io"
	"iter"
	"slices"
	"strings"
)

// WriteCSV writes a header and rows as CSV that is safe to open in a
// spreadsheet: text that would be taken for a formula gets a leading
// apostrophe, which [Unguard] takes off. The columns listed in numeric, counted
// from 0, are written as they are, so that −1 stays a number.
func WriteCSV(w io.Writer, header []string, rows iter.Seq[[]string], numeric ...int) error {
	out := csv.NewWriter(w)
	var record []string
	write := func(row []string, numeric []int) error {
		record = append(record[:0], row...)
		for j, cell := range record {
			if needsGuard(cell) && !slices.Contains(numeric, j) {
				record[j] = "'" + cell
			}
		}
		return out.Write(record)
	}
	if err := write(header, nil); err != nil {
		return err
	}
	for row := range rows {
		if err := write(row, numeric); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// Unguard returns the text that [WriteCSV] was given for a cell.
func Unguard(cell string) string {
	if needsGuard(cell) {
		return strings.TrimPrefix(cell, "'")
	}
	return cell
}

// needsGuard looks past apostrophes, so that text which already seems guarded
// gets one more and reads back as it was.
func needsGuard(cell string) bool {
	cell = strings.TrimLeft(cell, "'")
	return cell != "" && strings.IndexByte("=+-@\t\r", cell[0]) >= 0
}
