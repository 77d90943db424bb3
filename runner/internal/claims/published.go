package claims

import (
	"fmt"

	"github.com/tenfold/tenfold/runner/internal/table"
)

// Published is a table of figures from elsewhere, printed apart from the measured ones.
type Published struct {
	Source  string     `json:"source" required:"true" doc:"The paper and table, such as Zhang 2008, Table 2."`
	Corpus  string     `json:"corpus" required:"true" doc:"What the figures were measured on."`
	Columns []string   `json:"columns" required:"true" doc:"The headings."`
	Rows    [][]string `json:"rows" required:"true" doc:"The cells, printed as typed."`
	Note    string     `json:"note,omitempty" doc:"A sentence for the footer."`
}

// Check implements spec.Checker.
func (p *Published) Check() error {
	for i, row := range p.Rows {
		if len(row) != len(p.Columns) {
			return fmt.Errorf("row %d has %d cells for %d columns", i+1, len(row), len(p.Columns))
		}
	}
	return nil
}

// Table returns the figures, titled as published.
func (p Published) Table() table.Table {
	t := table.Table{Title: fmt.Sprintf("Published: %s, on %s", p.Source, p.Corpus), Header: p.Columns, Rows: p.Rows, Labels: 1}
	if p.Note != "" {
		t.Notes = []string{p.Note}
	}
	return t
}
