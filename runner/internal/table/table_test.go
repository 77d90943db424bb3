package table_test

import (
	"encoding/csv"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tenfold/tenfold/runner/internal/table"
)

func TestTransposed(t *testing.T) {
	got := table.Table{Title: "T", Header: []string{"", "F1", "F2"}, Rows: [][]string{{"flat", "1", "2"}, {"tree", "3"}}}.Transposed()
	want := table.Table{Title: "T", Header: []string{"", "flat", "tree"}, Rows: [][]string{{"F1", "1", "3"}, {"F2", "2", ""}}, Labels: 1}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if n := (table.Table{}).Transposed().Columns(); n != 0 {
		t.Errorf("an empty table gained %d columns", n)
	}
}

func TestCSVGuardsTextButNotNumbers(t *testing.T) {
	var out strings.Builder
	rows := [][]string{{"=SUM(A1)", "-0.5"}, {"'@a", "1"}, {"'tis", ""}}
	if err := table.WriteCSV(&out, []string{"label", "+value"}, slices.Values(rows), 1); err != nil {
		t.Fatal(err)
	}
	if want := "label,'+value\n'=SUM(A1),-0.5\n''@a,1\n'tis,\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
	if rows[0][0] != "=SUM(A1)" {
		t.Error("the caller's row was changed")
	}
}

func TestCSVReadsBackAsGiven(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("'=+-@\t\r\",aå "))).Draw(t, "text")
		var out strings.Builder
		if err := table.WriteCSV(&out, []string{"a", "b"}, slices.Values([][]string{{text, "1"}})); err != nil {
			t.Fatal(err)
		}
		records, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		if cell := records[1][0]; strings.IndexAny(cell, "=+-@\t\r") == 0 || table.Unguard(cell) != text {
			t.Fatalf("%q was written as %q", text, cell)
		}
	})
}
