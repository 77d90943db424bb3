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
)

// loadCodiEsp gives the cases of train, dev and test in turn, with their
// diagnosis codes in upper case.
func loadCodiEsp(paths []string, o Options) (*corpus.Corpus, error) {
	const top = "datasets/codiesp_v4/"
	folder, c := "/text_files/", &corpus.Corpus{Taxonomy: "icd10"}
	if o.Language == "en" {
		folder = "/text_files_en/"
		c.Notes = []string{"The English text is a machine translation of the Spanish."}
	}
	files := map[string]string{}
	err := read.Walk(paths[0], func(name string, r io.Reader) error {
		if !strings.Contains(name, folder) && !strings.HasSuffix(name, "D.tsv") {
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
		for _, name := range names {
			if strings.HasPrefix(name, top+split+folder) {
				id := strings.TrimSuffix(path.Base(name), ".txt")
				c.Documents = append(c.Documents, corpus.Document{
					ID: id, Text: files[name], Labels: codes[id], File: filepath.Join(paths[0], name),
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
