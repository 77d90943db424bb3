package survey

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/tenfold/tenfold/methods/stats"
)

// An Adjustment is an effect before and after stratifying by the confounders.
// Both are of the same people: those of both parts who answered every confounder.
type Adjustment struct {
	// Crude and Adjusted are undefined where there is no other answer to adjust for.
	Crude, Adjusted stats.Test
	// ExplainedBy names the confounders that each remove more than half of the
	// crude difference, or all of them if only together they do.
	ExplainedBy []string
}

// ExplainedRule states when a confounder is said to explain an effect.
const ExplainedRule = "A confounder explains an effect if Mantel-Haenszel adjustment for it removes more than half of the difference. Crude and adjusted differences use both parts."

// strata numbers each person's combination of confounders, or is −1 where one is missing.
type strata struct {
	of []int32
	n  int
}

func stratify(confounders []*Answer) strata {
	s, number := strata{of: make([]int32, len(confounders[0].Of))}, map[string]int32{}
	var key []byte
people:
	for p := range s.of {
		s.of[p], key = -1, key[:0]
		for _, c := range confounders {
			if len(c.Of[p]) == 0 {
				continue people
			}
			for _, v := range c.Of[p] {
				key = binary.AppendUvarint(key, uint64(v)+1)
			}
			key = append(key, 0)
		}
		if _, seen := number[string(key)]; !seen {
			number[string(key)] = int32(len(number))
		}
		s.of[p] = number[string(key)]
	}
	s.n = len(number)
	return s
}

// count returns, for each stratum, the people who answered as N, and those who chose the value as A.
func (s strata) count(people Parts, h Hypothesis) []stats.Fourfold {
	tables := make([]stats.Fourfold, s.n)
	for _, p := range slices.Concat(people.Discovery, people.Held) {
		if own := h.Answer.Of[p]; s.of[p] >= 0 && len(own) > 0 {
			if tables[s.of[p]].N++; slices.Contains(own, int32(h.Value)) {
				tables[s.of[p]].A++
			}
		}
	}
	return tables
}

func (s Search) adjust(hypotheses []Hypothesis) {
	stratified, wholes := map[string]strata{}, map[string][]stats.Fourfold{}
	within := func(h Hypothesis, confounders []*Answer) (a Adjustment) {
		var names []string
		for _, c := range confounders {
			names = append(names, c.Name)
		}
		by, of := fmt.Sprintf("%q", names), fmt.Sprintf("%q %q %d", names, h.Answer.Name, h.Value)
		if stratified[by].of == nil {
			stratified[by] = stratify(confounders)
		}
		if wholes[of] == nil {
			wholes[of] = stratified[by].count(s.Everyone, h)
		}
		var sum stats.Fourfold
		tables := stratified[by].count(s.Groups[h.Group], h)
		for k, whole := range wholes[of] {
			t := &tables[k]
			t.B, t.M = whole.A-t.A, whole.N-t.N
			sum = stats.Fourfold{A: sum.A + t.A, N: sum.N + t.N, B: sum.B + t.B, M: sum.M + t.M}
		}
		a.Crude, a.Adjusted = sum.Test(), stats.MantelHaenszel(tables)
		if a.Crude.Difference != 0 && a.Adjusted.Difference/a.Crude.Difference < 0.5 {
			a.ExplainedBy = names
		}
		return a
	}
	for k, h := range hypotheses {
		others := slices.DeleteFunc(slices.Clone(s.Confounders), func(c *Answer) bool { return slices.Contains(h.Answer.Parts, c.Name) })
		if len(others) == 0 {
			hypotheses[k].Crude, hypotheses[k].Adjusted = stats.MantelHaenszel(nil), stats.MantelHaenszel(nil)
			continue
		}
		var alone []string
		for c := range others {
			alone = append(alone, within(h, others[c:c+1]).ExplainedBy...)
		}
		if hypotheses[k].Adjustment = within(h, others); alone != nil {
			hypotheses[k].ExplainedBy = alone
		}
	}
}
