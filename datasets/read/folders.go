package read

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tenfold/tenfold/datasets/corpus"
)

// readFolders reads a folder for each label. Files of the same name and text are
// one document. Where one name has several texts, they are different documents,
// and their paths are their ids.
func readFolders(source string, o Options, emit func(corpus.Document) error) error {
	files, err := textFiles(source, o.Encoding)
	if err != nil {
		return err
	}
	parents := map[string]bool{".": true}
	for _, f := range files {
		for dir := path.Dir(path.Dir(f.name)); !parents[dir]; dir = path.Dir(dir) {
			parents[dir] = true
		}
	}
	top := commonFolder(files)
	for len(files) > 0 {
		n := 1
		for n < len(files) && files[n].id == files[0].id {
			n++
		}
		var documents []corpus.Document
		var firsts []string
		for _, f := range files[:n] {
			dir := path.Dir(f.name)
			if parents[dir] {
				return fmt.Errorf("%s: is not in a label's folder; move it into one, or out of the corpus", filepath.Join(source, f.name))
			}
			i := slices.IndexFunc(documents, func(d corpus.Document) bool { return d.Text == f.text })
			if i < 0 {
				i = len(documents)
				documents = append(documents, corpus.Document{ID: f.id, Text: f.text, File: filepath.Join(source, f.name)})
				firsts = append(firsts, strings.TrimPrefix(f.name, top))
			}
			documents[i].Labels = addLabels(documents[i].Labels, path.Base(dir))
		}
		for i, d := range documents {
			if len(documents) > 1 {
				d.ID = withoutTxt(firsts[i])
			}
			split := strings.TrimPrefix(path.Dir(path.Dir(firsts[i])), ".")
			if err := fill(&d, o, []string{"id", "text", "split"}, []string{d.ID, d.Text, split}); err != nil {
				return err
			}
			if err := emit(d); err != nil {
				return err
			}
		}
		files = files[n:]
	}
	return nil
}

// commonFolder returns the folder that holds every file, with its last slash.
// An archive often adds one to the paths of the folder it was made from.
func commonFolder(files []textFile) string {
	if len(files) == 0 {
		return ""
	}
	top, _ := path.Split(files[0].name)
	for _, f := range files {
		for !strings.HasPrefix(f.name, top) {
			top, _ = path.Split(top[:len(top)-1])
		}
	}
	return top
}
