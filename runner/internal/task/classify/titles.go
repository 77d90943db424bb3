package classify

import (
	"fmt"
	"slices"

	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/runner/internal/input"
	"github.com/tenfold/tenfold/runner/internal/pipeline"
)

// A shelf is the documents that a system may learn from: the dataset's, and then
// any titles of codes. Codes that only titles have are numbered after the dataset's.
type shelf struct {
	*pipeline.Corpus
	documents []corpus.Document
	labels    pipeline.Labels
}

// shelves returns each algorithm's shelf, and names all their labels in st.names.
func (st *study) shelves(env *input.Env) (shelves []*shelf, err error) {
	st.names = slices.Clone(st.labels.Names)
	number, made := map[string]int32{}, map[string]*shelf{}
	for label, name := range st.names {
		number[name] = int32(label)
	}
	for _, a := range st.Algorithms {
		key := fmt.Sprint(a.Value().Titles)
		if made[key] == nil {
			terms, err := env.Terms(a.Value().Titles)
			if err != nil {
				return nil, a.Errorf("titles", "%w", err)
			}
			data, labels := *st.data, st.labels
			data.Documents, labels.Sets = slices.Clip(data.Documents), slices.Clip(labels.Sets)
			for _, t := range terms {
				code := st.data.Label(t.Concept)
				if _, known := number[code]; !known {
					number[code], st.names = int32(len(st.names)), append(st.names, code)
				}
				if code != "" {
					data.Documents, labels.Sets = append(data.Documents, corpus.Document{Text: t.Text}), append(labels.Sets, []int32{number[code]})
				}
			}
			labels.Names = st.names
			made[key] = &shelf{pipeline.NewCorpus(env, &data), data.Documents, labels}
		}
		shelves = append(shelves, made[key])
	}
	return shelves, nil
}

// withTitles adds a shelf's titles to some of the dataset's documents.
func (st *study) withTitles(s *shelf, train []int32) []int32 {
	train = slices.Clip(train)
	for i := len(st.data.Documents); i < len(s.documents); i++ {
		train = append(train, int32(i))
	}
	return train
}
