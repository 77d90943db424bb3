package input

import (
	"regexp"

	"github.com/tenfold/tenfold/datasets/read"
)

// Fingerprint is the same for texts that differ only in spacing and ASCII case.
// It is 0 for a text that is blank.
func Fingerprint(texts ...string) (sum uint64) {
	for _, s := range texts {
		for i := range len(s) {
			if c := s[i]; c > ' ' {
				if c-'A' < 26 {
					c += 'a' - 'A'
				}
				sum = (sum + uint64(c)) * 0x9e3779b97f4a7c15
				sum ^= sum >> 29
			}
		}
	}
	return sum
}

// Twins returns, for each document, the first one that has the same values in
// these columns. The column text is the document's whole text. Blanks have no twin.
func (d *Data) Twins(columns []string) []int32 {
	twins, first, values := make([]int32, len(d.Documents)), map[uint64]int32{}, make([]string, len(columns))
	for i, document := range d.Documents {
		for c, column := range columns {
			if values[c] = document.Fields[column]; column == "text" {
				values[c] = document.Text
			}
		}
		key := Fingerprint(values...)
		if _, seen := first[key]; !seen || key == 0 {
			first[key] = int32(i)
		}
		twins[i] = first[key]
	}
	return twins
}

// PatientColumn matches the usual names of a column that identifies the patient.
var PatientColumn = regexp.MustCompile(`(?i)^((patient|pat|pt|subject|person|respondent|participant)([ _.-]*(id|no|nr|num|number|nummer|key|code|ref))?\.?|mrn|pid|pnr|nhs[ _-]*(no|number)|lopnr|löpnr)$`)

// UnusedPatients returns the name of a column that looks like the patient's, if
// the dataset is a table that names no patient, and otherwise "".
func (d Dataset) UnusedPatients() string {
	if d.Patient != "" || d.Name != "" {
		return ""
	}
	header, _, _ := read.Peek(d.Path.Full, d.options(Needs{}), 20)
	for _, name := range header {
		if PatientColumn.MatchString(name) {
			return name
		}
	}
	return ""
}
