package main

import (
	"os"
	"testing"
)

func TestFilesOfFormat1StillOpen(t *testing.T) {
	d := newDesk(t)
	if err := os.CopyFS(d.dir, os.DirFS("testdata/format1")); err != nil {
		t.Fatal(err)
	}
	if out, err := d.shell("bash use.sh"); err != nil || out != d.read("used.txt") {
		t.Errorf("%v; got\n%s\nwant\n%s", err, out, d.read("used.txt"))
	}
}
