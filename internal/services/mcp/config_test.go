package mcp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

func load(t *testing.T, text string) ([]Config, error) {
	path := filepath.Join(t.TempDir(), "mcp.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const text = "{\r\n\"theme\": 1, \"mcpServers\": {\"My Files.v2\": {\"command\": \" npx \", \"args\": [\"-p\", 80, \"./x\"], \"env\": {\"A\": true}, \"autoApprove\": []},\r\n" +
		"\"old\": {\"disabled\": true}}}\r\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\uFEFF" + text, wide, strings.Replace(text, "mcpServers", "servers", 1)} {
		got, err := load(t, saved)
		if err != nil || len(got) != 1 {
			t.Fatalf("%q: %v, %v", saved, got, err)
		}
		if c := got[0]; c.Problem != nil || c.Name != "My-Files-v2" || c.Command != "npx" || c.Args[1] != "80" || !filepath.IsAbs(string(c.Args[2])) || c.Env["A"] != "true" {
			t.Errorf("got %+v", c)
		}
	}
}

func TestABadFileOrEntryNamesItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "line 1 is not JSON",
		"{\n\"mcpServers\": {},\n}":          "line 3 is not JSON",
		`{"files": {"command": "x"}}`:        "no mcpServers",
		`{"mcpServers":{"a b":{},"a.b":{}}}`: "a name of its own",
		`{"mcpServers":{"a":{}}}`:            `"command" or a "url"`,
		`{"mcpServers":{"a":{"url":"example.com"}}}`:                   "http://",
		`{"mcpServers":{"a":{"type":"sse","url":"http://127.0.0.1"}}}`: "streamable",
		`{"mcpServers":{"a":{"command":"x","args":"-y"}}}`:             `"args" cannot be a JSON string`,
		`{"mcpServers":{"a":{"command":"x","env":{"K":"${KEY}"}}}}`:    "write the value itself",
	} {
		got, err := load(t, text)
		if err == nil {
			err = got[0].Problem
		}
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestAnyServerNameIsMadePlainOrRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		got, err := parse(fmt.Appendf(nil, `{"mcpServers": {"%s": {"command": "x"}}}`, rapid.String().Draw(t, "name")), "/")
		if err == nil && !plainName(got[0].Name, "_-") {
			t.Fatalf("got %q", got[0].Name)
		}
	})
}

func TestOnlyWhatMayBeSecretIsBlanked(t *testing.T) {
	folder := t.TempDir()
	c := Config{Env: map[string]Value{
		"NODE_ENV": "production", "ROOT": Value(folder), "REGION": "eu-west-2",
		"db_password": "hunter", "GITHUB_PAT": "letmein", "SERVICE": "xq_9fA3kk20Zp1Lm", "DATABASE_URL": "postgres://me:pw@db/x",
	}, Headers: map[string]Value{"X-Team": "blue-team"}}
	kept := "production in eu-west-2, " + folder
	got := c.scrubber().Replace(kept + " hunter letmein xq_9fA3kk20Zp1Lm postgres://me:pw@db/x blue-team")
	if got != kept+strings.Repeat(" [secret]", 5) {
		t.Errorf("got %q", got)
	}
}
