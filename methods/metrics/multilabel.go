// Package metrics scores predictions against a gold standard.
//
// A label set is a sorted slice of distinct label numbers, which count from 0.
// Functions that take gold and predicted sets need one of each for every
// document. A score that is undefined is NaN.
package metrics

import "math"

// Counts holds true positives, false positives and false negatives.
type Counts struct{ TP, FP, FN int }

// Add returns the sum of c and other.
func (c Counts) Add(other Counts) Counts {
	return Counts{TP: c.TP + other.TP, FP: c.FP + other.FP, FN: c.FN + other.FN}
}

// Precision is TP/(TP+FP), or NaN if nothing was predicted.
func (c Counts) Precision() float64 { return ratio(c.TP, c.TP+c.FP) }

// Recall is TP/(TP+FN), or NaN if the gold is empty.
func (c Counts) Recall() float64 { return ratio(c.TP, c.TP+c.FN) }

// F1 is 2TP/(2TP+FP+FN), or NaN if all three counts are 0.
func (c Counts) F1() float64 { return ratio(2*c.TP, 2*c.TP+c.FP+c.FN) }

func ratio(part, whole int) float64 {
	if whole == 0 {
		return math.NaN()
	}
	return float64(part) / float64(whole)
}

// Micro pools the counts of all documents and labels.
func Micro(gold, predicted [][]int32) Counts {
	var total Counts
	tally(gold, predicted, func(int32) *Counts { return &total })
	return total
}

// ByLabel returns the counts of each label. Every label number must be less
// than labels.
func ByLabel(gold, predicted [][]int32, labels int) []Counts {
	counts := make([]Counts, labels)
	tally(gold, predicted, func(label int32) *Counts { return &counts[label] })
	return counts
}

// tally merges each document's two sets, and adds each outcome to the counts
// of its label.
func tally(gold, predicted [][]int32, of func(label int32) *Counts) {
	for i, g := range gold {
		p := predicted[i]
		for len(g) > 0 || len(p) > 0 {
			switch {
			case len(p) == 0 || len(g) > 0 && g[0] < p[0]:
				of(g[0]).FN++
				g = g[1:]
			case len(g) == 0 || p[0] < g[0]:
				of(p[0]).FP++
				p = p[1:]
			default:
				of(g[0]).TP++
				g, p = g[1:], p[1:]
			}
		}
	}
}

// Macro returns the unweighted means of the labels' precision, recall and F1.
// A label that is neither gold nor predicted is skipped. For the others, an
// undefined precision or recall counts as 0. If every label is skipped, the
// means are NaN.
func Macro(labels []Counts) (precision, recall, f1 float64) {
	n := 0.0
	for _, c := range labels {
		if c == (Counts{}) {
			continue
		}
		n++
		if c.TP > 0 {
			precision += c.Precision()
			recall += c.Recall()
			f1 += c.F1()
		}
	}
	return precision / n, recall / n, f1 / n
}

// Kappa returns Cohen's kappa between two raters who each said yes or no of so many items.
func (c Counts) Kappa(items int) float64 {
	tp, fp, fn, tn := float64(c.TP), float64(c.FP), float64(c.FN), float64(items-c.TP-c.FP-c.FN)
	return 2 * (float64(tp*tn) - float64(fp*fn)) / (float64((tp+fp)*(fp+tn)) + float64((tp+fn)*(fn+tn)))
}
