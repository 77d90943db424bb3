package read

import (
	"bufio"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
)

const (
	maxDocument = 16 << 20
	// A compressed file may expand to maxRatio times its size, or to minExpansion
	// if that is more. Text shrinks about five times.
	maxRatio     = 200
	minExpansion = 256 << 20
)

var (
	errTooLong   = fmt.Errorf("longer than the limit of %d MiB for one document or row", maxDocument>>20)
	errExpansion = fmt.Errorf("expands past the limit of %d MiB and %d times its size; unpack it first", minExpansion>>20, maxRatio)
)

func expansionLimit(size int64) int64 { return max(minExpansion, maxRatio*size) }

// A limited reader fails once it has given more than its limit.
type limited struct {
	r    io.Reader
	left int64
}

func (l *limited) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	if l.left -= int64(n); l.left < 0 {
		return 0, errExpansion
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the compressed data is cut short")
	}
	return n, err
}

// decompress undoes the compression that name shows, if any.
func decompress(name string, r io.Reader, size int64) (io.Reader, error) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".gz", ".tgz":
		z, err := gzip.NewReader(bufio.NewReaderSize(r, 64<<10))
		if err != nil {
			return nil, fmt.Errorf("not a gzip file: %w", err)
		}
		return &limited{z, expansionLimit(size)}, nil
	case ".bz2":
		return &limited{bzip2.NewReader(r), expansionLimit(size)}, nil
	}
	return r, nil
}

// withBytes gives use the content of a plain or compressed file.
func withBytes(path string, use func(io.Reader) error) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	if info.IsDir() {
		return fmt.Errorf("%s: is a folder, but this format is one file", path)
	}
	r, err := decompress(path, f, info.Size())
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return use(r)
}

// withFile gives use the name and content of a file, or of an archive's only file.
func withFile(path string, use func(name string, r io.Reader) error) error {
	if !isArchive(path) {
		return withBytes(path, func(r io.Reader) error { return use(path, r) })
	}
	only := ""
	err := Walk(path, func(name string, r io.Reader) error {
		if isNotice(name) {
			return nil
		}
		if only != "" {
			return fmt.Errorf("%s: holds both %s and %s, but this format is one file", path, only, name)
		}
		only = name
		return use(filepath.Join(path, name), r)
	})
	if err == nil && only == "" {
		return fmt.Errorf("%s: the archive is empty", path)
	}
	return err
}
