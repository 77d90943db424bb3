package catalogue

import (
	"encoding/csv"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/datasets/read"
)

// loadNegEx gives each row of the kit, with the fields concept and half. The
// halves, develop and test, share no sentence.
func loadNegEx(paths []string, o Options) (*corpus.Corpus, error) {
	data, err := os.ReadFile(paths[0])
	if err != nil {
		return nil, err
	}
	r := csv.NewReader(strings.NewReader(strings.ToValidUTF8(string(data), " ")))
	r.Comma, r.LazyQuotes, r.FieldsPerRecord = '\t', true, 4
	rows, err := r.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", paths[0], err)
	}
	c, distinct := new(corpus.Corpus), map[string]int{}
	for i, row := range rows {
		// The kit puts the concept in capitals, which is no part of the sentence.
		sentence := strings.ToLower(strings.Join(strings.Fields(row[2]), ""))
		if _, seen := distinct[sentence]; !seen {
			distinct[sentence] = len(distinct)
		}
		c.Documents = append(c.Documents, corpus.Document{
			ID: strconv.Itoa(i + 1), Text: row[2], Labels: []string{strings.TrimSpace(row[3])}, File: paths[0], Line: i + 1,
			Fields: map[string]string{"text": row[2], "concept": row[1], "half": []string{"develop", "test"}[distinct[sentence]%2]},
		})
	}
	return c, arrange(c.Documents, o, "concept", "half")
}

// annotated loads an entry whose first file is in a format that has spans.
func annotated(format string, notes ...string) func([]string, Options) (*corpus.Corpus, error) {
	return func(paths []string, o Options) (*corpus.Corpus, error) {
		all, err := documents(paths[0], read.Options{Format: format, Fields: o.Fields})
		return &corpus.Corpus{Documents: all, Notes: notes}, err
	}
}
