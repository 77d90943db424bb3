package concept

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tenfold/tenfold/methods/text"
)

const (
	absent     = -1      // the symbol of a word that no term holds
	cacheLimit = 1 << 18 // words remembered, which bounds memory on a large corpus
)

// A vocabulary gives each stem in a lexicon a number, its symbol.
type vocabulary struct {
	stem     func(string) string
	function map[string]bool
	byStem   map[string]int32
	byForm   map[string]int32 // the lexicon's own words
	cache    sync.Map         // other words met in text
	cached   atomic.Int64
}

func newVocabulary(language string, size int) *vocabulary {
	v := &vocabulary{
		function: map[string]bool{},
		byStem:   make(map[string]int32, size),
		byForm:   make(map[string]int32, size),
	}
	var err error
	if v.stem, err = text.Stemmer(language); err != nil {
		v.stem = func(word string) string { return word }
	}
	for _, word := range strings.Fields(functionWords[language]) {
		v.function[word] = true
	}
	return v
}

// key keeps function words apart from stems, or "will" would find Wills.
func (v *vocabulary) key(form string) string {
	if v.function[form] {
		return " " + form
	}
	return v.stem(form)
}

// add returns the symbol of a lexicon's word. It must not run beside symbol.
func (v *vocabulary) add(form string) int32 {
	symbol, ok := v.byForm[form]
	if ok {
		return symbol
	}
	key := v.key(form)
	if symbol, ok = v.byStem[key]; !ok {
		symbol = int32(len(v.byStem))
		v.byStem[key] = symbol
	}
	v.byForm[form] = symbol
	return symbol
}

// symbol returns the symbol of a word in text, or absent.
func (v *vocabulary) symbol(form string) int32 {
	if symbol, ok := v.byForm[form]; ok {
		return symbol
	}
	if symbol, ok := v.cache.Load(form); ok {
		return symbol.(int32)
	}
	symbol, ok := v.byStem[v.key(form)]
	if !ok {
		symbol = absent
	}
	if v.cached.Add(1)%cacheLimit == 0 {
		v.cache.Clear()
	}
	// A form is a slice of its document, which the cache must not keep alive.
	v.cache.Store(strings.Clone(form), symbol)
	return symbol
}
