package deid

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tenfold/tenfold/methods/span"
	"github.com/tenfold/tenfold/methods/text"
)

// A Replacer says what takes the place of identifiers. The zero value masks them by tag.
type Replacer struct {
	// Key, if not empty, is the secret from which surrogates and date shifts derive.
	Key      []byte
	Language string
}

// Edits returns replacements, in order and apart, that cover every span.
func (r Replacer) Edits(source, patient string, spans []span.Span) (edits []span.Edit) {
	for _, s := range span.Union(spans) {
		old, replacement := source[s.Start:s.End], ""
		if len(r.Key) > 0 {
			replacement = r.surrogate(s.Label, old, patient)
		}
		if replacement == "" || strings.Contains(text.Fold(replacement), text.Fold(old)) {
			replacement = "[" + s.Label + "]"
		}
		edits = append(edits, span.Edit{Range: span.Range{Start: s.Start, End: s.End}, Text: replacement})
	}
	return edits
}

// dice are the same for the same key, purpose and value.
func (r Replacer) dice(purpose, value string) *rand.ChaCha8 {
	mac := hmac.New(sha256.New, r.Key)
	mac.Write([]byte(purpose + "\x00" + text.Fold(strings.TrimSpace(value))))
	return rand.NewChaCha8([32]byte(mac.Sum(nil)))
}

// A patient's dates move back by between these numbers of days, so that the month always changes.
const shortestShift, longestShift = 32, 330

// The words by which the tags of other tag sets are understood.
var (
	dateTag   = regexp.MustCompile(`(?i)date|datum|fecha`)
	nameTag   = regexp.MustCompile(`(?i)name|namn|nombre|\A(?:per|person|doctor)\z`)
	numberTag = regexp.MustCompile(`(?i)num|identifier|phone|fax|(?:\A|_)id(?:_|\z)`)
	letters   = regexp.MustCompile(`[\pL\pM\pN]+`)
)

// surrogate returns "" where a tag must do.
func (r Replacer) surrogate(tag, old, patient string) string {
	serial := fmt.Sprintf("%012x", r.dice("serial", old).Uint64()>>16)
	switch {
	case tag == age:
		return ""
	case tag == email:
		return "person" + serial + "@example.org"
	case tag == url:
		return "https://example.org/" + serial
	case dateTag.MatchString(tag):
		shifted, _ := shift(old, r.Language, -shortestShift-int(r.dice("shift", patient).Uint64()%(longestShift-shortestShift+1)))
		return shifted
	case nameTag.MatchString(tag):
		return letters.ReplaceAllStringFunc(old, r.word)
	case numberTag.MatchString(tag) && strings.ContainsAny(old, "0123456789"):
		return r.number(old, tag == socialSecurity)
	case tag == relation || tag == ethnicity:
		return ""
	}
	return "[" + tag + "_" + serial + "]"
}

// word makes up a name from syllables, so that it is unlikely to be anyone's.
func (r Replacer) word(old string) string {
	if slices.Contains([]string{"dr", "prof"}, text.Fold(old)) {
		return old
	}
	if slices.Contains([]string{"mr", "mrs", "ms", "miss"}, text.Fold(old)) {
		return casedAs(old, "mx")
	}
	const consonants, vowels = "bdfgklmnprstv", "aeiou"
	for dice := r.dice("name", old); ; {
		var made []byte
		for range 3 {
			made = append(made, consonants[dice.Uint64()%13], vowels[dice.Uint64()%5])
		}
		if utf8.RuneCountInString(old) == 1 {
			made = made[:1]
		}
		if !strings.Contains(string(made), text.Fold(old)) {
			return casedAs(old, string(made))
		}
	}
}

// number keeps the punctuation. It draws from the right, by the last ten characters,
// so that a personnummer gets the same surrogate in 10 digits and in 12. That
// surrogate has the month 9x, which no person's has.
func (r Replacer) number(old string, personal bool) string {
	plain := strings.Join(letters.FindAllString(old, -1), "")
	dice, made, place := r.dice("number", text.Suffix(plain, 10)), []rune(old), 0
	for i := len(made) - 1; i >= 0; i-- {
		switch c := made[i]; {
		case unicode.IsDigit(c):
			if made[i], place = '0'+rune(dice.Uint64()%10), place+1; personal && (place == 8 || place == 11) {
				made[i] = '9'
			} else if personal && place == 12 {
				made[i] = '1'
			}
		case unicode.IsLetter(c):
			made[i] = 'A' + rune(dice.Uint64()%26)
		}
	}
	return string(made)
}
