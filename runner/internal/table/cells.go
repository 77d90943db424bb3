package table

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Count spells a whole number with commas between thousands.
func Count(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Several spells a count with its noun, as in "1 label" and "2 labels".
func Several(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}

// Some lists at most limit items, and says how many more there are.
func Some(items []string, limit int) string {
	if len(items) <= limit {
		return strings.Join(items, "; ")
	}
	return fmt.Sprintf("%s and %s more", strings.Join(items[:limit], "; "), Count(len(items)-limit))
}

// Fixed spells a number with so many decimals. An undefined one is empty.
func Fixed(x float64, decimals int) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return ""
	}
	s := strconv.FormatFloat(x, 'f', decimals, 64)
	if strings.Trim(s, "-0.") == "" {
		return strings.TrimPrefix(s, "-")
	}
	return s
}

// Signed is Fixed with a plus sign on what is positive.
func Signed(x float64, decimals int) string {
	s := Fixed(x, decimals)
	if x > 0 && strings.Trim(s, "0.") != "" {
		return "+" + s
	}
	return s
}

// Percent spells a share as a percentage.
func Percent(share float64, decimals int) string {
	if s := Fixed(100*share, decimals); s != "" {
		return s + "%"
	}
	return ""
}

// P spells a p-value.
func P(p float64) string {
	if p < 0.001 {
		return "<0.001"
	}
	return Fixed(p, 3)
}

// Number spells a value for a CSV file, to ten significant digits.
func Number(x float64) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return ""
	}
	return strconv.FormatFloat(x+0, 'g', 10, 64)
}

// Ordinal spells a number that counts from 1. Zero, which means none, is empty.
func Ordinal(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
