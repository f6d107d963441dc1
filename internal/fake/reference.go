package fake

import (
	"os"
	"strings"
	"testing"
)

// generated is the line in a reference page below which everything is written by a test.
const generated = "<!-- What follows is generated: run UPDATE=1 go test -run Reference ./... -->\n"

// Reference checks that a file holds text, or writes it there if UPDATE is set. A Markdown page keeps
// what stands above its marker.
func Reference(t *testing.T, path, text string) {
	t.Helper()
	have, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if strings.HasSuffix(path, ".md") {
		opening, _, _ := strings.Cut(string(have), generated)
		text = opening + generated + text
	}
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(have) != text {
		t.Errorf("%s is out of date: run UPDATE=1 go test -run Reference ./...", path)
	}
}
