package channels

import (
	"encoding/xml"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

// shownBy reads a piece as its service would, and fails if it is not valid alone.
func shownBy(t *testing.T, m Markup, p piece) string {
	t.Helper()
	switch m {
	case TelegramHTML:
		var shown strings.Builder
		for decoder := xml.NewDecoder(strings.NewReader("<p>" + p.text + "</p>")); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				return shown.String()
			} else if err != nil {
				t.Fatalf("%q: %v", p.text, err)
			}
			if text, ok := token.(xml.CharData); ok {
				shown.Write(text)
			}
		}
	case SlackMrkdwn:
		entities := strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">")
		if entities.Replace(p.text) == p.plain {
			return p.plain
		}
		return entities.Replace(withoutMarks(t, p.text, false))
	case DiscordMarkdown:
		return withoutMarks(t, p.text, true)
	}
	return p.text
}

func withoutMarks(t *testing.T, text string, backslashes bool) string {
	t.Helper()
	var shown strings.Builder
	open, closed := "", true
	for rest := text; rest != "" && closed; {
		var code string
		switch {
		case backslashes && rest[0] == '\\':
			code, rest = rest[1:2], rest[2:]
		case strings.HasPrefix(rest, "```"):
			_, rest, _ = strings.Cut(rest, "\n")
			code, rest, closed = strings.Cut(rest, "\n```")
		case rest[0] == '`':
			code, rest, closed = strings.Cut(rest[1:], "`")
		case rest[0] == '*' || rest[0] == '_':
			mark := rest[:1]
			if backslashes && mark == "*" {
				mark = "**"
			}
			if rest, closed = strings.CutPrefix(rest, mark); open == mark {
				open = ""
			} else {
				open += mark
			}
		default:
			code, rest = rest[:1], rest[1:]
		}
		shown.WriteString(code)
	}
	if open != "" || !closed {
		t.Fatalf("%q leaves a mark open", text)
	}
	return shown.String()
}

func TestSplitProperties(t *testing.T) {
	clusters := []string{"👨‍👩‍👧‍👦", "🇳🇿", "e\u0301", "👍🏽"}
	atoms := append([]string{
		"word", "longerword", "字", " ", " ", " ", "\n", "\n\n", "\t", "**", "*", "_", "`", "\n```\n", "\n```go\n", "<", ">", "&", "&amp;",
		"\\", "\n- ", "\n12. ", "\n> ", "\n# ", "[", "]", "(a.b)", "[OK]", "[O", "K]", "✓", "…", " **bold words here** ", " `some code` ",
	}, clusters...)
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	random := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		var source strings.Builder
		for range random.IntN(150) {
			source.WriteString(strings.Repeat(atoms[random.IntN(len(atoms))], 1+random.IntN(20)/19*random.IntN(40)))
		}
		f, markdown := Format{Markup: Markup(random.IntN(5)), Limit: 16 + random.IntN(200)}, random.IntN(3) > 0
		var whole, joined string
		if one := render(source.String(), markdown, Format{Markup: f.Markup}); one != nil {
			whole = one[0].plain
		}
		if !markdown && f.Markup != GSM && squeeze(whole) != "" && whole != source.String() {
			t.Fatalf("literal %q became %q", source.String(), whole)
		}
		if markdown && (strings.Contains(whole, "✓") || strings.Contains(whole, "[OK]") ||
			strings.Count(whole, "word") != strings.Count(source.String(), "word") && !strings.Contains(source.String(), "``")) {
			t.Fatalf("markdown %q became %q", source.String(), whole)
		}
		pieces := render(source.String(), markdown, f)
		for _, p := range pieces {
			if squeeze(p.plain) == "" || len(utf16.Encode([]rune(p.text))) > f.Limit || len(utf16.Encode([]rune(p.plain))) > f.Limit {
				t.Fatalf("%+v: piece %q is empty or too long", f, p)
			}
			if shown := shownBy(t, f.Markup, p); shown != p.plain {
				t.Fatalf("%+v: piece %q shows %q", f, p, shown)
			}
			joined += p.plain + "\n"
		}
		if squeeze(joined) != squeeze(whole) {
			t.Fatalf("%+v: %q was split into %q", f, whole, pieces)
		}
		for _, cluster := range clusters {
			if strings.Count(joined, cluster) != strings.Count(whole, cluster) {
				t.Fatalf("%+v: %q was cut in %q", f, cluster, pieces)
			}
		}
	}
}

func TestSplitPrefersParagraphThenLineThenWord(t *testing.T) {
	for source, want := range map[string][]string{
		"one two\n\nthree\nfour five six":  {"one two", "three\nfour five six"},
		"one two\n  three four five":       {"one two", "  three four five"},
		"one two three four five":          {"one two three four", "five"},
		"a\n\ntwo three four five six":     {"a\n\ntwo three four", "five six"},
		strings.Repeat("x", 25):            {strings.Repeat("x", 20), "xxxxx"},
		"a" + strings.Repeat("\u0301", 21): {"a" + strings.Repeat("\u0301", 19), "\u0301\u0301"},
	} {
		var got []string
		for _, p := range render(source, false, Format{Limit: 20}) {
			got = append(got, p.text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q was split into %q, want %q", source, got, want)
		}
	}
}

func TestSplitReopensALongCodeBlock(t *testing.T) {
	const line = "  if a < b { party(\"🎉\") }"
	pieces := render("Here 👩‍💻:\n\n```go\n"+strings.Repeat(line+"\n", 340)+"```", true, Format{Markup: TelegramHTML, Limit: 4096})
	lines := 0
	for _, p := range pieces {
		lines += strings.Count(shownBy(t, TelegramHTML, p), line)
		if !strings.Contains(p.text, `<pre><code class="language-go">  if`) {
			t.Errorf("piece %.60q opens no code block", p.text)
		}
	}
	if len(pieces) != 3 || lines != 340 {
		t.Errorf("got %d lines in %d pieces, want 340 in 3", lines, len(pieces))
	}
}
