// Package manuscript reads a TXT or EPUB file into paragraphs and chapters. Its errors complete "I couldn't import that: ...".
package manuscript

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"errand/internal/words"
)

// The limits of a book. War and Peace has about 3 MB of text, in 12,000 paragraphs and 365 chapters.
const (
	MaxBytes      = 64 << 20 // of the file
	MaxChapters   = 2000
	MaxTitle      = 120 // characters
	maxText       = 8 << 20
	maxParagraphs = 100_000
)

var (
	errNoText     = errors.New("it has no text to read aloud. If its pages are pictures, find an edition with text")
	errTooLong    = fmt.Errorf("it has over %d MB of text. Split it into volumes", maxText>>20)
	errParagraphs = fmt.Errorf("it has over %d paragraphs. Split it into volumes", maxParagraphs)
	errChapters   = fmt.Errorf("it has over %d chapters. Split it into volumes", MaxChapters)
	errKind       = errors.New("it is neither plain text nor an EPUB. Convert it to one of those, for example with Calibre")
	errKindle     = errors.New("it is a Kindle book, and most of those are locked with DRM. Send an EPUB or a TXT without DRM")
	errLoanTicket = errors.New("it is only a ticket for a book that is locked with DRM, which I don't remove. Send a copy without DRM")
)

// Book is what a file holds.
type Book struct {
	Title, Author string
	Language      string // a BCP 47 tag, or ""
	Paragraphs    []string
	Chapters      []Chapter // in order; the first starts at paragraph 0
}

// Chapter runs from one paragraph to the start of the next chapter.
type Chapter struct {
	Title   string
	Start   int
	Skipped bool // it is not worth hearing, as a licence or a table of contents
}

// Read tells the kind of a file by its content. The name serves as a title if there is no other.
func Read(name string, content []byte) (book Book, err error) {
	head := content[:min(len(content), 512)]
	switch {
	case len(content) > MaxBytes:
		return book, fmt.Errorf("it is over %d MB. Split it into volumes", MaxBytes>>20)
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		book, err = readEPUB(content)
	case isKindle(head):
		return book, errKindle
	case bytes.Contains(head, []byte("<fulfillmentToken")):
		return book, errLoanTicket
	case bytes.HasPrefix(head, []byte("%PDF-")), bytes.HasPrefix(head, []byte(`{\rtf`)):
		return book, errKind
	default:
		book, err = readText(content)
	}
	if err != nil {
		return book, err
	}
	if len(book.Paragraphs) == 0 {
		return book, errNoText
	}
	book.Title = Title(cmp.Or(book.Title, titleFromName(name), "Untitled"))
	book.Author = Title(book.Author)
	book.Chapters = arrange(book)
	if len(book.Chapters) > MaxChapters {
		return Book{}, errChapters
	}
	return book, nil
}

func isKindle(head []byte) bool {
	const typeAt = 60 // in a Palm database
	isMobi := bytes.Index(head, []byte("BOOKMOBI")) == typeAt
	return isMobi || bytes.HasPrefix(head, []byte("\xeaDRMION"))
}

func titleFromName(name string) string {
	base := path.Base("/" + strings.ReplaceAll(name, `\`, "/"))
	stem := strings.TrimSuffix(base, path.Ext(base))
	return strings.Trim(strings.ReplaceAll(stem, "_", " "), "/ ")
}

// Title makes some text fit to be one: a single line, of limited length.
func Title(text string) string { return words.Clip(oneLine(text), MaxTitle) }

// oneLine collapses white space, joins accents to their letters, and drops control characters and soft hyphens.
func oneLine(text string) string {
	visible := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), r == '\u00ad', r == '\ufeff', r == '\u200b':
			return -1
		}
		return r
	}, text)
	return strings.Join(strings.Fields(norm.NFC.String(visible)), " ")
}

// HasWords is false for an ornament, such as a row of stars.
func HasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// arrange puts the chapters that were found in order, sets Project Gutenberg's wrapping apart, and leaves no paragraph without a chapter.
func arrange(book Book) []Chapter {
	from, to := gutenbergBody(book.Paragraphs)
	var chapters []Chapter
	if from > 0 {
		chapters = append(chapters, Chapter{Title: "Project Gutenberg header", Skipped: true})
	}
	body := slices.DeleteFunc(book.Chapters, func(c Chapter) bool { return c.Start < from || c.Start >= to })
	slices.SortStableFunc(body, func(a, b Chapter) int { return cmp.Compare(a.Start, b.Start) })
	body = slices.CompactFunc(body, func(a, b Chapter) bool { return a.Start == b.Start })
	switch {
	case len(body) == 0:
		chapters = append(chapters, evenParts(book, from, to)...)
	case body[0].Start > from:
		chapters = append(chapters, Chapter{Title: "Opening", Start: from})
	}
	for _, c := range body {
		c.Title = Title(cmp.Or(oneLine(c.Title), book.Paragraphs[c.Start]))
		c.Skipped = c.Skipped || isApparatus(c.Title)
		chapters = append(chapters, c)
	}
	if to < len(book.Paragraphs) {
		chapters = append(chapters, Chapter{Title: "Project Gutenberg licence", Start: to, Skipped: true})
	}
	return chapters
}

func isApparatus(title string) bool {
	return isContents(title) || slices.Contains([]string{"cover", "copyright", "copyright page", "index", "list of illustrations"}, bare(title))
}

func isContents(text string) bool {
	return len(text) < maxHeading && slices.Contains([]string{"contents", "table of contents"}, bare(text))
}

func bare(title string) string { return strings.ToLower(strings.Trim(title, ".:# ")) }

// evenParts divides a book that has no headings, so that no chapter is too long to find a place in.
func evenParts(book Book, from, to int) (parts []Chapter) {
	const partSize = 25_000 // bytes: about half an hour
	size := partSize
	for i := from; i < to; i++ {
		if size >= partSize {
			parts = append(parts, Chapter{Title: fmt.Sprintf("Part %d", len(parts)+1), Start: i})
			size = 0
		}
		size += len(book.Paragraphs[i])
	}
	if len(parts) == 1 {
		parts[0].Title = book.Title
	}
	return parts
}
