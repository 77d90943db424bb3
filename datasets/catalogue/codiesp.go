package catalogue

import (
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tenfold/tenfold/datasets/corpus"
	"github.com/tenfold/tenfold/datasets/read"
	"github.com/tenfold/tenfold/methods/span"
)

// loadCodiEsp gives the cases of train, dev and test in turn, with their
// diagnosis codes in upper case. The Spanish cases of train and dev have spans
// over the words that justify each code.
func loadCodiEsp(paths []string, o Options) (*corpus.Corpus, error) {
	const top = "datasets/codiesp_v4/"
	folder, c := "/text_files/", &corpus.Corpus{Taxonomy: "icd10"}
	if o.Language == "en" {
		folder = "/text_files_en/"
		c.Notes = []string{"The English text is a machine translation of the Spanish."}
	}
	files := map[string]string{}
	err := read.Walk(paths[0], func(name string, r io.Reader) error {
		if !strings.Contains(name, folder) && !strings.HasSuffix(name, "D.tsv") && !strings.HasSuffix(name, "X.tsv") {
			return nil
		}
		data, err := io.ReadAll(r)
		files[name] = string(data)
		return err
	})
	if err != nil {
		return nil, err
	}
	names := slices.Sorted(maps.Keys(files))
	for _, split := range []string{"train", "dev", "test"} {
		table := top + split + "/" + split + "D.tsv"
		codes, err := codesByCase(filepath.Join(paths[0], table), files[table])
		if err != nil {
			return nil, err
		}
		var spans map[string][]span.Span
		if split != "test" && o.Language == "es" {
			spans = evidenceByCase(files, top+split+folder, files[top+split+"/"+split+"X.tsv"])
		}
		for _, name := range names {
			if strings.HasPrefix(name, top+split+folder) {
				id := strings.TrimSuffix(path.Base(name), ".txt")
				c.Documents = append(c.Documents, corpus.Document{
					ID: id, Text: files[name], Labels: codes[id], Spans: spans[id], File: filepath.Join(paths[0], name),
					Fields: map[string]string{"id": id, "text": files[name], "split": split},
				})
			}
		}
	}
	return c, arrange(c.Documents, o, "split")
}

// codesByCase reads lines of a case's id and a code.
func codesByCase(file, table string) (map[string][]string, error) {
	codes := map[string][]string{}
	for i, line := range strings.Split(strings.TrimSpace(table), "\n") {
		cells := strings.Fields(line)
		if len(cells) != 2 {
			return nil, fmt.Errorf("%s:%d: expected a case and a code", file, i+1)
		}
		if id, code := cells[0], strings.ToUpper(cells[1]); !slices.Contains(codes[id], code) {
			codes[id] = append(codes[id], code)
		}
	}
	return codes, nil
}

// evidenceByCase reads lines of a case, a kind, a code, its words and their offsets.
// It leaves out procedures, and the offsets that lie outside their text.
func evidenceByCase(files map[string]string, folder, table string) map[string][]span.Span {
	spans := map[string][]span.Span{}
	for line := range strings.Lines(table) {
		cells := strings.Split(line, "\t")
		if len(cells) != 5 || cells[1] != "DIAGNOSTICO" {
			continue
		}
		offsets := span.OffsetsOf(files[folder+cells[0]+".txt"])
		var pieces []span.Range
		for piece := range strings.SplitSeq(cells[4], ";") {
			var start, end int
			if _, err := fmt.Sscan(piece, &start, &end); err == nil && 0 <= start && start < end && end < len(offsets) {
				pieces = append(pieces, span.Range{Start: offsets[start], End: offsets[end]})
			}
		}
		if pieces != nil {
			spans[cells[0]] = append(spans[cells[0]], span.Of(strings.ToUpper(cells[2]), pieces...))
		}
	}
	return spans
}
