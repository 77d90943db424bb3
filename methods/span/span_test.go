package span

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/tenfold/tenfold/methods/metrics"
)

func at(label string, start, end int) Span { return Span{Label: label, Start: start, End: end} }

func TestMatchersByHand(t *testing.T) {
	gold, others := []Span{at("A", 0, 4), at("B", 5, 9), at("A", 10, 14), at("A", 30, 31)}, []Span{at("A", 0, 4), at("C", 5, 9), at("A", 11, 14)}
	for m, want := range map[Matcher]metrics.Counts{SameClassAndSpan: {TP: 1, FP: 2, FN: 3}, SameSpan: {TP: 2, FP: 1, FN: 2}, SameClass: {TP: 2, FP: 1, FN: 2}, Overlap: {TP: 3, FN: 1}} {
		if got := Count(gold, others, m); got != want {
			t.Errorf("matcher %d: %+v, want %+v", m, got, want)
		}
	}
}

func TestUnionCoversExactlyWhatItsSpansDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var spans []Span
		var want, got [60]bool
		for range rapid.IntRange(0, 8).Draw(t, "n") {
			start := rapid.IntRange(0, 49).Draw(t, "start")
			spans = append(spans, at("A", start, start+rapid.IntRange(1, 10).Draw(t, "length")))
			for i := start; i < spans[len(spans)-1].End; i++ {
				want[i] = true
			}
		}
		for _, s := range Union(spans) {
			for i := s.Start; i < s.End; i++ {
				got[i] = !got[i] // an overlap would undo itself
			}
		}
		if got != want {
			t.Errorf("the union of %v is %v", spans, Union(spans))
		}
	})
}
