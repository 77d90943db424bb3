package catalogue

import (
	"bytes"
	"fmt"
	"html"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/datasets/read"
)

var (
	addressee = regexp.MustCompile(`\), ([^()]*?) om `)
	ministers = []string{"arbetsmarknadsminister", "finansminister", "näringsminister", "justitieminister", "socialminister"}
)

// loadInterpellations gives every text, with the title of the minister asked as its category.
func loadInterpellations(paths []string, o Options) (*corpus.Corpus, error) {
	c := new(corpus.Corpus)
	var tei bytes.Buffer
	err := read.Walk(paths[0], func(name string, r io.Reader) error {
		tei.Reset()
		if _, err := tei.ReadFrom(r); err != nil || path.Ext(name) != ".xml" {
			return err
		}
		d := corpus.Document{ID: strings.TrimSuffix(path.Base(name), ".xml"), File: path.Join(paths[0], name), Text: body(tei.Bytes())}
		d.Fields = map[string]string{"text": d.Text, "category": ""}
		_, bibl, _ := bytes.Cut(tei.Bytes(), []byte("<bibl>"))
		title, _, _ := bytes.Cut(bibl, []byte("</title>"))
		if m := addressee.FindSubmatch(title); m != nil {
			d.Fields["category"] = strings.ToLower(string(m[1]))
		}
		c.Documents = append(c.Documents, d)
		return nil
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(c.Documents, func(a, b corpus.Document) int { return strings.Compare(a.ID, b.ID) })
	return c, arrange(c.Documents, o, "category")
}

// body returns the paragraphs of the ipqBody division. The files are pinned, so
// scanning their bytes is safe, and several times faster than parsing them.
func body(tei []byte) string {
	_, rest, _ := bytes.Cut(tei, []byte(`<div type="ipqBody">`))
	var paragraphs []string
	for depth := 1; depth > 0 && len(rest) > 0; {
		var content, tag []byte
		content, rest, _ = bytes.Cut(rest, []byte("<"))
		tag, rest, _ = bytes.Cut(rest, []byte(">"))
		if words := bytes.Fields(content); len(words) > 0 {
			paragraphs = append(paragraphs, html.UnescapeString(string(bytes.Join(words, []byte(" ")))))
		}
		if bytes.HasPrefix(tag, []byte("div")) && !bytes.HasSuffix(tag, []byte("/")) {
			depth++
		} else if string(tag) == "/div" {
			depth--
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

func loadRiksdag(paths []string, o Options) (*corpus.Corpus, error) {
	c, err := loadInterpellations(paths, o)
	if err != nil {
		return nil, err
	}
	all := len(c.Documents)
	c.Documents = slices.DeleteFunc(c.Documents, func(d corpus.Document) bool { return !slices.Contains(ministers, d.Fields["category"]) })
	for i, d := range c.Documents {
		words := slices.DeleteFunc(strings.Split(strings.ReplaceAll(d.Text, "\n\n", " \n\n "), " "), func(word string) bool { return strings.Contains(strings.ToLower(word), "minister") })
		c.Documents[i].Text = strings.Join(words, " ")
	}
	c.Notes = []string{fmt.Sprintf("Of %d interpellations, those to the five ministers asked most often were kept. Words that name a minister were dropped, because they give the category away.", all)}
	return c, nil
}
