package fetch

import (
	"bytes"
	"context"
	"errors"
	"mime"
	"strings"

	"errand/internal/charset"

	readability "codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
)

// maxTags bounds the work and memory of finding the article.
const maxTags = 150_000

var (
	// errNotText means that the link is to a file such as a PDF or a picture. Get returns its bytes.
	errNotText = errors.New("That link is to a file, not a page that I can read.")

	errComplex = errors.New("That page is too complex for me to read. Paste the text instead.")

	// ErrEmpty means that the page has no text until its scripts have run, or none at all.
	ErrEmpty = errors.New("I found no text on that page, which may need a browser. Paste the text instead.")
)

// Page is the readable part of a page, without menus or markup. Title may be empty.
type Page struct{ URL, Title, Text string }

// Read downloads a page and finds its text.
func (c *Client) Read(ctx context.Context, link string) (Page, error) {
	d, err := c.Get(ctx, link)
	if err != nil {
		return Page{}, err
	}
	return d.Page()
}

// Page finds the text of a document that is HTML or plain text.
func (d Document) Page() (Page, error) {
	kind, _, _ := mime.ParseMediaType(d.ContentType)
	isHTML := kind == "text/html" || kind == "application/xhtml+xml"
	isText := strings.HasPrefix(kind, "text/") || strings.HasSuffix(kind, "json") || strings.HasSuffix(kind, "xml")
	if !isHTML && !isText {
		return Page{}, errNotText
	}
	page := Page{URL: d.URL.String(), Text: charset.Decode(d.Body, d.ContentType)}
	if isHTML {
		var err error
		page.Title, page.Text, err = d.article([]byte(page.Text))
		if err != nil {
			return Page{}, err
		}
	}
	page.Text = strings.TrimSpace(page.Text)
	if page.Text == "" {
		return Page{}, ErrEmpty
	}
	return page, nil
}

func (d Document) article(body []byte) (title, text string, err error) {
	if bytes.Count(body, []byte("<")) > maxTags {
		return "", "", errComplex
	}
	root, err := html.Parse(bytes.NewReader(body))
	if err != nil {
		return "", "", errComplex
	}
	parser := readability.NewParser()
	article, err := parser.ParseAndMutate(root, d.URL)
	var b strings.Builder
	if err != nil || article.Node == nil || article.RenderText(&b) != nil {
		return "", "", ErrEmpty
	}
	return article.Title(), b.String(), nil
}
