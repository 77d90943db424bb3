package task

import (
	"cmp"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/tenfold/tenfold/methods/text"
	"github.com/tenfold/tenfold/runner/internal/store"
)

// Text returns an output file with this content.
func Text(name, content string) store.File {
	return store.File{Name: name, Write: func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}}
}

// FileNames turns users' names into file names that are safe, and distinct even where case is ignored.
type FileNames map[string]bool

var unsafeInName = regexp.MustCompile(`[^\pL\pN._=-]+`)

// For returns a new file name.
func (taken FileNames) For(name string) string {
	safe := cmp.Or(text.Prefix(strings.Trim(unsafeInName.ReplaceAllString(name, "-"), "-."), 60), "unnamed")
	name = safe
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = safe + "_" + strconv.Itoa(n)
	}
	taken[strings.ToLower(name)] = true
	return name
}
