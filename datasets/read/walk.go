package read

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Walk calls visit for each file of a folder or archive, with its path inside,
// parted by slashes. Any other file is visited alone, decompressed. Walk skips
// dot files, __MACOSX, Thumbs.db and desktop.ini, and stops at visit's first
// error, which it returns. A tar file is visited in its stored order, and the
// rest by name. The reader is valid only during the call.
func Walk(path string, visit func(name string, r io.Reader) error) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return walkFolder(path, "", visit)
	case strings.EqualFold(filepath.Ext(path), ".zip"):
		return walkZip(path, info.Size(), visit)
	case isArchive(path):
		return withBytes(path, func(r io.Reader) error { return walkTar(path, r, visit) })
	}
	return withBytes(path, func(r io.Reader) error { return visit(uncompressedName(filepath.Base(path)), r) })
}

func isArchive(name string) bool {
	ext := extension(name)
	return ext == ".zip" || ext == ".tar" || ext == ".tgz"
}

// isClutter reports whether an operating system, not the user, made the file.
func isClutter(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if strings.HasPrefix(part, ".") || part == "__MACOSX" ||
			strings.EqualFold(part, "Thumbs.db") || strings.EqualFold(part, "desktop.ini") {
			return true
		}
	}
	return false
}

// memberName cleans a name from an archive. Some Windows tools store backslashes.
func memberName(name string) string {
	return path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))[1:]
}

func walkFolder(root, inside string, visit func(string, io.Reader) error) error {
	entries, err := os.ReadDir(filepath.Join(root, inside))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if isClutter(entry.Name()) {
			continue
		}
		name := path.Join(inside, entry.Name())
		full, mode := filepath.Join(root, name), entry.Type()
		if mode&os.ModeSymlink != 0 {
			info, err := os.Stat(full)
			if err != nil {
				return err
			}
			mode = info.Mode()
		}
		if mode.IsDir() {
			err = walkFolder(root, name, visit)
		} else if mode.IsRegular() {
			var f *os.File
			if f, err = os.Open(full); err == nil {
				err = visit(name, f)
				_ = f.Close()
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func walkZip(source string, size int64, visit func(string, io.Reader) error) error {
	z, err := zip.OpenReader(source)
	if err != nil {
		return fmt.Errorf("%s: %w", source, err)
	}
	defer func() { _ = z.Close() }()
	// archive/zip fails on a file that outgrows its declared size, so the sum holds.
	left := uint64(expansionLimit(size))
	for _, f := range z.File {
		if f.UncompressedSize64 > left {
			return fmt.Errorf("%s: %w", source, errExpansion)
		}
		left -= f.UncompressedSize64
	}
	slices.SortStableFunc(z.File, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	for _, f := range z.File {
		name := memberName(f.Name)
		if f.Mode().IsDir() || strings.HasSuffix(f.Name, `\`) || isClutter(name) {
			continue
		}
		if f.Flags&1 != 0 || !f.Mode().IsRegular() {
			return fmt.Errorf("%s: %s is encrypted or a link; unpack the archive first", source, name)
		}
		r, err := f.Open()
		if err != nil {
			return fmt.Errorf("%s: %s: %w", source, name, err)
		}
		err = visit(name, r)
		_ = r.Close()
		if err != nil {
			return err
		}
	}
	return nil
}

func walkTar(source string, r io.Reader, visit func(string, io.Reader) error) error {
	// Inflating takes most of the time, so it runs beside the visits.
	const block = 256 << 10
	out, in := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		w := bufio.NewWriterSize(in, block)
		_, err := w.ReadFrom(r)
		if err == nil {
			err = w.Flush()
		}
		_ = in.CloseWithError(err)
	}()
	defer func() { _ = out.Close(); <-done }()

	buffered := bufio.NewReaderSize(out, block)
	archive := tar.NewReader(buffered)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			// The checksum of a compressed file comes after the last member.
			if _, err = io.Copy(io.Discard, buffered); err == nil {
				return nil
			}
		}
		if err != nil {
			return fmt.Errorf("%s: %w", source, err)
		}
		name := memberName(header.Name)
		switch {
		case isClutter(name):
		case header.Typeflag == tar.TypeLink || header.Typeflag == tar.TypeSymlink:
			return fmt.Errorf("%s: %s is a link; unpack the archive first", source, name)
		case header.Typeflag == tar.TypeReg || header.Typeflag == tar.TypeGNUSparse:
			if err := visit(name, archive); err != nil {
				return err
			}
		}
	}
}
