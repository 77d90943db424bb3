package read

import (
	"cmp"
	"fmt"
	"path"
	"strconv"

	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/methods/span"
)

// readI2B2 reads XML with a TEXT element and TAGS that have start, end and TYPE,
// as in the 2014 challenge, or with inline PHI elements in each RECORD, as in 2006.
func readI2B2(source string, o Options, emit func(corpus.Document) error) error {
	files, err := annotatedFiles(source, o.Encoding, ".xml")
	if err != nil {
		return err
	}
	var documents []corpus.Document
	for _, f := range files {
		id, before := withoutExtension(f.name), len(documents)
		var marks []mark
		err := inline(f.text, f.path, "TEXT", func(e element) error {
			where := fmt.Sprintf("%s:%d", f.path, e.line)
			switch {
			case e.name == "TEXT":
				documents = append(documents, corpus.Document{ID: id, Text: e.text, File: f.path, Line: e.line})
				for _, phi := range e.inner {
					d := &documents[len(documents)-1]
					d.Spans = append(d.Spans, span.Span{Label: cmp.Or(phi.attributes["type"], phi.name), Start: phi.start, End: phi.end})
				}
			case e.name == "RECORD" && len(documents) > before:
				documents[len(documents)-1].ID = path.Join(path.Dir(id), cmp.Or(e.attributes["id"], strconv.Itoa(len(documents))))
			case e.attributes["start"] != "" || e.attributes["end"] != "":
				var r span.Range
				if _, err := fmt.Sscan(e.attributes["start"]+" "+e.attributes["end"], &r.Start, &r.End); err != nil {
					return fmt.Errorf("%s: start and end must be whole numbers", where)
				}
				marks = append(marks, mark{label: cmp.Or(e.attributes["type"], e.name), pieces: []span.Range{r}, quoted: e.attributes["text"], where: where})
			}
			return nil
		})
		if err == nil && len(documents) == before {
			err = fmt.Errorf("%s: has no TEXT element", f.path)
		}
		if err != nil {
			return err
		}
		if err := place(&documents[len(documents)-1], marks); err != nil {
			return err
		}
	}
	return emitAnnotated(documents, o, emit)
}
