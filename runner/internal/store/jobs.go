package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"github.com/tenfold/tenfold/runner/internal/job"
)

func (f *Folder) jobPath(key string) string { return filepath.Join(f.Dir, jobsFolder, key+".job") }

// Job returns a finished job. One that is missing or damaged is simply not finished.
func (f *Folder) Job(key string) (result job.Result, ok bool) {
	data, err := os.ReadFile(f.jobPath(key))
	if err != nil || len(data) < sha256.Size {
		return result, false
	}
	body, sum := data[:len(data)-sha256.Size], data[len(data)-sha256.Size:]
	if sha256.Sum256(body) != [sha256.Size]byte(sum) {
		return result, false
	}
	return result, gob.NewDecoder(bytes.NewReader(body)).Decode(&result) == nil
}

// Keep stores a finished job. The key holds a hash of the executable, so the
// encoding needs no version.
func (f *Folder) Keep(key string, result job.Result) error {
	var b bytes.Buffer
	if err := gob.NewEncoder(&b).Encode(result); err != nil {
		return err
	}
	sum := sha256.Sum256(b.Bytes())
	b.Write(sum[:])
	if err := atomic.WriteFile(f.jobPath(key), &b); err != nil {
		return fmt.Errorf("keeping a finished job in %s: %w", f.Dir, err)
	}
	return nil
}

// Has reports whether a job is finished.
func (f *Folder) Has(key string) bool {
	_, ok := f.Job(key)
	return ok
}

// Forget makes a job unfinished.
func (f *Folder) Forget(key string) { _ = os.Remove(f.jobPath(key)) }

// Scratch returns the path of a folder beside the finished jobs of a result folder.
func Scratch(dir, name string) string { return filepath.Join(dir, jobsFolder, name) }
