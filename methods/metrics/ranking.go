package metrics

import "slices"

// A Ranking scores one document's ranked labels against its gold ones.
type Ranking struct {
	gold int
	// hits holds the places of the gold labels that were ranked, from 1.
	hits []int
}

// Rank compares labels, best first, with the gold ones.
func Rank(gold, ranked []int32) Ranking {
	r := Ranking{gold: len(gold)}
	for k, label := range ranked {
		if slices.Contains(gold, label) {
			r.hits = append(r.hits, k+1)
		}
	}
	return r
}

// AveragePrecision counts a gold label that is not ranked as 0. It is NaN without gold labels.
func (r Ranking) AveragePrecision() (sum float64) {
	for found, place := range r.hits {
		sum += float64(found+1) / float64(place)
	}
	return sum / float64(r.gold)
}

// At returns the precision and recall of the first k places.
func (r Ranking) At(k int) (precision, recall float64) {
	found, _ := slices.BinarySearch(r.hits, k+1)
	return float64(found) / float64(k), float64(found) / float64(r.gold)
}
