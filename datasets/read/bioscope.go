package read

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/methods/span"
)

// readBioScope reads inline cues and scopes (Vincze et al. 2008). A document's
// spans are labelled sentence, negation cue, negation scope, speculation cue and
// speculation scope. A cue and its scope share a Link.
func readBioScope(source string, o Options, emit func(corpus.Document) error) error {
	files, err := annotatedFiles(source, o.Encoding, ".xml")
	if err != nil {
		return err
	}
	var documents []corpus.Document
	for _, f := range files {
		var d corpus.Document
		err := inline(f.text, f.path, "sentence", func(e element) error {
			switch e.name {
			case "DocID":
				d.ID = strings.TrimSpace(e.text)
			case "sentence":
				addSentence(&d, e)
			case "Document":
				d.ID, d.File, d.Line = path.Join(path.Dir(f.name), cmp.Or(d.ID, strconv.Itoa(len(documents)+1))), f.path, e.line
				documents, d = append(documents, d), corpus.Document{}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return emitAnnotated(documents, o, emit)
}

func addSentence(d *corpus.Document, sentence element) {
	if d.Text != "" {
		d.Text += "\n\n"
	}
	at, kinds := len(d.Text), map[string]string{}
	d.Text += sentence.text
	d.Spans = append(d.Spans, span.Span{Label: "sentence", Start: at, End: len(d.Text)})
	for _, e := range sentence.inner { // a cue closes before its scope does
		s := span.Span{Start: at + e.start, End: at + e.end, Link: e.attributes["ref"] + e.attributes["id"]}
		if e.name == "cue" {
			s.Label, kinds[s.Link] = e.attributes["type"]+" cue", e.attributes["type"]
		} else if kinds[s.Link] != "" {
			s.Label = kinds[s.Link] + " scope"
		}
		if s.Label != "" && s.End > s.Start {
			d.Spans = append(d.Spans, s)
		}
	}
}
