// Package predict applies a saved coder to a stream of documents, in constant memory.
package predict

import (
	"cmp"
	"context"
	"io"
	"iter"
	"strings"

	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/runner/internal/input"
	"github.com/tenfold/tenfold/runner/internal/pipeline"
	"github.com/tenfold/tenfold/runner/internal/table"
)

// Options say what to print.
type Options struct {
	// Top, if not 0, ranks so many labels instead of deciding.
	Top     int
	Explain bool
}

// A batch ends at either limit.
const (
	batchDocuments = 4096
	batchBytes     = 8 << 20
)

const explainingWords = 5

// Write prints a CSV row for each label given, and counts the documents that got any and none.
func Write(ctx context.Context, w io.Writer, p *pipeline.Pipeline, documents iter.Seq2[corpus.Document, error], o Options) (coded, uncoded int, err error) {
	header := []string{"id", "label", "score"}
	var explainer *pipeline.Explainer
	if o.Explain {
		header, explainer = append(header, "words"), pipeline.NewExplainer(&p.Coder, p.Space, p.Listable)
	}
	out := table.NewCSV(w, header, 2)
	code := func(batch []corpus.Document) error {
		x, err := p.Vectors(ctx, batch)
		if err != nil {
			return input.Bad(err)
		}
		all, err := p.Apply(ctx, batch, x, o.Top)
		for i, one := range all {
			codes := one.Decided
			if o.Top > 0 {
				codes = one.Ranked
			}
			if coded++; len(codes) == 0 {
				coded, uncoded = coded-1, uncoded+1
			}
			for _, c := range codes {
				row := []string{batch[i].ID, p.Labels[c.Label], table.Fixed(float64(c.Score), 4)}
				if o.Explain {
					words := one.Evidence[c.Label]
					if words == nil {
						words = explainer.Behind(x.Row(i), c.Label, explainingWords)
					}
					row = append(row, strings.Join(words, ";"))
				}
				out.Write(row)
			}
		}
		return cmp.Or(err, out.Flush())
	}
	var batch []corpus.Document
	size := 0
	for d, failure := range documents {
		if err = input.Bad(failure); err != nil {
			break
		}
		if batch, size = append(batch, d), size+len(d.Text); len(batch) == batchDocuments || size > batchBytes {
			if err := code(batch); err != nil {
				return coded, uncoded, err
			}
			batch, size = batch[:0], 0
		}
	}
	if len(batch) > 0 { // the documents before a bad row are still coded
		err = cmp.Or(code(batch), err)
	}
	return coded, uncoded, err
}
