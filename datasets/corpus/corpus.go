// Package corpus holds the types that readers give and tasks take.
package corpus

import "github.com/tenfold/tenfold/methods/span"

// A Document is one text with what is known about it.
type Document struct {
	// ID is the document's name, or its row number from 1 if it has none.
	ID string
	// Patient is empty if the dataset names no patient.
	Patient string
	// Text holds the text columns, joined by an empty line.
	Text string
	// Labels are spelled as given, less outer spaces, and each occurs once.
	Labels []string
	// Fields holds the further columns that were asked for, under the names asked.
	Fields map[string]string
	// Counts replaces Text where the source is already a bag of words.
	Counts []Count
	// Spans are the stretches of Text that are annotated. Where a text has several
	// annotators, it is read as one document for each, with the same ID.
	Spans     []span.Span
	Annotator string
	// Partial is true if the text was not given, and holds only the annotated words.
	Partial bool
	// Spanless counts the annotations that had no span, and were left out.
	Spanless int
	// File and Line say where the document starts. Line is 0 for a whole file.
	File string
	Line int
}

// A Count is a term's value in a bag of words.
type Count struct {
	Term  string
	Value float32
}

// A Corpus is a set of documents with the conventions that go with it.
type Corpus struct {
	Documents []Document
	// Language is an ISO 639-1 code, or empty if unknown.
	Language string
	// Taxonomy names the taxonomy of the labels: icd9, icd10, mesh or empty.
	Taxonomy string
	// Notes are sentences for a table's footer: what was renamed or left out, and why.
	Notes []string
}
