package negate

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tenfold/tenfold/methods/negation"
	"github.com/tenfold/tenfold/methods/span"
	"github.com/tenfold/tenfold/runner/internal/input"
	"github.com/tenfold/tenfold/runner/internal/job"
	"github.com/tenfold/tenfold/runner/internal/store"
	"github.com/tenfold/tenfold/runner/internal/table"
	"github.com/tenfold/tenfold/runner/internal/task"
)

var classes = [...]string{"certain", "uncertain", "negated", "undefined"}

// A tally counts sentences, and those of each class.
type tally struct {
	sentences int
	of        [len(classes)]int
}

func (t *tally) add(other tally) {
	t.sentences += other.sentences
	for c, n := range other.of {
		t.of[c] += n
	}
}

func (t tally) share(class int) float64 { return float64(t.of[class]) / float64(t.sentences) }

func (p passage) tally(scopes []negation.Scope, undefined []span.Range) (t tally) {
	for _, s := range p.sentences {
		switch t.sentences++; {
		case slices.ContainsFunc(undefined, func(u span.Range) bool { return u.Start < s.End && s.Start < u.End }):
			t.of[3]++
		case holds(s, scopes, negation.Uncertain):
			t.of[1]++
		default:
			t.of[0]++
		}
		if holds(s, scopes, negation.Negated) {
			t.of[2]++
		}
	}
	return t
}

// A source is the annotations or one detector, with its tally of each document that it saw.
type source struct {
	name    string
	tallies []tally
}

func (st *study) sources(results []job.Result) (sources []source, err error) {
	found, err := job.Unpack[[][]negation.Scope](results)
	if st.marked {
		sources = append(sources, source{name: "annotations"})
		for _, p := range st.passages {
			sources[0].tallies = append(sources[0].tallies, p.tally(p.gold, p.undefined))
		}
	}
	for j, scopes := range found {
		if j == 0 || st.jobs[j].System != st.jobs[j-1].System {
			sources = append(sources, source{st.jobs[j].Algorithm, make([]tally, len(st.passages))})
		}
		for k, i := range st.tests[j] {
			sources[len(sources)-1].tallies[i] = st.passages[i].tally(scopes[k], nil)
		}
	}
	return sources, err
}

// A group is the documents that have one value in one column.
type group struct {
	column, value string
	documents     []int
}

// groups returns all documents, and then those of each category and code, largest first.
func (st *study) groups() []group {
	all := []group{{column: "all"}}
	for i := range st.passages {
		all[0].documents = append(all[0].documents, i)
	}
	add := func(column string, values []string, documents []int) {
		names, of := input.Categories(values)
		groups := make([]group, len(names))
		for k, g := range of {
			if g >= 0 {
				groups[g] = group{column, names[g], append(groups[g].documents, documents[k])}
			}
		}
		slices.SortStableFunc(groups, func(a, b group) int { return len(b.documents) - len(a.documents) })
		all = append(all, groups...)
	}
	for _, column := range st.Dataset.Categories {
		add(column, st.data.Column(column), all[0].documents)
	}
	var codes []string
	var coded []int
	for i, d := range st.data.Documents {
		if st.negated == nil {
			codes, coded = append(codes, d.Labels...), append(coded, slices.Repeat([]int{i}, len(d.Labels))...)
		}
	}
	add("code", codes, coded)
	return all
}

const shownGroups = 12

func (st *study) gather(_ context.Context, results []job.Result) (*task.Report, error) {
	sources, err := st.sources(results)
	if err != nil {
		return nil, err
	}
	t := table.Table{Title: "Shares of sentences", Header: append([]string{"found by", "by", "group", "sentences"}, classes[:]...), Labels: 3, Notes: []string{
		"Certain, uncertain and undefined sentences add up to all, and any of them may also be negated. Only annotations can call a sentence undefined.",
		fmt.Sprintf("The table shows each column's %d largest groups, and shares.csv all.", shownGroups),
	}}
	undefined, groups := slices.ContainsFunc(st.passages, func(p passage) bool { return p.undefined != nil }), st.groups()
	var rows [][]string
	for s, from := range sources {
		shown := map[string]int{}
		for _, g := range groups {
			var sum tally
			for _, i := range g.documents {
				sum.add(from.tallies[i])
			}
			row, printed := []string{from.name, g.column, g.value, strconv.Itoa(sum.sentences)}, []string{from.name, g.column, g.value, table.Count(sum.sentences)}
			for c := range classes {
				share := sum.share(c)
				if classes[c] == "undefined" && (s > 0 || !undefined || !st.marked) {
					share = math.NaN()
				}
				row, printed = append(row, table.Number(share)), append(printed, table.Percent(share, 1))
			}
			if rows, shown[g.column] = append(rows, row), shown[g.column]+1; shown[g.column] <= shownGroups {
				t.Rows = append(t.Rows, printed)
			}
		}
	}
	report := &task.Report{
		Scores: job.Scores(st.jobs, results),
		Tables: []table.Table{t.Without(func(_ int, cells []string) bool { return strings.Join(cells, "") == "" })},
		Files:  []store.File{task.CSV("shares.csv", append([]string{"source", "column", "value", "sentences"}, classes[:]...), slices.Values(rows))},
	}
	if st.folds != nil {
		report.Files = append(report.Files, st.folds.Files(st.data)...)
	}
	if st.data.Language == "sv" {
		report.Notes = []string{"The Swedish rules are checked only on the project's own examples."}
	}
	return report, nil
}
