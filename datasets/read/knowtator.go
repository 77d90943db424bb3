package read

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/methods/span"
)

type knowtatorFile struct {
	Source      string `xml:"textSource,attr"`
	Annotations []struct {
		Mention struct {
			ID string `xml:"id,attr"`
		} `xml:"mention"`
		Annotator string `xml:"annotator"`
		Spans     []struct {
			Start int `xml:"start,attr"`
			End   int `xml:"end,attr"`
		} `xml:"span"`
		Text string `xml:"spannedText"`
	} `xml:"annotation"`
	Classes []struct {
		ID    string `xml:"id,attr"`
		Class struct {
			ID string `xml:"id,attr"`
		} `xml:"mentionClass"`
	} `xml:"classMention"`
}

// readKnowtator reads Knowtator's XML export, and gives a document for each text
// and annotator. An annotation without a span is no span, and is passed over.
func readKnowtator(source string, o Options, emit func(corpus.Document) error) error {
	files, err := annotatedFiles(source, o.Encoding, ".xml", ".txt")
	if err != nil {
		return err
	}
	texts, marks, origin := map[string]string{}, map[string]map[string][]mark{}, map[string]string{}
	spanless := map[string]int{}
	for _, f := range files {
		if extension(f.name) == ".txt" {
			texts[withoutTxt(path.Base(f.name))] = f.text
			continue
		}
		var k knowtatorFile
		if err := xmlError(f.path, xmlDecoder(strings.NewReader(f.text)).Decode(&k)); err != nil {
			return err
		}
		id, classes := withoutTxt(k.Source), map[string]string{}
		if id == "" {
			return fmt.Errorf("%s: not Knowtator XML, which starts with <annotations textSource=…>", f.path)
		}
		for _, c := range k.Classes {
			classes[c.ID] = c.Class.ID
		}
		if marks[id] == nil {
			marks[id], origin[id] = map[string][]mark{}, f.path
		}
		for _, a := range k.Annotations {
			m := mark{label: classes[a.Mention.ID], quoted: a.Text, where: fmt.Sprintf("%s: mention %s", f.path, a.Mention.ID)}
			for _, s := range a.Spans {
				m.pieces = append(m.pieces, span.Range(s))
			}
			if who := strings.Trim(a.Annotator, " ,\r\n\t"); len(m.pieces) > 0 {
				marks[id][who] = append(marks[id][who], m)
			} else {
				spanless[id]++
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(marks)) {
		annotators := slices.Sorted(maps.Keys(marks[id]))
		_, given := texts[id]
		if !given {
			texts[id] = skeleton(annotators, marks[id])
		}
		for _, who := range annotators {
			d := corpus.Document{ID: id, Annotator: who, Text: texts[id], File: origin[id], Partial: !given, Spanless: spanless[id]}
			spanless[id] = 0
			if err := cmp.Or(place(&d, marks[id][who]), fill(&d, o, []string{"id", "text"}, []string{id, d.Text})); err != nil {
				return err
			}
			if err := emit(d); err != nil {
				return err
			}
		}
	}
	return nil
}

// skeleton stands in for a text that was not exported: the quoted words at their
// offsets, with spaces between. The quotations then have nothing to be checked against.
func skeleton(annotators []string, marks map[string][]mark) string {
	var letters []rune
	for _, who := range annotators {
		for i, m := range marks[who] {
			quoted := strings.Split(m.quoted, " ... ")
			for k, p := range m.pieces {
				if p.Start < 0 || p.End > maxDocument {
					continue // place refuses it
				}
				letters = append(letters, slices.Repeat([]rune{' '}, max(0, p.End-len(letters)))...)
				if words := []rune(quoted[min(k, len(quoted)-1)]); len(words) == p.End-p.Start {
					copy(letters[p.Start:], words)
				}
			}
			marks[who][i].quoted = ""
		}
	}
	return string(letters)
}
