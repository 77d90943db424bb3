package read

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tenfold/tenfold/datasets/corpus"
)

func jsonRows(in *lines, o request, emit func(row) error) error {
	names := slices.Concat(o.Columns, o.Optional)
	return in.each(func(line string) error {
		if strings.TrimSpace(line) == "" {
			return nil
		}
		keys, values, err := jsonObject(line)
		if err != nil {
			return fmt.Errorf("JSON Lines needs one whole object on each line: %w", err)
		}
		r := row{Row: Row{make([]string, len(names)), in.file, in.number}, lists: make([][]string, len(names))}
		for i, name := range names {
			j, err := column(keys, name)
			switch {
			case err != nil:
				return err
			case j < 0 && i < len(o.Columns) && !o.shortRows:
				return missingColumn(name, keys)
			case j < 0:
				continue
			}
			list, isList := values[j].([]any)
			if !isList {
				list = values[j : j+1]
			}
			items := make([]string, len(list))
			for k, item := range list {
				switch item.(type) {
				case nil:
				case []any, map[string]any:
					return fmt.Errorf("%q must be a string, a number or an array of them", name)
				default:
					items[k] = strings.TrimSpace(fmt.Sprint(item))
				}
			}
			r.Cells[i] = strings.Join(items, ";")
			if isList {
				r.lists[i] = items
			}
		}
		return emit(r)
	})
}

// jsonObject keeps the spelling of numbers, and both of two equal keys.
func jsonObject(line string) (keys []string, values []any, err error) {
	d := json.NewDecoder(strings.NewReader(line))
	d.UseNumber()
	if t, err := d.Token(); err != nil || t != json.Delim('{') {
		return nil, nil, errors.New("this line does not start with {")
	}
	for d.More() {
		key, err := d.Token()
		var value any
		if err == nil {
			err = d.Decode(&value)
		}
		if err != nil {
			return nil, nil, err
		}
		keys, values = append(keys, fmt.Sprint(key)), append(values, value)
	}
	if _, err := d.Token(); err != nil {
		return nil, nil, errors.New("the object is not closed")
	}
	if _, err := d.Token(); !errors.Is(err, io.EOF) {
		return nil, nil, errors.New("there is more after the object")
	}
	return keys, values, nil
}

func readJSONLines(path string, o Options, emit func(corpus.Document) error) error {
	if o.Spans != "" {
		return readSpanLines(path, o, emit)
	}
	return readTable(path, o, emit)
}
