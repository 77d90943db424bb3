package read

import (
	"bytes"
	"fmt"
	"html"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tenfold/tenfold/datasets/corpus"
)

var openIParts = []string{"id", "comparison", "indication", "findings", "impression"}

// readOpenI reads the Indiana University chest X-ray reports (Demner-Fushman et
// al. 2016) in the order of their file names. One program wrote them all, so
// searching for the few elements needed is safe, and far faster than parsing.
func readOpenI(source string, o Options, emit func(corpus.Document) error) error {
	var reports []corpus.Document
	isXML := func(name string) bool { return extension(name) == ".xml" }
	err := walkTexts(source, o.Encoding, isXML, func(name string, xml []byte) error {
		d := corpus.Document{File: filepath.Join(source, name)}
		for attributes := range elements(xml, "uId") {
			d.ID = attribute(attributes, "id")
			break
		}
		if d.ID == "" || !bytes.HasSuffix(bytes.TrimSpace(xml), []byte("</eCitation>")) {
			return fmt.Errorf("%s: not a whole Open-i report, which is an <eCitation> with a <uId>", d.File)
		}
		xml, _, _ = bytes.Cut(xml, []byte("<parentImage"))
		parts := make([]string, len(openIParts))
		parts[0] = d.ID
		for attributes, text := range elements(xml, "AbstractText") {
			if i := slices.Index(openIParts, strings.ToLower(attribute(attributes, "Label"))); i > 0 {
				parts[i] = text
			}
		}
		d.Text = joinTexts(parts[2:])
		for _, term := range elements(xml, "major") {
			heading, _, _ := strings.Cut(term, "/")
			d.Labels = addLabels(d.Labels, heading)
		}
		err := fill(&d, o, openIParts, parts)
		reports = append(reports, d)
		return err
	})
	if err != nil {
		return err
	}
	slices.SortFunc(reports, func(a, b corpus.Document) int { return strings.Compare(a.File, b.File) })
	for _, d := range reports {
		if err := emit(d); err != nil {
			return err
		}
	}
	return nil
}

// elements yields the attributes and text of each element of a name that holds only text.
func elements(xml []byte, name string) iter.Seq2[[]byte, string] {
	return func(yield func([]byte, string) bool) {
		open := []byte("<" + name)
		for {
			_, rest, found := bytes.Cut(xml, open)
			if !found {
				return
			}
			var attributes, text []byte
			attributes, xml, _ = bytes.Cut(rest, []byte(">"))
			if len(attributes) > 0 && attributes[0] > ' ' && attributes[0] != '/' {
				continue // a longer name
			}
			if !bytes.HasSuffix(attributes, []byte("/")) {
				text, _, _ = bytes.Cut(xml, []byte("<"))
			}
			if !yield(attributes, html.UnescapeString(string(bytes.TrimSpace(text)))) {
				return
			}
		}
	}
}

func attribute(attributes []byte, name string) string {
	_, rest, _ := bytes.Cut(attributes, []byte(name+"="))
	if len(rest) == 0 {
		return ""
	}
	value, _, _ := bytes.Cut(rest[1:], rest[:1])
	return string(value)
}
