package pipeline

import "github.com/tenfold/tenfold/methods/sparse"

// FewPatients is the number of patients below which a word could identify one.
const FewPatients = 5

// ListableNote states the rule of Listable.
const ListableNote = "Words seen for fewer than five patients (documents, where no patient is named) are not listed."

// Listable reports, for each column, whether it occurs for enough patients to be
// shown. patients numbers each row's patient, or is nil if each row is one.
func Listable(x *sparse.Matrix, patients []int32) []bool {
	listable := make([]bool, x.Columns())
	if patients == nil {
		for j, df := range x.Frequencies() {
			listable[j] = df >= FewPatients
		}
		return listable
	}
	seen := make([][FewPatients - 1]int32, x.Columns()) // patients, counted from 1
	for i, patient := range patients {
	entries:
		for _, e := range x.Row(i) {
			for k, other := range seen[e.Column] {
				if other == 0 || other == patient+1 {
					seen[e.Column][k] = patient + 1
					continue entries
				}
			}
			listable[e.Column] = true
		}
	}
	return listable
}
