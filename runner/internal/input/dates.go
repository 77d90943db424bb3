package input

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tenfold/tenfold/methods/text"
)

var (
	yearFirst = regexp.MustCompile(`^(\d{4})(?:[-/. ](\d\d?)(?:[-/. ](\d\d?))?|(\d\d)(\d\d))?(?:[T ]+\d.*)?$`)
	yearLast  = regexp.MustCompile(`^(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{4})(?:[T, ]+\d.*)?$`)
	dayName   = regexp.MustCompile(`^(?:\pL+, )?(\d\d?)(?:st|nd|rd|th)?[-/. ]+(\pL+)[-/., ]+(\d{4})(?:[T, ]+\d.*)?$`)
	nameDay   = regexp.MustCompile(`^(?:\pL+, )?(\pL+)[-/. ]+(\d\d?)(?:st|nd|rd|th)?[-/., ]+(\d{4})(?:[T, ]+\d.*)?$`)
)

func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// Dates returns a column as dates of the form 2006-01-02. A bare year or month
// gives its first day, and a blank gives "". order is dmy, mdy, or "" to learn
// from the column how a date such as 03/04/2023 is meant.
func (d *Data) Dates(column, order string) ([]string, error) {
	values, dates := d.Column(column), make([]string, len(d.Documents))
	for _, value := range values {
		if m := yearLast.FindStringSubmatch(value); m != nil && order == "" && number(m[1]) > 12 {
			order = "dmy"
		} else if m != nil && order == "" && number(m[2]) > 12 {
			order = "mdy"
		}
	}
	for i, value := range values {
		var year, month, day int
		if m := yearFirst.FindStringSubmatch(value); m != nil {
			year, month, day = number(m[1]), 1, 1
			if m[2]+m[4] != "" {
				month = number(m[2] + m[4])
			}
			if m[3]+m[5] != "" {
				day = number(m[3] + m[5])
			}
		} else if m := yearLast.FindStringSubmatch(value); m != nil {
			if day, month, year = number(m[1]), number(m[2]), number(m[3]); order == "mdy" {
				day, month = month, day
			} else if order == "" && day != month {
				return nil, fmt.Errorf("%s: the date %q may have the day or the month first; say which with order: dmy or order: mdy", Where(d.Documents[i]), value)
			}
		} else if m := dayName.FindStringSubmatch(value); m != nil {
			day, month, year = number(m[1]), text.Month(m[2]), number(m[3])
		} else if m := nameDay.FindStringSubmatch(value); m != nil {
			month, day, year = text.Month(m[1]), number(m[2]), number(m[3])
		} else if strings.TrimSpace(value) == "" {
			continue
		}
		date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
		if !slices.Equal([]int{date.Year(), int(date.Month()), date.Day()}, []int{year, month, day}) {
			return nil, fmt.Errorf("%s: %q in the column %q is not a date with a four-digit year, such as 2023-01-31", Where(d.Documents[i]), value, column)
		}
		dates[i] = date.Format(time.DateOnly)
	}
	return dates, nil
}
