package input

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"

	"github.com/tenfold/tenfold/runner/internal/spec"
)

// A source is a setting that names files other than through a spec.Path.
type source interface {
	files(e *Env) ([]string, error)
}

// Files lists the files that the settings name, wherever in them they stand.
// It fails if a catalogue entry is missing.
func (e *Env) Files(settings any) (files []string, err error) {
	var walk func(v reflect.Value)
	walk = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Pointer, reflect.Interface:
			walk(v.Elem())
		case reflect.Slice:
			for i := range v.Len() {
				walk(v.Index(i))
			}
		case reflect.Struct:
			switch s := v.Interface().(type) {
			case spec.Raw:
				return
			case spec.Path:
				if s.Full != "" {
					files = append(files, s.Full)
				}
			case source:
				more, failure := s.files(e)
				if files = append(files, more...); err == nil {
					err = failure
				}
			}
			for i := range v.NumField() {
				if v.Type().Field(i).IsExported() {
					walk(v.Field(i))
				}
			}
		}
	}
	walk(reflect.ValueOf(settings))
	return files, err
}

// Checksum returns the SHA-256 of a file, or of the names and checksums of a
// folder's files. Each path is read once.
func (e *Env) Checksum(path string) (string, error) {
	return once(e, "checksum "+path, func() (string, error) { return checksum(path) })
}

// Executable returns the checksum of this program. A version string would not
// do as a cache key: every build from a checkout may have the same one.
var Executable = sync.OnceValues(func() (string, error) {
	path, err := ExecutablePath()
	if err != nil {
		return "", err
	}
	return checksum(path)
})

// ExecutablePath returns a path to this program. On Linux it holds even after a rebuild has replaced the file.
func ExecutablePath() (string, error) {
	if runtime.GOOS == "linux" {
		return "/proc/self/exe", nil
	}
	return os.Executable()
}

func checksum(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		return "", err
	}
	h := sha256.New()
	if info.IsDir() {
		err = fs.WalkDir(os.DirFS(path), ".", func(name string, d fs.DirEntry, err error) error {
			hidden := name != "." && strings.HasPrefix(filepath.Base(name), ".")
			switch {
			case err != nil:
				return err
			case d.IsDir() && hidden:
				return fs.SkipDir
			case d.IsDir() || hidden:
				return nil
			}
			sum, err := checksum(filepath.Join(path, name))
			_, _ = fmt.Fprintf(h, "%s  %q\n", sum, name)
			return err
		})
	} else {
		_, err = io.Copy(h, f)
	}
	return hex.EncodeToString(h.Sum(nil)), err
}
