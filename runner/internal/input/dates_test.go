package input

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tenfold/tenfold/datasets/corpus"
)

func TestDates(t *testing.T) {
	for cells, want := range map[string]string{
		"2023-04-03|20230403|2023/4/3 10:30|3 April 2023|Apr 3, 2023|3 april 2023": strings.Repeat("2023-04-03 ", 6),
		"03/04/2023|13.04.2023": "2023-04-03 2023-04-13 ",
		"04/03/2023|4/13/2023":  "2023-04-03 2023-04-13 ",
		"03/04/2023":            "day or the month first",
		"2023-02-30":            "is not a date",
	} {
		d := new(Data)
		for cell := range strings.SplitSeq(cells, "|") {
			d.Documents = append(d.Documents, corpus.Document{Fields: map[string]string{"d": cell}})
		}
		dates, err := d.Dates("d", "")
		if got := fmt.Sprint(strings.Join(dates, " "), " ", err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", cells, got, want)
		}
	}
}
