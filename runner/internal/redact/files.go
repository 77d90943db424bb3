package redact

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"github.com/tenfold/tenfold/internal/parallel"
	"github.com/tenfold/tenfold/runner/internal/table"
)

// Into redacts a file into another, or a folder into another. A file that fails
// leaves no output, and the others are still written.
func (r *Redactor) Into(ctx context.Context, out, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		if target, err := os.Stat(out); err == nil && target.IsDir() {
			out = filepath.Join(out, filepath.Base(path))
		}
		return r.save(ctx, out, path, "")
	}
	if within(out, path) || within(path, out) {
		return fmt.Errorf("--out %s and %s lie within one another; choose a folder apart from the input", out, path)
	}
	var names []string
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name() != ".DS_Store" && entry.Name() != "Thumbs.db" {
			names = append(names, name)
		}
		return err
	})
	if err != nil || len(names) == 0 {
		return cmp.Or(err, fmt.Errorf("%s holds no files", path))
	}
	failures := make([]error, len(names))
	err = parallel.For(ctx, len(names), func(i int) error {
		patient, _, _ := strings.Cut(names[i], "/")
		failures[i] = r.save(ctx, filepath.Join(out, names[i]), filepath.Join(path, names[i]), patient)
		return nil
	})
	if failures = slices.DeleteFunc(failures, func(err error) bool { return err == nil }); err == nil && len(failures) > 0 {
		err = fmt.Errorf("%d of %s could not be read, and have no output:\n%w", len(failures), table.Several(len(names), "file"), errors.Join(failures...))
	}
	return err
}

// within reports whether a path, which need not exist, is a folder or lies below it.
func within(path, folder string) bool {
	path, _ = filepath.Abs(path)
	for ; !same(path, folder); path = filepath.Dir(path) {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			path = resolved
		}
		if path == filepath.Dir(path) {
			return same(path, folder)
		}
	}
	return true
}

func same(a, b string) bool {
	first, err := os.Stat(a)
	second, failure := os.Stat(b)
	return err == nil && failure == nil && os.SameFile(first, second)
}

func (r *Redactor) save(ctx context.Context, out, path, patient string) error {
	if same(out, path) {
		return fmt.Errorf("--out %s is the input, which redact never changes", out)
	}
	if err := os.MkdirAll(filepath.Dir(out), 0o777); err != nil {
		return err
	}
	from, to := io.Pipe()
	failure := make(chan error, 1)
	go func() {
		err := r.File(ctx, to, path, patient)
		failure <- err
		_ = to.CloseWithError(err)
	}()
	err := atomic.WriteFile(out, from)
	_ = from.CloseWithError(err)
	return cmp.Or(<-failure, err)
}
