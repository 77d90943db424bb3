package input

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"github.com/tenfold/tenfold/datasets/catalogue"
	"github.com/tenfold/tenfold/datasets/read"
	"github.com/tenfold/tenfold/methods/grammar"
)

// from reads a source with one function if it is in the catalogue, and another if it is a file.
func from[T any](e *Env, s Source, entry func(catalogue.Entry, string) (T, error), file func(path, encoding string) (T, error)) (zero T, err error) {
	if s.Name == "" {
		return file(s.Path.Full, s.Encoding)
	}
	found, err := e.Entry(s.Name)
	if err != nil {
		return zero, err
	}
	return entry(found, e.Root)
}

// Words reads word lists into one, with each word's largest count. The caller must not change it.
func (e *Env) Words(lists []Source) (map[string]int, error) {
	return once(e, fmt.Sprintf("words %#v", lists), func() (all map[string]int, err error) {
		for _, list := range lists {
			words, err := from(e, list, catalogue.Entry.Words, read.WordList)
			if err != nil {
				return nil, Bad(err)
			}
			if all == nil {
				all = words
				continue
			}
			for word, n := range words {
				all[word] = max(all[word], n)
			}
		}
		return all, nil
	})
}

// Grammar returns the encoded tagger and lemmatiser of a treebank. It keeps them
// in the user's cache folder, under the checksums of the treebank and the executable.
func (e *Env) Grammar(ctx context.Context, treebank Source) ([]byte, error) {
	return once(e, fmt.Sprintf("grammar %#v", treebank), func() ([]byte, error) {
		cached, err := e.grammarFile(treebank)
		if err != nil {
			return nil, err
		}
		if data, err := os.ReadFile(cached); err == nil && len(data) > sha256.Size {
			if model := data[sha256.Size:]; sha256.Sum256(model) == [sha256.Size]byte(data) {
				return model, nil
			}
		}
		sentences, err := from(e, treebank, catalogue.Entry.Treebank, read.CoNLLU)
		if err != nil {
			return nil, err
		}
		model, err := grammar.Train(ctx, sentences, grammar.Options{})
		if err != nil {
			return nil, err
		}
		data, err := model.MarshalBinary()
		if sum := sha256.Sum256(data); err == nil && cached != "" && os.MkdirAll(filepath.Dir(cached), 0o777) == nil {
			_ = atomic.WriteFile(cached, bytes.NewReader(append(sum[:], data...))) // without a cache, it is only slower
		}
		return data, err
	})
}

// grammarFile returns "" if the user has no cache folder.
func (e *Env) grammarFile(treebank Source) (string, error) {
	files, err := e.Files(treebank)
	if err != nil {
		return "", err
	}
	key, err := Executable()
	if err != nil {
		return "", err
	}
	for _, file := range files {
		sum, err := e.Checksum(file)
		if err != nil {
			return "", err
		}
		key += sum
	}
	if cache, err := os.UserCacheDir(); err == nil {
		return filepath.Join(cache, "tenfold", "taggers", fmt.Sprintf("%.16x", sha256.Sum256([]byte(key+treebank.Encoding)))), nil
	}
	return "", nil
}
