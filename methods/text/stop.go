package text

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed stopwords/*.txt
var stopLists embed.FS

// StopWords returns a language's function words and most general verbs and
// adverbs, in lower case. The languages are en, es and sv.
func StopWords(language string) ([]string, error) {
	list, err := stopLists.ReadFile("stopwords/" + strings.ToLower(language) + ".txt")
	if err != nil {
		return nil, fmt.Errorf("no stop list for the language %q: choose from en, es, sv", language)
	}
	return strings.Fields(string(list)), nil
}
