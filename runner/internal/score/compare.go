package score

import (
	"math"
	"slices"
	"strings"

	"github.com/tenfold/tenfold/methods/stats"
	"github.com/tenfold/tenfold/runner/internal/spec"
)

// Alpha is the level below which a p-value is called significant.
const Alpha = 0.05

// A Baseline says what each system is tested against: the same system with these parts replaced.
type Baseline struct {
	Features       string `json:"features,omitempty" doc:"The baseline's feature set."`
	Representation string `json:"representation,omitempty" doc:"The baseline's representation."`
	Algorithm      string `json:"algorithm,omitempty" doc:"The baseline's algorithm."`
	spec.Place     `json:"-"`
}

func (b Baseline) names() []string { return []string{b.Features, b.Representation, b.Algorithm} }

// Resolve checks the baseline against the systems. If it names nothing, it
// becomes the first algorithm, or else the first of the axis that varies.
func (b Baseline) Resolve(systems []System) (Baseline, error) {
	names := b.names()
	for axis := len(Axes) - 1; axis >= 0; axis-- {
		var valid []string
		for _, s := range systems {
			if name := s.Names()[axis]; !slices.Contains(valid, name) {
				valid = append(valid, name)
			}
		}
		if strings.Join(names, "") == "" && len(valid) > 1 {
			names[axis] = valid[0]
		}
		if names[axis] != "" && !slices.ContainsFunc(valid, func(row string) bool { return IsRow(row, names[axis]) }) {
			return b, b.Errorf(Axes[axis], "compare: %w", spec.Unknown(Axes[axis], names[axis], valid))
		}
	}
	return Baseline{names[0], names[1], names[2], b.Place}, nil
}

// Select returns the systems that have the parts named in want.
func Select(systems []System, want System) ([]System, error) {
	for axis, name := range want.Names() {
		var valid []string
		systems = slices.DeleteFunc(slices.Clone(systems), func(s System) bool {
			if !slices.Contains(valid, s.Names()[axis]) {
				valid = append(valid, s.Names()[axis])
			}
			return name != "" && !IsRow(s.Names()[axis], name)
		})
		if len(systems) == 0 {
			return nil, spec.Unknown(Axes[axis], name, valid)
		}
	}
	return systems, nil
}

// IsRow reports whether a row has this name, or is one of its sweep.
func IsRow(row, name string) bool { return row == name || strings.HasPrefix(row, name+"[") }

// Of returns the baseline of a system. Where the baseline is swept, that is its
// row with the same swept values, or else its first row.
func (b Baseline) Of(system System, systems []System) System {
	names := system.Names()
	for axis, name := range b.names() {
		if name == "" {
			continue
		}
		_, swept, _ := strings.Cut(names[axis], "[")
		found := ""
		for _, s := range systems {
			row := s.Names()[axis]
			if found == "" && IsRow(row, name) || row == name+"["+swept && !IsRow(names[axis], name) {
				found = row
			}
		}
		names[axis] = found
	}
	return systemOf(names)
}

// The tests that a comparison may use.
const (
	PairedT       = "paired-t"
	Welch         = "welch"
	Bootstrap     = "bootstrap"
	Wilcoxon      = "wilcoxon"
	Randomisation = "randomisation"
)

// A Comparison is one test of a system against its baseline.
type Comparison struct {
	Key
	Baseline System
	// BaselineName holds the parts in which the baseline is named.
	BaselineName string
	Name         string
	stats.Test
	// Corrected is Nadeau and Bengio's p, and Holm adjusts that, or P where
	// there is none, over one metric's comparisons.
	Corrected, Holm float64
}

// Test tests the mean of the series a against the mean of b.
func (s *Set) Test(name string, a, b []Key) Comparison {
	x, y := s.Paired(a, b)
	c := Comparison{Key: a[0], Name: name, Corrected: math.NaN()}
	switch name {
	case Welch:
		c.Test = stats.Welch(x, y)
	case Wilcoxon:
		c.Test = stats.Wilcoxon(x, y)
	case Randomisation:
		c.Test = stats.Randomisation(x, y, 1)
	case Bootstrap:
		c.Test = stats.Bootstrap(stats.PairedT(x, y).Difference, s.Samples(a...), s.Samples(b...))
	default:
		c.Test = stats.PairedT(x, y)
		if !s.Runs {
			c.Corrected = stats.CorrectedT(x, y, s.TestOverTrain).P
		}
	}
	return c
}

// Primary names the test that decides marks and claims.
func (d Design) Primary() string {
	if d.Fixed {
		return Bootstrap
	}
	return PairedT
}

// Compare tests each system against its baseline on each metric, by the design's own tests and by more.
func (s *Set) Compare(baseline Baseline, metrics []Metric, more ...string) []Comparison {
	return s.CompareWith(func(system System) (System, string) {
		base := baseline.Of(system, s.Systems)
		return base, baseline.name(base)
	}, metrics, more)
}

// CompareWith is Compare for any rule that gives a system's baseline and its name.
func (s *Set) CompareWith(baseline func(System) (System, string), metrics []Metric, more []string) []Comparison {
	tests := []string{s.Primary()}
	if s.Runs {
		tests = append(tests, Welch)
	}
	for _, name := range more {
		if !slices.Contains(tests, name) {
			tests = append(tests, name)
		}
	}
	var all []Comparison
	for _, metric := range metrics {
		for _, name := range tests {
			var family []Comparison
			var ps []float64
			for _, key := range s.Keys {
				if key.Metric != metric.Name {
					continue
				}
				system, called := baseline(key.System)
				base := Key{system, key.Against, key.Metric}
				if base == key || !s.Has(base) {
					continue
				}
				c := s.Test(name, []Key{key}, []Key{base})
				c.Baseline, c.BaselineName = system, called
				p := c.Corrected
				if math.IsNaN(p) {
					p = c.P
				}
				family, ps = append(family, c), append(ps, p)
			}
			for i, p := range stats.Holm(ps) {
				family[i].Holm = p
			}
			all = append(all, family...)
		}
	}
	return all
}

func (b Baseline) name(base System) string {
	names := base.Names()
	for axis, name := range b.names() {
		if name == "" {
			names[axis] = ""
		}
	}
	return systemOf(names).String()
}

// Verdict says in words what a comparison shows.
func (c Comparison) Verdict() string {
	direction := "higher"
	if c.Difference < 0 {
		direction = "lower"
	}
	switch {
	case c.Degenerate != "":
		return string(c.Degenerate)
	case c.Holm < Alpha:
		return direction
	case c.P < Alpha:
		return direction + ", but not once corrected"
	}
	return "not significant"
}

// Made reports whether there were scores enough for the test.
func (c Comparison) Made() bool { return c.Degenerate != stats.TooFew }
