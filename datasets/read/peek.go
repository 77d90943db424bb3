package read

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// ErrNoColumns says that a source is in a format without columns.
var ErrNoColumns = errors.New("not a table")

// Peek returns the column names and the first rows of a table whose columns are
// not known. Its header is the first row that names several columns and under
// which those rows can be read. Unnamed and repeated columns are left out.
func Peek(path string, o Options, limit int) (header []string, rows [][]string, err error) {
	if o.Format, err = formatOf(path, o); err != nil {
		return nil, nil, err
	}
	candidates, err := headerGuesses(path, o)
	if err != nil {
		return nil, nil, err
	}
	failure := fmt.Errorf("%s: found no header with rows below it", path)
	for k, header := range candidates {
		rows, err = nil, nil
		for row, rowErr := range Table(path, TableOptions{Columns: header, Encoding: o.Encoding, Format: o.Format}) {
			if err = rowErr; err != nil || len(rows) == limit {
				break
			}
			rows = append(rows, row.Cells)
		}
		// A header that explains several rows is the right one, and the fault is in the file.
		if len(rows) > 0 && (err == nil || len(rows) > 3) {
			return header, rows, err
		}
		if k == 0 && err != nil {
			failure = err
		}
	}
	return nil, nil, failure
}

func headerGuesses(path string, o Options) (guesses [][]string, err error) {
	var single [][]string
	gather := func(candidates iter.Seq2[record, error]) error {
		for r, err := range candidates {
			if err != nil || len(guesses) == 10 {
				return err
			}
			names := slices.DeleteFunc(slices.Clone(r.cells), func(name string) bool {
				_, twice := column(r.cells, name)
				return name == "" || twice != nil
			})
			if len(names) > 1 && 2*filled(r.cells) > len(r.cells) {
				guesses = append(guesses, names)
			} else if len(r.cells) == 1 && len(names) == 1 && single == nil {
				single = [][]string{names}
			}
		}
		return nil
	}
	switch o.Format {
	case "xlsx":
		err = withWorkbook(path, gather)
	case "csv", "tsv":
		err = withLines(path, o.Encoding, func(in *lines) error { return gather(headerCandidates(in)) })
	case "jsonl":
		err = withLines(path, o.Encoding, func(in *lines) error {
			for line, ok := in.peek(0); ok && guesses == nil; line, ok = in.peek(0) {
				if in.skip(1); strings.TrimSpace(line) != "" {
					guesses = [][]string{keysOf(line)}
				}
			}
			return in.err
		})
	default:
		err = fmt.Errorf("%s is in the format %s: %w", path, o.Format, ErrNoColumns)
	}
	return append(guesses, single...), err
}

// keysOf returns the keys of a JSON object, in their order.
func keysOf(line string) (keys []string) {
	decoder := json.NewDecoder(strings.NewReader(line))
	for _, err := decoder.Token(); err == nil && decoder.More(); err = decoder.Decode(new(json.RawMessage)) {
		token, _ := decoder.Token()
		if key, ok := token.(string); ok {
			keys = append(keys, key)
		}
	}
	return keys
}
