package extract

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"errand/kb/internal/plain"
)

// maxNesting is how deep the elements of a DOCX may go.
const maxNesting = 1000

func (a *archive) docx(main string) (Document, error) {
	type value struct {
		Val string `xml:"val,attr"`
	}
	// Styles and properties may be missing. A style's id is translated, but its name is not.
	styles, _ := readXML[struct {
		All []struct {
			ID   string `xml:"styleId,attr"`
			Name value  `xml:"name"`
		} `xml:"style"`
	}](a, "word/styles.xml")
	properties, _ := readXML[struct {
		Title string `xml:"title"`
	}](a, "docProps/core.xml")
	w := wordReader{Document: Document{Title: properties.Title}, headings: map[string]bool{}, page: 1}
	for _, style := range styles.All {
		name := strings.ToLower(style.Name.Val)
		w.headings[style.ID] = strings.HasPrefix(name, "heading ") || name == "title"
	}
	if err := a.read(main, w.read); err != nil {
		return Document{}, err
	}
	// Only Word records where its pages ended. Without that, any page number would be a guess.
	if w.page > 1 {
		w.Pages = w.page
	}
	for i := 0; w.Pages == 0 && i < len(w.Blocks); i++ {
		w.Blocks[i].Page = 0
	}
	w.page = 0
	for _, notes := range []string{"word/footnotes.xml", "word/endnotes.xml"} {
		if a.files[notes] != nil {
			if err := a.read(notes, w.read); err != nil {
				return Document{}, err
			}
		}
	}
	if len(w.Blocks) == 0 && w.pictures {
		return Document{}, errScanned
	}
	return w.Document, nil
}

type wordReader struct {
	Document
	headings                  map[string]bool // by style id
	text                      strings.Builder
	heading, inText, pictures bool
	page, rows, depth         int
}

func (w *wordReader) read(part io.Reader) error {
	for decoder := newDecoder(part); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil || w.depth > maxNesting {
			return errDamaged
		}
		switch t := token.(type) {
		case xml.StartElement:
			if t.Name.Local == "Fallback" || t.Name.Local == "moveFrom" { // each repeats text that stands elsewhere
				_ = decoder.Skip() // the next token reports any damage
				continue
			}
			w.open(t)
		case xml.EndElement:
			w.close(t.Name.Local)
		case xml.CharData:
			if w.inText {
				w.text.Write(t)
			}
		}
	}
}

func (w *wordReader) open(element xml.StartElement) {
	w.depth++
	switch element.Name.Local {
	case "t":
		w.inText = true
	case "tab":
		w.text.WriteByte(' ')
	case "br", "cr":
		w.text.WriteByte('\n')
	case "noBreakHyphen":
		w.text.WriteByte('-')
	case "tr":
		w.rows++
	case "drawing", "pict":
		w.pictures = true
	case "pStyle":
		w.heading = w.rows == 0 && len(element.Attr) > 0 && w.headings[element.Attr[0].Value]
	case "lastRenderedPageBreak":
		// Every cell of a row that spans two pages has one.
		if w.page > 0 && (w.rows == 0 || len(w.Blocks) > 0 && w.Blocks[len(w.Blocks)-1].Page == w.page) {
			if w.rows == 0 {
				w.flush()
			}
			w.page++
		}
	}
}

func (w *wordReader) close(name string) {
	w.depth--
	switch {
	case name == "t":
		w.inText = false
	case name == "p" && w.rows > 0:
		w.text.WriteByte(' ')
	case name == "p":
		w.flush()
		w.heading = false
	case name == "tr":
		w.rows--
		w.flush()
	}
}

func (w *wordReader) flush() {
	w.add(plain.Block{Text: w.text.String(), Heading: w.heading, Page: w.page})
	w.text.Reset()
}
