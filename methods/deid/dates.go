package deid

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/tenfold/tenfold/methods/span"
	"github.com/tenfold/tenfold/methods/text"
)

var (
	dayToken  = regexp.MustCompile(`\A(?:0?[1-9]|[12]\d|3[01])(?:st|nd|rd|th|e|a)?\z`)
	yearToken = regexp.MustCompile(`\A` + yearForm + `\z`)
	shortYear = regexp.MustCompile(`\A\d\d\z`)
)

// writtenDate takes the date round a month's name.
func (f *finder) writtenDate(i int) {
	from, to, parts := i, i+1, 0
	before := i - 1
	for before > i-4 && slices.Contains([]string{"of", "de", "-", ".", ":", "e", "a", "/"}, f.form(before)) {
		before--
	}
	if after := f.past(to, ".", "-", "the"); dayToken.MatchString(f.form(before)) && !f.tokens[i].Line {
		from, parts = before, 1
	} else if dayToken.MatchString(f.form(after)) && !f.is(after+1, measure) {
		to, parts = after+1, 1
	}
	next := f.past(to, ",", ".", "-", "/", "'", "’", "of", "de", "del")
	if yearToken.MatchString(f.form(next)) || shortYear.MatchString(f.form(next)) && strings.ContainsAny(f.form(next-1), "'’-/") {
		to, parts = next+1, parts+1
	}
	cue := slices.Contains([]string{"last", "this", "next"}, f.form(i-1))
	switch whole := len(f.form(i)) > 3 || f.form(i) == "maj" || f.form(i) == "may"; {
	case f.language == "en" && !f.tokens[i].Upper && (parts == 0 || f.form(i) == "may" && parts < 2):
	case parts == 2:
		f.addTokens(fullDate, from, to)
	case parts == 1:
		f.addTokens(datePart, from, to)
	case whole && cue:
		f.addTokens(datePart, i-1, to)
	case whole && (f.is(i-1, stopWord) && !f.proper(i+1) || f.language != "en" && !f.tokens[i].Upper):
		f.addTokens(datePart, i, to)
	}
}

var monthNames = map[string][]string{
	"en": strings.Fields("january february march april may june july august september october november december"),
	"sv": strings.Fields("januari februari mars april maj juni juli augusti september oktober november december"),
	"es": strings.Fields("enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"),
}

// monthOf reads a month's name, whole or cut to three letters, and returns 0 for any other word.
func monthOf(word, language string) int {
	return 1 + slices.IndexFunc(months(language), func(name string) bool { return word == name || word == name[:3] || word == "sept" && name[0] == 's' })
}

func months(language string) []string {
	if names := monthNames[language]; names != nil {
		return names
	}
	return monthNames["en"]
}

var dateField = regexp.MustCompile(`\d+(?i:st|nd|rd|th)?|\pL+`)

// A field is the day, month or year of a date as it is written.
type field struct {
	span.Range
	value int
	named bool
}

// dateFields returns a date's fields, and their order as a string of d, m and y, or "" if that is unclear.
func dateFields(written, language string) (fields []field, order string) {
	month := -1
	for _, m := range dateField.FindAllStringIndex(written, -1) {
		word := written[m[0]:m[1]]
		if n, err := strconv.Atoi(strings.TrimRightFunc(word, unicode.IsLetter)); err == nil {
			fields = append(fields, field{span.Range{Start: m[0], End: m[1]}, n, false})
		} else if n := monthOf(text.Fold(word), language); n > 0 {
			month, fields = len(fields), append(fields, field{span.Range{Start: m[0], End: m[1]}, n, true})
		} else if utf8.RuneCountInString(word) > 4 {
			return nil, ""
		}
	}
	isYear := func(k int) bool { return fields[k].value > 31 && fields[k].End-fields[k].Start == 4 }
	n := len(fields)
	switch {
	case n == 1 && month < 0 && (len(written) == 6 || len(written) == 8):
		v, at := fields[0].value, len(written)-4
		return []field{{span.Range{End: at}, v / 10000, false}, {span.Range{Start: at, End: at + 2}, v / 100 % 100, false}, {span.Range{Start: at + 2, End: at + 4}, v % 100, false}}, "ymd"
	case n == 1 && month == 0:
		return fields, "m"
	case n < 2 || n > 3:
		return nil, ""
	case isYear(0) || n == 3 && month < 0 && language == "sv" && !isYear(2) && !strings.ContainsAny(written, "/."):
		return fields, "ymd"[:n]
	case n == 2 && (isYear(1) || strings.ContainsAny(written, "'’")):
		return fields, "my"
	case month == 0 || month < 0 && fields[0].value <= 12 && (language == "en" || fields[1].value > 12):
		return fields, "mdy"[:n]
	}
	return fields, "dmy"[:n]
}

// shift moves a date by so many days, and keeps its spelling. A missing day counts
// as the 15th, and a missing year as a leap year. It is false if it can't read the date.
func shift(written, language string, days int) (string, bool) {
	fields, order := dateFields(written, language)
	values := map[rune]int{'y': 2000, 'd': 15}
	for k, unit := range order {
		values[unit] = fields[k].value
	}
	if values['y'] < 100 {
		values['y'] += 2000
	}
	date := time.Date(values['y'], time.Month(values['m']), values['d'], 0, 0, 0, 0, time.UTC)
	if int(date.Month()) != values['m'] || date.Day() != values['d'] {
		return "", false
	}
	date = date.AddDate(0, 0, days)
	values = map[rune]int{'y': date.Year(), 'm': int(date.Month()), 'd': date.Day()}
	padded := order[0] == 'y' || !slices.ContainsFunc(fields, func(f field) bool { return f.named || f.End-f.Start == 1 }) && len(order) == 3
	for k := len(fields) - 1; k >= 0; k-- {
		f := fields[k]
		written = written[:f.Start] + respell(written[f.Start:f.End], order[k], values[rune(order[k])], language, padded) + written[f.End:]
	}
	return written, true
}

func respell(old string, unit byte, value int, language string, padded bool) string {
	switch {
	case !digit(old[0]):
		names := months(language)
		if name := names[value-1]; slices.Contains(names, text.Fold(old)) {
			return casedAs(old, name)
		}
		return casedAs(old, names[value-1][:3])
	case unit == 'y' && len(old) == 2:
		return fmt.Sprintf("%02d", value%100)
	case !digit(old[len(old)-1]):
		return strconv.Itoa(value) + cmp.Or(map[int]string{1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}[value], "th")
	case padded || old[0] == '0':
		return fmt.Sprintf("%02d", value)
	}
	return strconv.Itoa(value)
}

// casedAs gives a word in lower case the capitals of another.
func casedAs(model, word string) string {
	switch first := text.Prefix(model, 1); {
	case first == strings.ToLower(first):
		return word
	case model == strings.ToUpper(model) && model != first:
		return strings.ToUpper(word)
	}
	return strings.ToUpper(text.Prefix(word, 1)) + word[len(text.Prefix(word, 1)):]
}
