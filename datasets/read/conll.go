package read

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/methods/span"
)

// The first four of conllExtensions tell the format by themselves.
var conllExtensions = []string{".conll", ".iob", ".iob2", ".bio", ".txt", ".tsv"}

// readCoNLL reads a token on each line, with its tag last: O or 0 for none, and
// otherwise a label with or without a prefix such as B-. Where a file has no
// -DOCSTART- lines, each sentence is a document.
func readCoNLL(source string, o Options, emit func(corpus.Document) error) error {
	files, err := annotatedFiles(source, o.Encoding, conllExtensions...)
	if err != nil {
		return err
	}
	var documents []corpus.Document
	for _, f := range files {
		prefix := withoutExtension(f.name) + "-"
		if o.Annotators && !strings.Contains(f.name, "/") {
			prefix = withoutExtension(f.name) + "/" // a file for each annotator
		}
		more, err := conllDocuments(f, prefix)
		if err != nil {
			return err
		}
		documents = append(documents, more...)
	}
	return emitAnnotated(documents, o, emit)
}

func conllDocuments(f annotatedFile, prefix string) (documents []corpus.Document, err error) {
	var d corpus.Document
	var content []byte
	f.text = lineFeeds.Replace(f.text)
	spare := strings.Count(f.text, "\n") / 10_000 // a large corpus may have lost a few tags
	divided, separator, running := strings.Contains(f.text, "-DOCSTART-"), byte(' '), ""
	finish := func() {
		if len(content) > 0 {
			d.ID, d.Text, d.File = prefix+strconv.Itoa(len(documents)+1), string(content), f.path
			documents, d, content = append(documents, d), corpus.Document{}, content[:0]
		}
	}
	for n, line := range strings.Split(strings.TrimPrefix(f.text, "\uFEFF"), "\n") {
		cells := strings.Fields(line)
		if len(cells) == 0 || cells[0] == "-DOCSTART-" {
			if separator, running = '\n', ""; !divided || len(cells) > 0 {
				finish()
			}
			continue
		}
		tag := cells[len(cells)-1]
		outside := tag == "O" || tag == "0" || tag == "o"
		if cells[0] == "#" && len(cells) > 2 && separator == '\n' || len(cells) == 1 && outside {
			continue // a comment, or a token of white space
		} else if len(cells) == 1 && spare > 0 {
			spare, outside = spare-1, true
		} else if len(cells) == 1 {
			return nil, fmt.Errorf("%s:%d: want a token and then its tag, parted by a tab or space", f.path, n+1)
		}
		if len(content) > 0 {
			content = append(content, separator)
		} else {
			d.Line = n + 1
		}
		start, place := len(content), "I"
		content, separator = append(content, cells[0]...), ' '
		if len(tag) > 2 && tag[1] == '-' && strings.Contains("BIESLU", strings.ToUpper(tag[:1])) {
			place, tag = strings.ToUpper(tag[:1]), tag[2:]
		}
		if !outside && tag == running && strings.Contains("IEL", place) {
			d.Spans[len(d.Spans)-1].End = len(content)
		} else if !outside {
			d.Spans = append(d.Spans, span.Span{Label: tag, Start: start, End: len(content)})
		}
		if running = tag; outside || strings.Contains("ESLU", place) {
			running = ""
		}
	}
	finish()
	return documents, nil
}
