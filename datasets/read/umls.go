package read

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The fields of MRCONSO.RRF that are used, and how many it has.
const (
	umlsConcept    = 0
	umlsLanguage   = 1
	umlsSource     = 11
	umlsString     = 14
	umlsSuppressed = 16
	umlsFields     = 18
)

var umlsLanguages = map[string]string{
	"EN": "ENG", "SV": "SWE", "ES": "SPA", "DE": "GER", "FR": "FRE", "NL": "DUT",
	"IT": "ITA", "PT": "POR", "DA": "DAN", "NO": "NOR", "FI": "FIN",
}

// readUMLS streams MRCONSO.RRF. A source with no strings in the language is an
// error, as a misspelt one would silently shrink the lexicon.
func readUMLS(path string, o LexiconOptions, add func(id, text string)) error {
	language := strings.ToUpper(cmp.Or(o.Language, "en"))
	language = cmp.Or(umlsLanguages[language], language)
	wanted := make(map[string]bool)
	for _, source := range o.Sources {
		wanted[strings.ToUpper(source)] = true
	}
	found := make(map[string]bool)
	var fields []string
	err := withLines(path, o.Encoding, func(in *lines) error {
		return in.each(func(line string) error {
			if line = strings.TrimSpace(line); line == "" {
				return nil
			}
			fields = slices.AppendSeq(fields[:0], strings.SplitSeq(line, "|"))
			if len(fields) != umlsFields+1 {
				return fmt.Errorf("%d fields, but MRCONSO.RRF has %d, each ended by a pipe", len(fields)-1, umlsFields)
			}
			if fields[umlsLanguage] != language {
				return nil
			}
			source := strings.ToUpper(fields[umlsSource])
			found[source] = true
			if fields[umlsSuppressed] == "N" && (len(wanted) == 0 || wanted[source]) {
				add(fields[umlsConcept], fields[umlsString])
			}
			return nil
		})
	})
	if err != nil {
		return err
	}
	if len(found) == 0 {
		return fmt.Errorf("%s: no strings in language %s", path, language)
	}
	for _, source := range o.Sources {
		if !found[strings.ToUpper(source)] {
			return fmt.Errorf("%s: no strings from source %q in language %s; its sources are %s", path, source, language, strings.Join(slices.Sorted(maps.Keys(found)), ", "))
		}
	}
	return nil
}
