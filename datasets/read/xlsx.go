package read

import (
	"fmt"
	"io"
	"iter"
	"os"
	"strings"

	"github.com/xuri/excelize/v2"
)

// withWorkbook gives use the header candidates of an xlsx file: the first rows
// of each sheet in turn. Cells are read as the spreadsheet shows them, except
// that dates in the default format become year-month-day.
func withWorkbook(path string, use func(candidates iter.Seq2[record, error]) error) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	return withBytes(path, func(r io.Reader) error {
		// A sheet too large for memory would be unpacked into a temporary file, where records don't belong.
		limit := expansionLimit(info.Size())
		book, err := excelize.OpenReader(r, excelize.Options{UnzipSizeLimit: limit, UnzipXMLSizeLimit: limit, ShortDatePattern: "yyyy-mm-dd"})
		if err != nil {
			return fmt.Errorf("%s: not an xlsx workbook that can be read (%w); save it as xlsx without a password, or as CSV", path, err)
		}
		defer func() { _ = book.Close() }()
		return use(sequence(func(emit func(record) error) error {
			for _, sheet := range book.GetSheetList() {
				if visible, _ := book.GetSheetVisible(sheet); !visible {
					continue
				}
				rows, err := book.Rows(sheet)
				if err != nil {
					continue // a chart, for instance
				}
				s := &sheetRows{rows: rows, file: path}
				for r, err := range s.rest() {
					if err != nil {
						return err
					}
					r.rest = s.rest()
					if err := emit(r); err != nil {
						return err
					}
					if r.line >= maxTitleRows {
						break
					}
				}
			}
			return nil
		}))
	})
}

type sheetRows struct {
	rows *excelize.Rows
	file string
	line int
}

func (s *sheetRows) rest() iter.Seq2[record, error] {
	return sequence(func(emit func(record) error) error {
		for s.rows.Next() {
			s.line++
			cells, err := s.rows.Columns()
			if err != nil {
				return fmt.Errorf("%s:%d: %w", s.file, s.line, err)
			}
			for i, cell := range cells {
				cells[i] = strings.TrimSpace(strings.ReplaceAll(cell, "\r\n", "\n"))
			}
			if err := emit(record{cells: cells, line: s.line}); err != nil {
				return err
			}
		}
		return s.rows.Error()
	})
}
