// Package starter looks at a data file, and writes an experiment for it.
package starter

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/methods/text"
	"github.com/tenfold/tenfold/runner/internal/input"
)

// sampled is how many rows decide the guesses.
const sampled = 20_000

// A guess is the role of each column.
type guess struct {
	Path, Format, Encoding                               string
	ID, Document, Patient, Separator, Language, Taxonomy string
	Text, Labels, Categories, Dates, Others              []string
	// Units counts the patients or documents, which bounds the folds.
	Units    int
	Labelled bool
}

type column struct {
	name     string
	values   []string // those that are not blank
	distinct int
	words    float64
}

var (
	idName    = regexp.MustCompile(`(?i)(^|[ _.-])(id|key|no|nr|number|nummer)$|^(id|report|note|doc|document|admission|encounter|visit|episode|case|vårdkontakt|vårdtillfälle)(id|nr)?$`)
	labelName = regexp.MustCompile(`(?i)label|code|kod|icd|diagnos|dx|class|categor|target|tags?$`)
	textName  = regexp.MustCompile(`(?i)text|note|report|body|history|impression|finding|anteckning|abstract`)
	dateValue = regexp.MustCompile(`^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})([T ].*)?$`)
	codes     = map[string]*regexp.Regexp{
		"icd9":  regexp.MustCompile(`(?i)^(\d{3}|V\d\d|E\d{3})(\.?\d\d?)?$`),
		"icd10": regexp.MustCompile(`(?i)^[A-Z]\d[0-9A-Z](\.?[0-9A-Z-]{1,4})?[†*]?$`),
	}
	anySeparator = regexp.MustCompile(`[;,|\s]+`)
)

func share(values []string, holds func(string) bool) float64 {
	n := 0
	for _, v := range values {
		if holds(v) {
			n++
		}
	}
	return float64(n) / float64(max(1, len(values)))
}

func columnsOf(header []string, rows [][]string) []column {
	columns := make([]column, len(header))
	for j, name := range header {
		c, seen := column{name: name}, map[string]bool{}
		for _, row := range rows {
			if row[j] != "" {
				c.values, seen[row[j]], c.words = append(c.values, row[j]), true, c.words+float64(len(strings.Fields(row[j])))
			}
		}
		c.distinct, c.words = len(seen), c.words/float64(max(1, len(c.values)))
		columns[j] = c
	}
	return columns
}

// taxonomyOf names the taxonomy that most of the labels are codes of, if any.
func taxonomyOf(cells []string) string {
	labels := strings.Fields(anySeparator.ReplaceAllString(strings.NewReplacer("[", " ", "]", " ", "'", " ").Replace(strings.Join(cells, " ")), " "))
	nine, ten := share(labels, codes["icd9"].MatchString), share(labels, codes["icd10"].MatchString)
	switch {
	case nine > 0.8 && nine >= ten:
		return "icd9"
	case ten > 0.8:
		return "icd10"
	}
	return ""
}

// labelScore ranks a column's claim to hold the labels. 0 is none.
func (c column) labelScore() (score int) {
	named, coded := labelName.MatchString(c.name), taxonomyOf(c.values) != ""
	if named && (coded || c.words < 8 || c.distinct*3 < len(c.values)) {
		score += 2
	}
	// Three digits alone could be any number.
	if coded && (named || share(c.values, func(v string) bool { return strings.Trim(v, "0123456789") != "" }) > 0.5 && !idName.MatchString(c.name)) {
		score += 3
	}
	return score
}

func (g *guess) fromTable(header []string, rows [][]string) (texts []string) {
	columns := slices.DeleteFunc(columnsOf(header, rows), func(c column) bool { return len(c.values) == 0 })
	take := func(at int) column {
		c := columns[at]
		columns = slices.Delete(columns, at, at+1)
		return c
	}
	g.Units = len(rows)
	if at := slices.IndexFunc(columns, func(c column) bool { return input.PatientColumn.MatchString(c.name) }); at >= 0 {
		c := take(at)
		g.Patient, g.Units = c.name, c.distinct+len(rows)-len(c.values)
	}
	if len(columns) > 1 {
		if best := slices.MaxFunc(columns, func(a, b column) int { return a.labelScore() - b.labelScore() }); best.labelScore() > 0 {
			g.fromLabels(take(slices.IndexFunc(columns, func(c column) bool { return c.name == best.name })))
		}
	}
	var keys []column
	for _, c := range columns {
		switch {
		case idName.MatchString(c.name) && c.words < 2 && len(c.values) == len(rows):
			keys = append(keys, c)
		case share(c.values, dateValue.MatchString) > 0.9:
			g.Dates = append(g.Dates, c.name)
		case c.words >= 5 && c.distinct > min(30, len(c.values)/3) || c.words > 1 && textName.MatchString(c.name) && c.distinct > min(30, len(c.values)/10):
			g.Text, texts = append(g.Text, c.name), append(texts, c.values...)
		case c.distinct > 1 && c.distinct <= 30:
			g.Categories = append(g.Categories, c.name)
		default:
			g.Others = append(g.Others, c.name)
		}
	}
	if len(g.Text) == 0 && len(columns) > 0 { // short answers, such as job titles
		c := slices.MaxFunc(columns, func(a, b column) int {
			return cmp.Compare(a.words*a.words*float64(a.distinct), b.words*b.words*float64(b.distinct))
		})
		g.Text, texts = []string{c.name}, c.values
		g.Categories = slices.DeleteFunc(g.Categories, func(name string) bool { return name == c.name })
	}
	g.fromKeys(keys, len(rows))
	return texts
}

func (g *guess) fromLabels(c column) {
	g.Labels, g.Labelled, g.Taxonomy = []string{c.name}, true, taxonomyOf(c.values)
	for _, separator := range []string{";", "|", ",", " "} {
		occurs := share(c.values, func(v string) bool { return strings.Contains(v, separator) && !strings.HasPrefix(v, "[") })
		if occurs > 0 && (separator != " " || g.Taxonomy != "") {
			g.Separator = separator
			return
		}
	}
}

// fromKeys takes a key that never repeats for the id. Failing that, the one that repeats least joins rows.
func (g *guess) fromKeys(keys []column, rows int) {
	if len(keys) == 0 {
		return
	}
	c := slices.MaxFunc(keys, func(a, b column) int { return a.distinct - b.distinct })
	if c.distinct == rows {
		g.ID = c.name
	} else if c.distinct*20 > rows {
		g.Document, g.Units = c.name, min(g.Units, c.distinct)
	}
	for _, other := range keys {
		if other.name != g.ID && other.name != g.Document {
			g.Others = append(g.Others, other.name)
		}
	}
}

// fromDocuments looks at a format that marks its own text and labels.
func (g *guess) fromDocuments(documents iter.Seq2[corpus.Document, error]) (texts []string, err error) {
	var labels []string
	for d, err := range documents {
		if err != nil {
			return nil, err
		}
		if texts, labels = append(texts, d.Text), append(labels, d.Labels...); len(texts) == sampled {
			break
		}
	}
	g.Units, g.Labelled, g.Taxonomy = len(texts), len(labels) > 0, taxonomyOf(labels)
	return texts, nil
}

// languageOf returns the language whose stop words the texts use most.
func languageOf(texts []string) string {
	words := text.Words(strings.Join(texts[:min(len(texts), 300)], " "))
	best, most := "en", 0.0
	for _, language := range []string{"en", "sv", "es"} {
		stop, _ := text.StopWords(language)
		if used := share(words[:min(len(words), 20_000)], func(w string) bool { return slices.Contains(stop, w) }); used > most {
			best, most = language, used
		}
	}
	return best
}
