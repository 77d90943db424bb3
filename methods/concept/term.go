// Package concept finds a lexicon's concepts in text.
package concept

// A Term is one way to write a concept.
type Term struct {
	Concept string // the concept's identifier, such as a code
	Text    string
}
