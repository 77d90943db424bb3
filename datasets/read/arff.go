package read

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tenfold/tenfold/datasets/corpus"
)

// readARFF reads Weka's format as Mulan and MEKA use it, dense or sparse.
func readARFF(path string, o Options, emit func(corpus.Document) error) error {
	return withLines(path, o.Encoding, func(in *lines) error {
		h, err := readARFFHeader(in)
		if err != nil {
			return err
		}
		if err := h.markLabels(path, o); err != nil {
			return err
		}
		var named []string
		var places []int
		for _, name := range slices.Concat([]string{o.ID, o.Patient}, o.Text, o.Fields) {
			if name == "" {
				continue
			}
			i, err := findAttribute(h.names(), name)
			if err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
			if !slices.Contains(places, i) {
				h.attributes[i].isNamed = true
				named, places = append(named, name), append(places, i)
			}
		}
		// A sparse row omits zeros, and the zero of a nominal is its first value.
		zeros := make([]string, len(h.attributes))
		for i, a := range h.attributes {
			if a.values != nil {
				zeros[i] = a.values[0]
			} else if !a.isText {
				zeros[i] = "0"
			}
		}
		values, n := slices.Clone(zeros), 0
		return in.each(func(line string) error {
			line = strings.TrimSpace(line)
			if line == "" || line[0] == '%' {
				return nil
			}
			copy(values, zeros)
			if err := arffRow(line, values); err != nil {
				return err
			}
			n++
			d := corpus.Document{ID: strconv.Itoa(n), File: in.file, Line: in.number}
			if err := h.describe(&d, values); err != nil {
				return err
			}
			parts := make([]string, len(places))
			for i, j := range places {
				parts[i] = values[j]
			}
			if err := fill(&d, o, named, parts); err != nil {
				return err
			}
			return emit(d)
		})
	})
}

// arffRow writes the values that a row gives into values.
func arffRow(line string, values []string) (err error) {
	rest, sparse := strings.CutPrefix(line, "{")
	stops := ",%"
	if sparse {
		stops = ",}"
	}
	at := -1
	for more := !sparse || !strings.HasPrefix(strings.TrimSpace(rest), "}"); more; rest, more = strings.CutPrefix(rest, ",") {
		next := at + 1
		if sparse {
			var index string
			index, rest, _ = arffValue(rest, " \t,}")
			if next, err = strconv.Atoi(index); err != nil || next <= at || next >= len(values) {
				return fmt.Errorf("index %.20q: indices must rise, from 0 to at most %d", index, len(values)-1)
			}
		} else if next == len(values) {
			return fmt.Errorf("more values than the %d attributes", len(values))
		}
		at = next
		if values[at], rest, err = arffValue(rest, stops); err != nil {
			return err
		}
	}
	if sparse {
		var closed bool
		if rest, closed = strings.CutPrefix(strings.TrimSpace(rest), "}"); !closed {
			return errors.New("the row has no closing brace")
		}
	} else if at+1 < len(values) {
		return fmt.Errorf("%d values for %d attributes", at+1, len(values))
	}
	if rest = strings.TrimSpace(rest); rest != "" && rest[0] != '%' {
		return fmt.Errorf("unexpected %.20q after the row's values", rest)
	}
	return nil
}

// describe turns a row's values into labels, counts and text.
func (h arffHeader) describe(d *corpus.Document, values []string) error {
	var texts []string
	for i := range h.attributes {
		a, value := &h.attributes[i], values[i]
		if a.values != nil && value != "?" && !slices.Contains(a.values, value) {
			return fmt.Errorf("%.40q is not a declared value of %q", value, a.name)
		}
		switch {
		case a.isLabel && value == "?":
			return fmt.Errorf("the value of label %q is missing", a.name)
		case a.isLabel:
			d.Labels = addLabels(d.Labels, a.label(value))
		case a.isNamed || value == "?":
		case a.isText:
			texts = append(texts, value)
		default:
			if d.Counts == nil {
				d.Counts = []corpus.Count{}
			}
			if value == "0" {
				continue
			}
			x, err := strconv.ParseFloat(value, 32)
			switch finite := err == nil && !math.IsNaN(x) && !math.IsInf(x, 0); {
			case !finite && a.values == nil:
				return fmt.Errorf("%q needs a number, not %.40q", a.name, value)
			case !finite:
				d.Counts = append(d.Counts, corpus.Count{Term: a.name + "=" + value, Value: 1})
			case x != 0:
				d.Counts = append(d.Counts, corpus.Count{Term: a.name, Value: float32(x)})
			}
		}
	}
	d.Text = joinTexts(texts)
	return nil
}

// label returns the label that a value stands for, or "". An attribute that says
// yes or no is a label itself; the values of any other are labels.
func (a *arffAttribute) label(value string) string {
	if len(a.values) > 2 || a.isText {
		return value
	}
	switch strings.ToLower(value) {
	case "1", "1.0", "yes", "true":
		return a.name
	case "0", "0.0", "-1", "no", "false":
		return ""
	}
	return value
}
