package survey

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/tenfold/tenfold/runner/internal/input"
	"github.com/tenfold/tenfold/runner/internal/table"
)

// mostUnbinned is how many distinct numbers may each be a value, as on a rating scale.
const mostUnbinned = 10

// bin replaces numbers by the names of their bins, and returns those in order.
// It returns nil for a column that is not to be binned.
func (c Coding) bin(data *input.Data, column string, cells []string) (names []string, err error) {
	numbers := make([]float64, len(cells))
	var sorted []float64
	for i, cell := range cells {
		if cell == "" {
			continue
		}
		if numbers[i], err = number(cell); err != nil && c.Bins == nil {
			return nil, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %q in the column %q %w; leave a missing answer blank", input.Where(data.Documents[i]), cell, column, err)
		}
		sorted = append(sorted, numbers[i])
	}
	slices.Sort(sorted)
	starts := slices.Compact(slices.Sorted(slices.Values(c.Bins)))
	if len(starts) == 0 {
		if c.Values != nil || len(slices.Compact(slices.Clone(sorted))) <= mostUnbinned {
			return nil, nil
		}
		starts = slices.Compact([]float64{sorted[len(sorted)/4], sorted[len(sorted)/2], sorted[3*len(sorted)/4]})
		data.Notef("%s holds numbers, and is cut at its quartiles. Set your own bins under answers.", column)
	}
	names = []string{"under " + table.Number(starts[0])}
	for k, start := range starts[1:] {
		names = append(names, table.Number(starts[k])+" to under "+table.Number(start))
	}
	names = append(names, table.Number(starts[len(starts)-1])+" and over")
	for i, cell := range cells {
		if cell != "" {
			cells[i] = names[sort.Search(len(starts), func(k int) bool { return starts[k] > numbers[i] })]
		}
	}
	return names, nil
}

var thousands = regexp.MustCompile(`^-?[1-9]\d{0,2},\d{3}$`)

// number reads a decimal point or comma, and spaces between thousands.
func number(cell string) (float64, error) {
	if thousands.MatchString(cell) {
		return 0, errors.New("may have a decimal comma or one between thousands")
	}
	x, err := strconv.ParseFloat(strings.Replace(strings.Join(strings.Fields(cell), ""), ",", ".", 1), 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, errors.New("is not a number")
	}
	return x, nil
}
