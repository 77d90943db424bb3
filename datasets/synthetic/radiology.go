// Package synthetic makes up samples on which experiments can run without any
// real data. No text here is about a real person, and a score on these samples
// says nothing about real records.
package synthetic

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/tenfold/tenfold/datasets/corpus"
)

// Options choose a sample. The zero value gives the catalogue's own.
type Options struct {
	Seed uint64
	// Documents is the size of the sample. Less than 1 means 1,200.
	Documents int
	// Text names the sections that make up a document's text, in order.
	// Empty means all.
	Text []string
}

// Radiology makes paediatric chest and kidney reports with ICD-9-CM codes, in
// the style of the corpus of Zhang (2008). A report has the sections "history"
// and "impression", which are also among its Fields, beside "patient".
//
// The codes follow the outpatient guidelines: a negated or doubtful finding is
// not coded, and a definite one hides the symptoms that it explains. The coder
// sometimes slips. The same options give the same bytes on every platform.
func Radiology(o Options) (*corpus.Corpus, error) {
	if o.Documents < 1 {
		o.Documents = 1200
	}
	sections := []string{"history", "impression"}
	if len(o.Text) == 0 {
		o.Text = sections
	}
	chosen := make([]string, len(o.Text))
	for i, name := range o.Text {
		chosen[i] = strings.ToLower(strings.TrimSpace(name))
		if !slices.Contains(sections, chosen[i]) {
			return nil, fmt.Errorf("the synthetic reports have no section %q: choose from history and impression", name)
		}
	}
	c := &corpus.Corpus{
		Language: "en",
		Taxonomy: "icd9",
		Notes:    []string{"The reports are synthetic: a program wrote and coded them, so the scores say nothing about real records."},
	}
	d := dice{rand.NewPCG(o.Seed, 2008)}
	for number := 1; len(c.Documents) < o.Documents; number++ {
		p := d.patient()
		for visit := 0; visit < p.visits && len(c.Documents) < o.Documents; visit++ {
			r := d.report(p, visit)
			fields := map[string]string{
				"patient":    fmt.Sprintf("P%04d", number),
				"history":    strings.Join(r.history, " "),
				"impression": strings.Join(r.impression, " "),
			}
			parts := make([]string, len(chosen))
			for i, name := range chosen {
				parts[i] = fields[name]
			}
			c.Documents = append(c.Documents, corpus.Document{
				ID:     fmt.Sprintf("S%04d", len(c.Documents)+1),
				Text:   strings.Join(parts, "\n\n"),
				Labels: d.code(r),
				Fields: fields,
				File:   "synthetic-radiology",
				Line:   len(c.Documents) + 1,
			})
		}
	}
	return c, nil
}

type patient struct {
	description string
	// main is the condition that brings the patient in, and tends to do so again.
	main   condition
	visits int
}

func (d dice) patient() patient {
	p := patient{main: d.condition(func(condition) bool { return true }), visits: 1}
	p.description = strconv.Itoa(1+d.below(17)) + d.pick([]string{"-year-old ", "-month-old "}) +
		d.pick([]string{"girl.", "boy.", "female.", "male.", "child."})
	for p.visits < 5 && d.chance(28) {
		p.visits++
	}
	return p
}

// A report holds sentences, and the conditions that they affirm or doubt.
type report struct {
	history, impression []string
	affirmed, doubted   []condition
}

func (d dice) report(p patient, visit int) report {
	r := report{history: []string{p.description}}
	mentioned := map[string]bool{}
	// fresh draws a condition of the patient's site that the report has not yet
	// mentioned, so that a report never contradicts itself.
	fresh := func(want role) condition {
		return d.condition(func(c condition) bool { return c.site == p.main.site && c.role == want && !mentioned[c.code] })
	}
	say := func(section *[]string, frames []string, c condition) {
		mentioned[c.code] = true
		*section = append(*section, d.sentence(frames, c))
	}
	affirm := func(c condition) {
		r.affirmed = append(r.affirmed, c)
		switch c.role {
		case symptom:
			say(&r.history, presentFrames, c)
		case background:
			say(&r.history, []string{"%.", "Known %.", "Followed for %."}, c)
		case finding:
			say(&r.impression, definiteFrames, c)
		}
	}

	main := p.main
	if visit > 0 {
		r.history = append(r.history, d.pick([]string{"Follow-up.", "Seen again.", "Return visit."}))
		if main.role != background && d.chance(35) {
			main = fresh(symptom)
		}
	}
	if main.role == finding && d.chance(20) {
		r.history = append(r.history, d.sentence(queryFrames[:3], main))
	}
	affirm(main)
	for i, code := range main.explains {
		if d.chance(80 / (i + 1)) {
			affirm(d.condition(func(c condition) bool { return c.code == code }))
		}
	}
	if main.role != finding && d.chance(22) {
		affirm(fresh(symptom))
	}
	if main.role != symptom && d.chance(12) {
		affirm(fresh(finding))
	}
	if d.chance(14) {
		say(&r.history, deniedFrames, fresh(symptom))
	}
	if d.chance(12) {
		r.history = append(r.history, d.sentence(queryFrames, fresh(finding)))
	}
	if d.chance(14) {
		c := fresh(finding)
		r.doubted = append(r.doubted, c)
		say(&r.impression, doubtfulFrames, c)
	}
	if len(r.impression) == 0 && d.chance(75) {
		r.impression = append(r.impression, d.pick(normalSentences[p.main.site]))
	}
	if d.chance(30) {
		say(&r.impression, negatedFrames, fresh(finding))
	}
	if len(r.impression) == 0 || d.chance(45) {
		r.impression = append(r.impression, d.pick(asideSentences[p.main.site]))
	}
	return r
}

// code gives a report's sorted codes, as a coder who sometimes slips would.
func (d dice) code(r report) []string {
	var hidden, codes []string
	for _, c := range r.affirmed {
		hidden = append(hidden, c.explains...)
	}
	for _, c := range r.affirmed {
		switch {
		case slices.Contains(hidden, c.code) && !d.chance(4):
			// A definite finding stands for its symptoms.
		case len(codes) > 0 && d.chance(5):
			// A second code is overlooked.
		case d.chance(3):
			// A neighbour in the same category is taken for it.
			codes = append(codes, d.condition(func(n condition) bool { return n.code[:3] == c.code[:3] }).code)
		default:
			codes = append(codes, c.code)
		}
	}
	for _, c := range r.doubted {
		if d.chance(8) {
			codes = append(codes, c.code)
		}
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}
