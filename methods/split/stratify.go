package split

import "container/heap"

// A stratum is the state of one label.
type stratum struct {
	units    []int32 // the units that have the label
	held     []int32 // examples placed, by fold
	left     int     // examples not yet placed
	position int     // in the queue, or -1 once taken from it
}

// stratify places every unit that has a label. It takes the label with the
// fewest examples left, gives each of its units to the fold that most lacks
// that label, and repeats. Rare labels go first because frequent ones can
// still be evened out later.
func stratify(d *dealer, units []unit, labels [][]int32) {
	strata := map[int32]*stratum{}
	var queue rarestFirst
	for i, u := range units {
		for _, doc := range u {
			for _, label := range labels[doc] {
				s := strata[label]
				if s == nil {
					s = &stratum{held: make([]int32, len(d.sizes)), position: len(queue)}
					strata[label] = s
					queue = append(queue, s)
				}
				s.units = append(s.units, int32(i))
				s.left++
			}
		}
	}
	heap.Init(&queue)
	for len(queue) > 0 {
		rarest := heap.Pop(&queue).(*stratum)
		for _, i := range rarest.units {
			if d.placed(units[i]) {
				continue
			}
			fold := d.place(units[i], rarest.held)
			for _, doc := range units[i] {
				for _, label := range labels[doc] {
					s := strata[label]
					s.held[fold]++
					s.left--
					if s.position >= 0 {
						heap.Fix(&queue, s.position)
					}
				}
			}
		}
	}
}

// rarestFirst is a heap of strata by the number of examples left.
type rarestFirst []*stratum

func (q rarestFirst) Len() int           { return len(q) }
func (q rarestFirst) Less(i, j int) bool { return q[i].left < q[j].left }

func (q rarestFirst) Swap(i, j int) {
	q[i], q[j] = q[j], q[i]
	q[i].position, q[j].position = i, j
}

func (q *rarestFirst) Push(x any) {
	s := x.(*stratum)
	s.position = len(*q)
	*q = append(*q, s)
}

func (q *rarestFirst) Pop() any {
	last := len(*q) - 1
	s := (*q)[last]
	*q, s.position = (*q)[:last], -1
	return s
}
