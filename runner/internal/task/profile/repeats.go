package profile

import (
	"maps"
	"math/bits"
)

// repeats counts what has been seen before. Past mostHashes it follows only the
// hashes that start with level zero bits, and scales their counts up (Gibbons 2001).
type repeats struct {
	again map[uint64]int
	level int
}

const mostHashes = 1 << 20

func (r *repeats) add(hash uint64, weight int) {
	if bits.LeadingZeros64(hash) < r.level {
		return
	}
	if r.again == nil {
		r.again = map[uint64]int{}
	}
	if n, seen := r.again[hash]; seen {
		r.again[hash] = n + weight
		return
	}
	if r.again[hash] = 0; len(r.again) > mostHashes {
		r.level++
		maps.DeleteFunc(r.again, func(hash uint64, _ int) bool { return bits.LeadingZeros64(hash) < r.level })
	}
}

// total returns the weight of all repeats, which is an estimate if level is not 0.
func (r *repeats) total() (sum int) {
	for _, n := range r.again {
		sum += n
	}
	return sum << r.level
}
