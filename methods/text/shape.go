package text

import (
	"unicode"
	"unicode/utf8"
)

// Shape returns a word with capitals as X, other letters as x and digits as 9,
// and with no symbol repeated more than run times: Xx for Anna if run is 1.
func Shape(word string, run int) string {
	shape := make([]byte, 0, 16)
	last, repeats := rune(0), 0
	for _, r := range word {
		switch {
		case unicode.IsMark(r):
			continue
		case unicode.IsUpper(r):
			r = 'X'
		case unicode.IsLetter(r):
			r = 'x'
		case unicode.IsDigit(r):
			r = '9'
		}
		if repeats++; r != last {
			last, repeats = r, 1
		}
		if repeats <= run {
			shape = utf8.AppendRune(shape, r)
		}
	}
	return string(shape)
}

// Prefix returns the first n code points of a word, or all of a shorter one.
func Prefix(word string, n int) string {
	for at := range word {
		if n--; n < 0 {
			return word[:at]
		}
	}
	return word
}

// Suffix returns the last n code points of a word, or all of a shorter one.
func Suffix(word string, n int) string {
	at := len(word)
	for ; n > 0 && at > 0; n-- {
		_, size := utf8.DecodeLastRuneInString(word[:at])
		at -= size
	}
	return word[at:]
}
