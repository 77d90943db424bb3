package text

import "strings"

// Sentences cuts tokens into sentences, which are slices of tokens that together
// hold all of it. See [StartsSentence] for the rules.
func Sentences(tokens []Token) [][]Token {
	var sentences [][]Token
	start := 0
	for i := 1; i <= len(tokens); i++ {
		if i == len(tokens) || StartsSentence(tokens, i) {
			sentences = append(sentences, tokens[start:i:i])
			start = i
		}
	}
	return sentences
}

// StartsSentence reports whether tokens[i] is the first of a sentence.
//
// A sentence ends after a full stop, ! or ? and any closing quotes or brackets,
// but not inside a number or after a common English, Swedish or Spanish
// abbreviation. It also ends at an empty line. A single line break ends it only
// before a list item or a "Heading:", or when a line too short to have been
// wrapped is followed by a capitalised word.
func StartsSentence(tokens []Token, i int) bool {
	if i == 0 || tokens[i].Blank || tokens[i].Line && startsLine(tokens, i) {
		return true
	}
	if tokens[i-1].Word || isStop(tokens[i].Form) || isCloser(tokens[i].Form) && touches(tokens, i) {
		return false
	}
	stop := i - 1
	for stop > 0 && isCloser(tokens[stop].Form) && touches(tokens, stop) {
		stop--
	}
	if !isStop(tokens[stop].Form) || tokens[i].Form == "," {
		return false
	}
	if stop < i-1 && !tokens[i].Upper && tokens[i-1].Form == ")" {
		return false // an aside, as in "a nodule (new?) in the lobe"
	}
	return tokens[stop].Form != "." || isFullStop(tokens, stop, i)
}

// isFullStop reports whether the dot at tokens[dot] ends a sentence before tokens[next].
func isFullStop(tokens []Token, dot, next int) bool {
	after := tokens[next]
	if touches(tokens, next) && after.Word {
		// A missing space, as in "effusion.No", or else 3.5, e.g and name.org.
		return after.Title && len(after.Form) > 1 && dot > 0 && (len(tokens[dot-1].Form) > 1 || !tokens[dot-1].Word)
	}
	if !touches(tokens, dot) || !tokens[dot-1].Word {
		return true
	}
	w := dot - 1
	word := tokens[w].Form
	if isItemNumber(word) {
		return w > 0 && !tokens[w].Line && (touches(tokens, w) || !isStop(tokens[w-1].Form) || w > 1 && isItemNumber(tokens[w-2].Form))
	}
	if w >= 2 && tokens[w-1].Form == "." && touches(tokens, w) && touches(tokens, w-1) && leading[tokens[w-2].Form+"."+word] {
		return false
	}
	if leading[word] {
		return false
	}
	if len(word) == 1 || trailing[word] {
		return after.Upper
	}
	return true
}

// Hard-wrapped lines are taken to be longer than this many bytes.
const shortLine = 45

// startsLine reports whether the line that starts at tokens[i] is a new sentence.
func startsLine(tokens []Token, i int) bool {
	t, last := tokens[i], tokens[i-1]
	if i+1 < len(tokens) {
		switch t.Form {
		case "-", "*", "•", "–", "·":
			return !touches(tokens, i+1) || !isDigit(tokens[i+1].Form[0])
		}
		mark := tokens[i+1].Form
		spaced := i+2 < len(tokens) && !touches(tokens, i+2) && !tokens[i+2].Line
		if spaced && (isItemNumber(t.Form) && mark == "." || (isItemNumber(t.Form) || len(t.Form) == 1) && mark == ")") {
			return !joining[last.Form]
		}
	}
	if joining[last.Form] || !t.Word || isDigit(t.Form[0]) {
		return false
	}
	for j := i + 1; j < min(i+4, len(tokens)) && tokens[j-1].Word && !tokens[j].Line; j++ {
		if tokens[j].Form == ":" && (j == i+1 || t.Upper) {
			return true
		}
	}
	if !t.Title || !last.Word {
		return false
	}
	first := i - 1
	for first > 0 && !tokens[first].Line {
		first--
	}
	return last.End-tokens[first].Start <= shortLine
}

// touches reports whether no space stands before tokens[i].
func touches(tokens []Token, i int) bool { return i > 0 && tokens[i-1].End == tokens[i].Start }

func isDigit(c byte) bool { return c-'0' < 10 }

func isItemNumber(s string) bool { return len(s) <= 2 && isDigit(s[0]) && isDigit(s[len(s)-1]) }

func isStop(s string) bool { return s == "." || s == "!" || s == "?" || s == "…" }

func isCloser(s string) bool {
	switch s {
	case ")", "]", `"`, "'", "”", "’", "»":
		return true
	}
	return false
}

var (
	// Abbreviations that never end a sentence.
	leading = set(`dr drs mr mrs prof vs cf fig figs approx e.g i.e
		t.ex bl.a p.g.a pga s.k d.v.s dvs resp enl inkl ev
		dra sr sra srta aprox p.ej`)
	// Abbreviations that end one only before a capital.
	trailing = set(`etc al pt pts st ms wk wks yr yrs hx incl esp ca pat bilat susp
		kl osv tabl vä hö avd sin dx hosp núm`)
	// What a wrapped line may end with, and a sentence does not.
	joining = set(`, of for with without and or nor the a an to in on at by from any denies
		av för med utan och eller på till i
		de del con sin y o ni el la los las en por para`)
)

func set(words string) map[string]bool {
	s := map[string]bool{}
	for _, w := range strings.Fields(words) {
		s[w] = true
	}
	return s
}
