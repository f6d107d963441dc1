package manuscript

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"errand/internal/words"
)

// maxAnchors bounds memory. Past it, a link leads to the start of its file.
const maxAnchors = 500_000

// These bound the memory and the time that a page takes, which for one tag are hundreds of times its size.
const (
	maxToken      = 1 << 20 // bytes of a tag, or of the text between two
	maxAttributes = 100
)

var (
	errMarkup       = fmt.Errorf("it has a tag or an unbroken text of over %d MB, or a tag with over %d attributes. Convert it anew, for example with Calibre", maxToken>>20, maxAttributes)
	embeddedPicture = regexp.MustCompile(`;base64,[A-Za-z0-9+/=\s]*`)
)

func tokenize(markup string) *html.Tokenizer {
	tokens := html.NewTokenizer(strings.NewReader(embeddedPicture.ReplaceAllLiteralString(markup, "")))
	tokens.SetMaxBuf(maxToken)
	return tokens
}

// anchor is a place in an EPUB: a part, and an element's id or "" for its start.
type anchor struct{ part, id string }

// prose gathers the text of an EPUB's parts. It builds no tree, so nesting costs nothing.
type prose struct {
	paragraphs      []string
	anchors         map[anchor]int // the paragraph at each
	headings, files []Chapter
	size            int

	open        strings.Builder // the paragraph so far
	inHeading   bool
	hiddenBy    string // the element whose text is being left out
	hiddenDepth int
}

func (p *prose) read(part, markup string) error {
	start := len(p.paragraphs)
	p.anchors[anchor{part: part}] = start
	p.hiddenBy = ""
	tokens := tokenize(markup)
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.SelfClosingTagToken {
			tokens.NextIsNotRawText() // XHTML may close a title or a script at once
		}
		token := tokens.Token()
		if len(token.Attr) > maxAttributes {
			return errMarkup
		}
		p.take(part, token)
		if p.size > maxText {
			return errTooLong
		}
		if len(p.paragraphs) > maxParagraphs {
			return errParagraphs
		}
	}
	if errors.Is(tokens.Err(), html.ErrBufferExceeded) {
		return errMarkup
	}
	p.flush()
	if len(p.paragraphs) > start {
		p.files = append(p.files, Chapter{Start: start})
	}
	return nil
}

func (p *prose) take(part string, token html.Token) {
	switch {
	case token.Type == html.CommentToken, token.Type == html.DoctypeToken:
	case p.hiddenBy != "":
		p.passHidden(token)
	case token.Type == html.TextToken:
		p.open.WriteString(token.Data)
		p.size += len(strings.TrimSpace(token.Data))
	default:
		p.takeTag(token)
		p.noteAnchor(part, token)
	}
}

func (p *prose) passHidden(token html.Token) {
	if token.Data != p.hiddenBy {
		return
	}
	if token.Type == html.StartTagToken {
		p.hiddenDepth++
	}
	if token.Type == html.EndTagToken {
		p.hiddenDepth--
	}
	if p.hiddenDepth == 0 {
		p.hiddenBy = ""
	}
}

func (p *prose) takeTag(token html.Token) {
	opens := token.Type == html.StartTagToken
	if opens && isUnspoken(token) {
		p.hiddenBy = token.Data
		p.hiddenDepth = 1
		return
	}
	switch token.DataAtom {
	case atom.H1, atom.H2, atom.H3:
		p.flush()
		p.inHeading = opens
	case atom.Br, atom.Td, atom.Th:
		p.open.WriteByte(' ')
	case atom.P, atom.Div, atom.Li, atom.Tr, atom.Dt, atom.Dd, atom.H4, atom.H5, atom.H6, atom.Pre, atom.Blockquote, atom.Hr,
		atom.Section, atom.Article, atom.Aside, atom.Header, atom.Footer, atom.Figcaption, atom.Caption, atom.Center:
		p.flush()
	}
}

// isUnspoken is true for what a narrator passes over: page numbers, footnotes and their marks, and all that is not shown.
func isUnspoken(token html.Token) bool {
	if slices.Contains([]atom.Atom{atom.Hr, atom.Br, atom.Img}, token.DataAtom) { // these may never be closed
		return false
	}
	unshown := []atom.Atom{atom.Title, atom.Script, atom.Style, atom.Svg, atom.Nav, atom.Rt, atom.Rp, atom.Template, atom.Noscript}
	purpose := attribute(token, "epub:type") + " " + attribute(token, "role")
	return slices.Contains(unshown, token.DataAtom) ||
		words.Among("pagenum", attribute(token, "class")) ||
		slices.ContainsFunc(strings.Fields(purpose), func(word string) bool {
			return words.Among(strings.TrimPrefix(word, "doc-"), "pagebreak noteref footnote")
		})
}

func (p *prose) noteAnchor(part string, token html.Token) {
	for _, id := range []string{attribute(token, "id"), attribute(token, "name")} {
		if id != "" && len(p.anchors) < maxAnchors {
			p.anchors[anchor{part, id}] = len(p.paragraphs)
		}
	}
}

func (p *prose) flush() {
	text := oneLine(p.open.String())
	p.open.Reset()
	if !HasWords(text) {
		return
	}
	last := len(p.headings) - 1
	isSubheading := last >= 0 && p.headings[last].Start == len(p.paragraphs)-1
	switch {
	case p.inHeading && isSubheading:
		p.headings[last].Title += ": " + text
	case p.inHeading:
		p.headings = append(p.headings, Chapter{Title: text, Start: len(p.paragraphs)})
	}
	p.paragraphs = append(p.paragraphs, text)
}
