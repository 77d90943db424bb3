package concept

import (
	"slices"
	"strings"

	"github.com/tenfold/tenfold/methods/text"
)

// Parts of a title, between commas, that no note would contain.
var fillers = []string{
	"not elsewhere classified", "not otherwise specified", "site unspecified", "site not specified",
	"organism unspecified", "nec", "no especificado", "no especificada", "sai",
}

func isFiller(part []text.Token) bool {
	return slices.ContainsFunc(fillers, func(filler string) bool {
		for _, t := range part {
			var word string
			if word, filler, _ = strings.Cut(filler, " "); word != t.Form {
				return false
			}
		}
		return filler == ""
	})
}

func isUnspecified(form string) bool {
	switch form {
	case "unspecified", "ospecificerad", "ospecificerat", "ospecificerade":
		return true
	}
	return false
}

// titleParts appends to parts what stands between a title's commas, less its
// bracketed asides and fillers. It overwrites tokens.
func titleParts(parts [][]text.Token, tokens []text.Token) [][]text.Token {
	tokens = dropAsides(tokens)
	start := 0
	for i := 0; i <= len(tokens); i++ {
		if i < len(tokens) && (tokens[i].Form != "," || inChemicalName(tokens, i)) {
			continue
		}
		part := tokens[start:i]
		start = i + 1
		if len(part) > 0 && isUnspecified(part[0].Form) {
			if len(parts) > 0 {
				continue // ", unspecified site"
			}
			part = part[1:]
		}
		if n := len(part) - 1; n >= 0 && (part[n].Form == "nos" || part[n].Form == "uns" || isUnspecified(part[n].Form)) {
			if !isFiller(part) && (n > 0 || len(parts) > 0) {
				part = part[:n]
			}
		}
		if len(part) > 0 && (len(parts) == 0 || !isFiller(part)) {
			parts = append(parts, part)
		}
	}
	return parts
}

// inChemicalName reports whether the comma at i is like that of 2,4-D or N,N-.
func inChemicalName(tokens []text.Token, i int) bool {
	return i > 0 && i+1 < len(tokens) && tokens[i].End == tokens[i+1].Start && len(tokens[i+1].Form) <= 2
}

// dropAsides removes brackets and what they hold, except inside a word such as
// benzo(a)pyrene. It overwrites tokens.
func dropAsides(tokens []text.Token) []text.Token {
	kept := tokens[:0]
	depth, open := 0, 0
	for i, t := range tokens {
		kept = append(kept, t)
		switch t.Form {
		case "(", "[":
			if depth++; depth == 1 {
				open = len(kept) - 1
			}
		case ")", "]":
			if depth == 0 {
				continue
			}
			depth--
			inWord := open > 0 && kept[open-1].End == kept[open].Start &&
				i+1 < len(tokens) && t.End == tokens[i+1].Start && tokens[i+1].Form != ","
			if depth == 0 && !inWord {
				kept = kept[:open]
			}
		}
	}
	return kept
}

func isHyphen(form string) bool {
	return form == "-" || form == "‐" || form == "‑" || form == "–"
}

func isApostrophe(form string) bool { return form == "'" || form == "’" }

// ignored reports whether matching passes over tokens[i]: a hyphen, a dot, an
// apostrophe or the s of a possessive.
func ignored(tokens []text.Token, i int) bool {
	form := tokens[i].Form
	if tokens[i].Word {
		return form == "s" && i > 0 && isApostrophe(tokens[i-1].Form) && tokens[i-1].End == tokens[i].Start
	}
	return isHyphen(form) || isApostrophe(form) || form == "."
}

var functionWords = map[string]string{
	"en": `a all an and any are as at be been both but by can did do does each for from had has have he her
		him his if in into is it its may me my no none nor not of on or other others our she so some such than
		that the their them then there these they this those to us was we were when which who will with
		without yes you`,
	"sv": `alla andra annan annat att av de dem den denna det detta du där efter ej eller en ett från för han
		har hon i inga ingen inget inte jag kan med men mot när och om på sig som till under utan var vi vid är`,
	"es": `a al como con de del e el ella en entre era es esta este fue ha hay la las le lo los más ni no o otra
		otras otro otros para pero por que se si sin sobre son su sus u un una y ya`,
}
