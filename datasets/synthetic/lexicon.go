package synthetic

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tenfold/tenfold/methods/concept"
)

// titles are our own short names, not the official ones. Like those, some are
// not what a radiologist would write, and some codes have none.
var titles = map[string]string{
	"277.00": "cystic fibrosis",
	"462":    "pharyngitis",
	"466.19": "bronchiolitis",
	"486":    "pneumonia",
	"493.90": "asthma",
	"511.9":  "pleural effusion",
	"518.0":  "collapsed lung",
	"591":    "hydronephrosis",
	"592.0":  "kidney stone",
	"593.5":  "hydroureter",
	"593.70": "vesicoureteral reflux",
	"596.54": "neurogenic bladder",
	"599.0":  "urinary tract infection",
	"599.7":  "haematuria",
	"741.90": "spina bifida",
	"753.0":  "renal agenesis",
	"753.3":  "malformed kidney",
	"780.6":  "fever",
	"783.0":  "anorexia",
	"785.6":  "enlarged lymph nodes",
	"786.05": "shortness of breath",
	"786.06": "tachypnoea",
	"786.07": "wheezing",
	"786.2":  "cough",
	"786.50": "chest pain",
	"787.03": "vomiting",
	"788.30": "incontinence",
	"788.36": "nocturnal enuresis",
	"788.41": "urinary frequency",
	"789.00": "abdominal pain",
	"791.0":  "proteinuria",
	"V42.0":  "kidney transplant",
}

// Titles is a lexicon with one short title for most of Radiology's codes. It
// stands in for a classification's title list.
func Titles() []concept.Term {
	var terms []concept.Term
	for _, code := range slices.Sorted(maps.Keys(titles)) {
		terms = append(terms, concept.Term{Concept: code, Text: titles[code]})
	}
	return terms
}

// Terms is a lexicon with synonyms, under identifiers of its own. It stands in
// for a clinical terminology. It lacks the rarest conditions, a quarter of the
// rest, abbreviations, and all but two wordings of each condition.
func Terms() []concept.Term {
	var terms []concept.Term
	for i, c := range conditions {
		if c.weight < 5 || i%4 == 3 {
			continue
		}
		for _, wording := range c.wordings[:2] {
			if len(wording) > len("UTI") {
				terms = append(terms, concept.Term{Concept: fmt.Sprintf("SYN:%03d", i+1), Text: wording})
			}
		}
	}
	return terms
}
