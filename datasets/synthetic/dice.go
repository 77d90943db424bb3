package synthetic

import (
	"math/rand/v2"
	"strings"
)

// dice draws with integer arithmetic on PCG's raw output, which is the same on
// every platform and in every release of Go.
type dice struct{ source *rand.PCG }

func (d dice) below(n int) int { return int(d.source.Uint64() % uint64(n)) }

func (d dice) chance(percent int) bool { return d.below(100) < percent }

func (d dice) pick(from []string) string { return from[d.below(len(from))] }

// favour picks the first item more often than the second, and so on.
func (d dice) favour(from []string) string {
	for {
		for _, item := range from {
			if d.chance(55) {
				return item
			}
		}
	}
}

// condition draws, by weight, one of the conditions that fit. At least one must.
func (d dice) condition(fits func(condition) bool) condition {
	var drawn condition
	total := 0
	for _, c := range conditions {
		if fits(c) {
			total += c.weight
			if d.below(total) < c.weight {
				drawn = c
			}
		}
	}
	return drawn
}

// sentence puts one of a condition's wordings into one of the frames.
func (d dice) sentence(frames []string, c condition) string {
	s := strings.Replace(d.pick(frames), "%", d.favour(c.wordings), 1)
	return strings.ToUpper(s[:1]) + s[1:]
}
