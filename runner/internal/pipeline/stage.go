package pipeline

import (
	"context"
	"slices"

	"github.com/tenfold/tenfold/methods/features"
	"github.com/tenfold/tenfold/methods/hierarchy"
	"github.com/tenfold/tenfold/methods/sparse"
	"github.com/tenfold/tenfold/methods/taxonomy"
	"github.com/tenfold/tenfold/runner/internal/job"
)

// A Representation says how counts become vectors.
type Representation struct {
	Weighting   string `json:"weighting" default:"binary" enum:"binary,count,tfidf,log-tfidf" doc:"The value of a term in a document."`
	MinDF       int    `json:"min_df" default:"1" min:"1" doc:"Drop the terms that occur in fewer training documents."`
	TopFeatures int    `json:"top_features,omitempty" min:"0" doc:"Keep only so many terms, by information gain, or by frequency where there are no labels. 0 keeps all."`
	Blocks      string `json:"blocks" default:"joined" enum:"joined,equal" doc:"Whether a set's blocks are simply joined, or each gets the same length in a document."`
}

func (r Representation) options() features.Options {
	return features.Options{Weighting: features.Weighting(r.Weighting), MinDF: r.MinDF, Top: r.TopFeatures, EqualBlocks: r.Blocks == "equal"}
}

// Labels holds the labels of a corpus.
type Labels struct {
	Names []string
	// Sets holds each document's labels as ascending numbers.
	Sets [][]int32
	// Tree is nil without a taxonomy.
	Tree *taxonomy.Tree
}

// Within returns the labels of some documents, numbered among themselves, and
// for each its number in l.
func (l Labels) Within(documents []int32) (within Labels, numbers []int32) {
	present := make([]int32, len(l.Names))
	for _, i := range documents {
		for _, label := range l.Sets[i] {
			present[label] = 1
		}
	}
	within = Labels{Tree: l.Tree, Sets: make([][]int32, len(documents))}
	for label, is := range present {
		if is != 0 {
			present[label] = int32(len(numbers))
			within.Names, numbers = append(within.Names, l.Names[label]), append(numbers, int32(label))
		}
	}
	for k, i := range documents {
		within.Sets[k] = slices.Clone(l.Sets[i])
		for at, label := range l.Sets[i] {
			within.Sets[k][at] = present[label]
		}
	}
	return within, numbers
}

// A Stage is one training fold as vectors, which all algorithms share. It knows
// nothing of the other documents, not even their labels' names.
type Stage struct {
	Space  *features.Space
	X      *sparse.Matrix
	Labels Labels
	// Numbers gives each of the stage's labels its number in the corpus.
	Numbers []int32
	seed    uint64
	shared  map[Learner]*job.Lazy[*hierarchy.Model]
}

// NewStage fits the representation on the training documents.
func NewStage(ctx context.Context, counts []*features.Counts, labels Labels, train []int32, r Representation, seed int64) (_ *Stage, err error) {
	// No fold is part of the seed, so the same documents give the same model in a run and in train.
	s := &Stage{seed: job.Seed(seed, "train", 0, 0)}
	s.Labels, s.Numbers = labels.Within(train)
	counts, o := Select(counts, train), r.options()
	o.Labels = s.Labels.Sets
	if s.Space, err = features.Fit(counts, o); err != nil {
		return nil, err
	}
	s.X, err = s.Space.Vectors(ctx, counts)
	return s, err
}

// Set returns codes as ascending labels of the corpus.
func (s *Stage) Set(codes []hierarchy.Code) []int32 {
	set := make([]int32, len(codes))
	for k, code := range codes {
		set[k] = s.Numbers[code.Label]
	}
	slices.Sort(set)
	return set
}
