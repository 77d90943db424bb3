package pipeline

import (
	"context"

	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/methods/features"
	"github.com/tenfold/tenfold/runner/internal/input"
	"github.com/tenfold/tenfold/runner/internal/job"
)

// Texts are documents to count.
type Texts struct {
	Documents []corpus.Document
}

// A Corpus counts each block once, for all the feature sets and folds that use it.
type Corpus struct {
	env      *input.Env
	language string
	texts    *Texts
	blocks   map[string]*job.Lazy[counted]
}

type counted struct {
	materials *materials
	counts    *features.Counts
}

// NewCorpus returns a corpus on which nothing has been counted yet.
func NewCorpus(env *input.Env, data *input.Data) *Corpus {
	return &Corpus{env, data.Language, &Texts{Documents: data.Documents}, map[string]*job.Lazy[counted]{}}
}

// Counted is the counts of a feature set, which are made when first needed.
type Counted struct {
	Set    Set
	blocks []*job.Lazy[counted]
}

// Plan returns the future counts of a set. It is not safe for concurrent use.
func (c *Corpus) Plan(set Set) Counted {
	planned := Counted{Set: set}
	for _, b := range set {
		key := b.key()
		if c.blocks[key] == nil {
			c.blocks[key] = job.NewLazy(func(ctx context.Context) (counted, error) { return c.count(ctx, b) })
		}
		planned.blocks = append(planned.blocks, c.blocks[key])
	}
	return planned
}

func (c *Corpus) count(ctx context.Context, b Block) (counted, error) {
	m := &materials{Language: c.language}
	if err := b.Settings.gather(ctx, c.env, m); err != nil {
		return counted{}, input.Bad(err)
	}
	count, err := b.Settings.open(m)
	if err != nil {
		return counted{}, input.Bad(err)
	}
	counts, err := count(ctx, c.texts)
	return counted{m, counts}, input.Bad(err)
}

// Uses returns what a job that reads the counts must list.
func (c Counted) Uses() []job.Shared {
	uses := make([]job.Shared, len(c.blocks))
	for i, b := range c.blocks {
		uses[i] = b
	}
	return uses
}

// Counts returns each block's counts, for all documents.
func (c Counted) Counts(ctx context.Context) ([]*features.Counts, error) {
	all := make([]*features.Counts, len(c.blocks))
	for i, b := range c.blocks {
		block, err := b.Get(ctx)
		if err != nil {
			return nil, err
		}
		all[i] = block.counts
	}
	return all, nil
}

// Select returns each block's counts for some of the documents.
func Select(blocks []*features.Counts, documents []int32) []*features.Counts {
	selected := make([]*features.Counts, len(blocks))
	for i, b := range blocks {
		selected[i] = b.Select(documents)
	}
	return selected
}
