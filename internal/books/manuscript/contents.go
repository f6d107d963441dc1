package manuscript

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"errand/internal/words"
)

// entry is a line of an EPUB's table of contents.
type entry struct {
	anchor
	title string
}

// contents reads EPUB 3's navigation document, or else EPUB 2's NCX. A book whose table is damaged can still be read.
func (a *archive) contents(root string, p publication) (entries []entry) {
	if i := slices.IndexFunc(p.Items, item.isNav); i >= 0 {
		name, _ := resolve(root, p.Items[i].Href)
		markup, _ := a.text(name, maxIndex)
		entries = navEntries(name, markup)
	}
	i := slices.IndexFunc(p.Items, func(i item) bool { return i.Type == "application/x-dtbncx+xml" })
	if len(entries) > 0 || i < 0 {
		return entries
	}
	name, _ := resolve(root, p.Items[i].Href)
	var ncx struct {
		Points []navPoint `xml:"navMap>navPoint"`
	}
	if a.decode(name, &ncx) != nil {
		return nil
	}
	return appendPoints(nil, name, ncx.Points)
}

type navPoint struct {
	Label   string `xml:"navLabel>text"`
	Content struct {
		Source string `xml:"src,attr"`
	} `xml:"content"`
	Points []navPoint `xml:"navPoint"`
}

func appendPoints(entries []entry, from string, points []navPoint) []entry {
	for _, point := range points {
		part, id := resolve(from, point.Content.Source)
		entries = append(entries, entry{anchor{part, id}, point.Label})
		entries = appendPoints(entries, from, point.Points)
	}
	return entries
}

// navEntries returns the links of the table of contents, and not those of the lists of pages and landmarks beside it.
func navEntries(from, markup string) (entries []entry) {
	tokens := tokenize(markup)
	var inContents, inLink bool
	for {
		kind := tokens.Next()
		token := tokens.Token()
		opens := kind == html.StartTagToken
		switch {
		case kind == html.ErrorToken:
			return entries
		case kind == html.SelfClosingTagToken:
			tokens.NextIsNotRawText()
		case token.DataAtom == atom.Nav:
			purpose := attribute(token, "epub:type")
			inContents = opens && (purpose == "" || words.Among("toc", purpose))
		case token.DataAtom == atom.A:
			inLink = opens && inContents
			if inLink {
				part, id := resolve(from, attribute(token, "href"))
				entries = append(entries, entry{anchor: anchor{part, id}})
			}
		case kind == html.TextToken && inLink && len(entries[len(entries)-1].title) < 4*MaxTitle:
			entries[len(entries)-1].title += token.Data
		}
	}
}

func attribute(token html.Token, name string) string {
	for _, a := range token.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
