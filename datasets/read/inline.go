package read

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

// An element is one of XML with markup inside its text. Its attributes' names are in lower case.
type element struct {
	name       string
	attributes map[string]string
	line       int
	// text leaves out the markup. inner holds that, with start and end as bytes of the text.
	text       string
	inner      []element
	start, end int
}

// inline visits each element as it closes. The elements inside a holder are not
// visited, but given with it. Other elements have the text after their last child.
func inline(source, file, holder string, visit func(element) error) error {
	d := xmlDecoder(strings.NewReader(source))
	var open, inner []element
	var content []byte
	within := false
	for {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return xmlError(file, err)
		}
		switch t := token.(type) {
		case xml.CharData:
			content = append(content, t...)
		case xml.StartElement:
			if !within {
				content, inner, within = content[:0], nil, t.Name.Local == holder
			}
			e := element{name: t.Name.Local, attributes: map[string]string{}, start: len(content)}
			for _, a := range t.Attr {
				e.attributes[strings.ToLower(a.Name.Local)] = a.Value
			}
			e.line, _ = d.InputPos()
			open = append(open, e)
		case xml.EndElement:
			e := open[len(open)-1]
			if open, e.end = open[:len(open)-1], len(content); within && e.name != holder {
				inner = append(inner, e)
				continue
			}
			e.text, e.inner, content, within = string(content), inner, content[:0], false
			if err := visit(e); err != nil {
				return err
			}
		}
	}
}
