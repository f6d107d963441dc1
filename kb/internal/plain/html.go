package plain

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Block is a paragraph or a heading.
type Block struct {
	Text    string
	Heading bool
	Page    int
}

// HTML returns a page's title and the text that a reader sees. It builds no tree, so nesting has no limit.
func HTML(source string) (title string, blocks []Block) {
	r := htmlReader{tokens: html.NewTokenizer(strings.NewReader(source))}
	for {
		kind := r.tokens.Next()
		switch kind {
		case html.ErrorToken:
			r.flush()
			return r.title, r.blocks
		case html.TextToken:
			r.write(string(r.tokens.Text()))
		case html.SelfClosingTagToken:
			r.tokens.NextIsNotRawText() // XHTML may close a title or a script at once
			fallthrough
		case html.StartTagToken, html.EndTagToken:
			name, _ := r.tokens.TagName()
			r.tag(atom.Lookup(name), kind)
		}
	}
}

type htmlReader struct {
	tokens       *html.Tokenizer
	title        string
	blocks       []Block
	text         strings.Builder
	heading, pre bool
	hiddenBy     atom.Atom // the element whose text is being left out
	depth        int       // how many of it are open
}

func (r *htmlReader) write(text string) {
	switch {
	case r.hiddenBy == atom.Title && r.title == "":
		r.title = Line(text)
	case r.hiddenBy != 0:
	case r.pre:
		r.text.WriteString(text)
	default:
		r.text.WriteString(strings.ReplaceAll(text, "\n", " "))
	}
}

func (r *htmlReader) tag(name atom.Atom, kind html.TokenType) {
	opens := kind == html.StartTagToken
	if r.hiddenBy != 0 {
		if name == r.hiddenBy && opens {
			r.depth++
		} else if name == r.hiddenBy && kind == html.EndTagToken {
			if r.depth--; r.depth == 0 {
				r.hiddenBy = 0
			}
		}
		return
	}
	switch name {
	case atom.Title, atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Svg, atom.Nav, atom.Iframe, atom.Select, atom.Rt:
		if opens {
			r.hiddenBy, r.depth = name, 1
		}
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		r.flush()
		r.heading = opens
	case atom.Pre:
		r.flush()
		r.pre = opens
	case atom.Br, atom.Li, atom.Tr, atom.Dt, atom.Dd:
		r.text.WriteByte('\n')
	case atom.Td, atom.Th, atom.Button, atom.Label:
		r.text.WriteByte(' ')
	case atom.P, atom.Div, atom.Table, atom.Ul, atom.Ol, atom.Dl, atom.Blockquote, atom.Section, atom.Article, atom.Header,
		atom.Footer, atom.Aside, atom.Main, atom.Figcaption, atom.Caption, atom.Hr, atom.Address, atom.Summary, atom.Center:
		r.flush()
	}
}

func (r *htmlReader) flush() {
	var lines []string
	for line := range strings.Lines(r.text.String()) {
		if line = Line(line); line != "" {
			lines = append(lines, line)
		}
	}
	if r.text.Reset(); len(lines) > 0 {
		r.blocks = append(r.blocks, Block{Text: strings.Join(lines, "\n"), Heading: r.heading})
	}
}
