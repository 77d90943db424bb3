package read

import (
	"errors"
	"strings"
)

// readOBO reads the names and synonyms of an ontology's terms, less obsolete ones.
func readOBO(path string, o LexiconOptions, add func(id, text string)) error {
	var (
		id    string
		texts []string
		keep  bool
	)
	endStanza := func() {
		if keep {
			for _, text := range texts {
				add(id, text)
			}
		}
		id, texts = "", nil
	}
	defer endStanza()
	return withLines(path, o.Encoding, func(in *lines) error {
		return in.each(func(line string) error {
			line = strings.TrimSpace(line)
			if strings.HasPrefix(line, "[") {
				endStanza()
				keep = strings.HasPrefix(line, "[Term]")
				return nil
			}
			tag, value, _ := strings.Cut(line, ":")
			value = strings.TrimSpace(value)
			switch tag {
			case "id":
				id = oboText(value, "!{")
			case "name":
				texts = append(texts, oboText(value, "!{"))
			case "is_obsolete":
				keep = keep && oboText(value, "!{") != "true"
			case "synonym", "exact_synonym", "narrow_synonym", "broad_synonym", "related_synonym":
				if !strings.HasPrefix(value, `"`) || strings.Count(value, `"`) < 2 {
					return errors.New("a synonym must be in double quotes")
				}
				texts = append(texts, oboText(value[1:], `"`))
			}
			return nil
		})
	})
}

// oboText undoes backslash escapes, up to the first unescaped byte of stops.
func oboText(s, stops string) string {
	var b strings.Builder
	for i := 0; i < len(s) && strings.IndexByte(stops, s[i]) < 0; i++ {
		c := s[i]
		if c == '\\' && i+1 < len(s) {
			i++
			if c = s[i]; c == 'n' || c == 't' || c == 'W' {
				c = ' '
			}
		}
		b.WriteByte(c)
	}
	return strings.TrimSpace(b.String())
}
