package read

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tenfold/tenfold/methods/span"
)

func upper(cell string) (edits []span.Edit) {
	for _, at := range regexp.MustCompile(`åsa(\s+bo)?`).FindAllStringIndex(cell, -1) {
		edits = append(edits, span.Edit{Range: span.Range{Start: at[0], End: at[1]}, Text: "X"})
	}
	return edits
}

func rewritten(t testing.TB, name, content, encoding string) (string, error) {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if name == "a.txt" {
		err := RewriteText(&out, path, encoding, func(text string) ([]span.Edit, error) { return upper(text), nil })
		return out.String(), err
	}
	err := RewriteTable(&out, path, TableOptions{Columns: []string{"text"}, Encoding: encoding}, func(r Row) ([][]span.Edit, error) { return [][]span.Edit{upper(r.Cells[0])}, nil })
	return out.String(), err
}

func TestRewritingKeepsEveryOtherByte(t *testing.T) {
	for _, c := range [][4]string{
		{"a.txt", "", "\uFEFFse åsa\r\n\rx", "\uFEFFse X\r\n\rx"},
		{"a.txt", "windows-1252", "\xe4r \xe5sa\n", "\xe4r X\n"},
		{"a.txt", "", "\xff\xfe\xe5\x00s\x00a\x00.\x00", "\xff\xfeX\x00.\x00"},
		{"a.csv", "", "Title\r\n\r\nid; Text \r\nåsa; \"\"\"åsa\r\nbo\"\"; åsa\" \r\n;\r\n2;åsa", "Title\r\n\r\nid; Text \r\nåsa; \"\"\"X\"\"; X\" \r\n;\r\n2;X"},
		{"a.jsonl", "", `{"a":"åsa", "text" : " \u00e4 \ud83d\ude00\u00e5sa\nbo\t"}` + "\n\n", `{"a":"åsa", "text" : " \u00e4 \ud83d\ude00X\t"}` + "\n\n"},
	} {
		if got, err := rewritten(t, c[0], c[2], c[1]); got != c[3] || err != nil {
			t.Errorf("%q gives %q, %v", c[2], got, err)
		}
	}
}

func TestRewritingNeverCopiesWhatItCannotRead(t *testing.T) {
	for name, content := range map[string]string{
		"wide.csv": "id,text\n1,ok\n2,se,åsa\n", "open.csv": "id,text\n1,\"åsa\n2,x\n", "header.csv": "id,note\n1,åsa\n", "a.txt": "åsa \xff",
		"list.jsonl": `{"text":["åsa"]}`, "twice.jsonl": `{"text":"åsa","text":"x"}`, "cut.jsonl": `{"text":"åsa`, "nested.jsonl": `{"text":{"a":"åsa"}}`,
	} {
		if got, err := rewritten(t, name, content, ""); err == nil || strings.Contains(got, "åsa") {
			t.Errorf("%s gives %q, %v", name, got, err)
		}
	}
}

func TestRewritingACellEqualsEditingItsText(outer *testing.T) {
	rapid.Check(outer, func(t *rapid.T) {
		cell := rapid.Map(rapid.SliceOf(rapid.SampledFrom([]string{"åsa", "x", `"`, ",", ";", " ", "\n"})), func(parts []string) string { return `"` + strings.ReplaceAll(strings.Join(parts, ""), `"`, `""`) + `"` })
		other, own := cell.Draw(t, "other"), cell.Draw(t, "text")
		got, err := rewritten(outer, "a.csv", "a,text\n"+other+","+own+"\n", "")
		if want := "a,text\n" + other + "," + strings.ReplaceAll(own, "åsa", "X") + "\n"; got != want || err != nil {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	})
}
