package manuscript

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/internal/charset"
)

const maxLines = 1_000_000

var errNotText = errors.New("it is neither plain text nor an EPUB. Save it as UTF-8 text, or convert it to an EPUB")

func readText(content []byte) (book Book, err error) {
	if len(content) > 2*maxText { // as UTF-16 takes twice the room
		return book, errTooLong
	}
	text := charset.Decode(content, "")
	text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\f", "\n\n", "\u2028", "\n", "\u2029", "\n\n").Replace(text)
	text = strings.TrimRight(text, "\x00\x1a")
	switch {
	case strings.ContainsRune(text, 0):
		return book, errNotText
	case len(text) > maxText:
		return book, errTooLong
	case strings.Count(text, "\n") > maxLines:
		return book, errParagraphs
	}
	lines := strings.Split(text, "\n")
	book.Title = headerField(lines, "Title")
	book.Author = headerField(lines, "Author")
	book.Paragraphs = unwrap(lines)
	if len(book.Paragraphs) > maxParagraphs {
		return book, errParagraphs
	}
	book.Chapters = findChapters(book.Paragraphs)
	for i, p := range book.Paragraphs {
		if title, isMarked := markdownHeading(p); isMarked {
			book.Paragraphs[i] = title
		}
	}
	return book, nil
}

// line is one of a text file that is not blank.
type line struct {
	text          string
	width, indent int
	afterBlank    bool
}

// unwrap joins the lines that were broken to fit a page, and leaves out ornaments and the places of pictures.
func unwrap(raw []string) (paragraphs []string) {
	lines := measure(raw)
	margin := rightMargin(lines)
	var paragraph strings.Builder
	flush := func() {
		text := paragraph.String()
		isPicture := strings.HasPrefix(text, "[Illustration") && strings.HasSuffix(text, "]")
		if HasWords(text) && !isPicture {
			paragraphs = append(paragraphs, text)
		}
		paragraph.Reset()
	}
	for i, l := range lines {
		if i > 0 && continues(lines[i-1], l, margin) {
			paragraph.WriteString(joint(lines[i-1].text))
		} else {
			flush()
		}
		paragraph.WriteString(l.text)
	}
	flush()
	return paragraphs
}

func measure(raw []string) (lines []line) {
	afterBlank := true
	for _, r := range raw {
		text := oneLine(strings.ReplaceAll(r, "_", "")) // underscores stand for italics
		if !HasWords(text) {
			afterBlank = true
			continue
		}
		indent := len(r) - len(strings.TrimLeftFunc(r, unicode.IsSpace))
		lines = append(lines, line{text: text, width: indent + utf8.RuneCountInString(text), indent: indent, afterBlank: afterBlank})
		afterBlank = false
	}
	return lines
}

// rightMargin returns the width at which a text was wrapped, or 0 if each line is a paragraph.
func rightMargin(lines []line) int {
	const narrowest, widest = 50, 132
	if len(lines) == 0 {
		return 0
	}
	widths := make([]int, len(lines))
	for i, l := range lines {
		widths[i] = l.width
	}
	slices.Sort(widths)
	usual := widths[len(widths)*9/10]
	if usual > widest {
		return 0
	}
	return max(usual, narrowest)
}

// continues reports whether a line belongs to the paragraph of the one before it.
func continues(before, l line, margin int) bool {
	_, followsHeading := wordedHeading(before.text)
	_, isMarked := markdownHeading(l.text)
	isBanner := strings.HasPrefix(l.text, "***") || strings.HasSuffix(before.text, "***")
	isSetApart := isBanner || isMarked || strings.HasPrefix(before.text, "#")
	if isSetApart || followsHeading && l.afterBlank {
		return false
	}
	first, _ := utf8.DecodeRuneInString(l.text)
	isOpen := !endsSentence(before.text)
	if isOpen && unicode.IsLower(first) && !followsHeading {
		return true
	}
	if l.afterBlank || margin == 0 || followsHeading {
		return false
	}
	firstWord, _, _ := strings.Cut(l.text, " ")
	wasFull := before.width+1+utf8.RuneCountInString(firstWord) > margin*4/5
	if isOpen {
		return wasFull || strings.HasSuffix(before.text, ",")
	}
	return wasFull && l.indent <= before.indent && !mayBeHeading(l.text)
}

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `"'”’»)]」`))
	return strings.ContainsRune(".?!…。？！", last)
}

// joint is what goes between a line and its continuation.
func joint(before string) string {
	last, _ := utf8.DecodeLastRuneInString(before)
	isHyphenated := last == '-' && !strings.HasSuffix(before, " -")
	if isHyphenated || unicode.In(last, unicode.Han, unicode.Hiragana, unicode.Katakana) {
		return ""
	}
	return " "
}
