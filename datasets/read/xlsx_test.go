package read

import (
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestWorkbook(t *testing.T) {
	files{"broken.xlsx": "id,text\n"}.write(t)
	book := excelize.NewFile()
	must(t, book.SetSheetRow("Sheet1", "A1", &[]any{"A sheet of remarks"}))
	_, err := book.NewSheet("Notes")
	must(t, err)
	for cell, row := range map[string][]any{
		"A1": {"Synthetic export"},
		"B3": {" ID", "Text", "Codes"},
		"B4": {1001, "Cough & Ménière", "038.9;345.10"},
		"B6": {"b", "Clear", "010"},
		"B7": {"c", "No code"},
	} {
		must(t, book.SetSheetRow("Notes", cell, &row))
	}
	must(t, book.SaveAs("n.xlsx"))
	o := Options{ID: "id", Labels: []string{"codes"}}
	if got, want := outline("n.xlsx", o), "1001|Cough & Ménière|038.9+345.10/b|Clear|010/c|No code|/"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if header, rows, err := Peek("n.xlsx", Options{}, 2); err != nil || !slices.Equal(header, []string{"ID", "Text", "Codes"}) || len(rows) != 2 {
		t.Errorf("Peek gave %q, %q, %v", header, rows, err)
	}
	if got := outline("broken.xlsx", o); !strings.Contains(got, "not an xlsx workbook") {
		t.Error(got)
	}
}
