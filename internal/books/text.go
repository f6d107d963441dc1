package books

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"errand/internal/books/manuscript"
	"errand/internal/services/speech"
	"errand/store"
)

// A stored text has a piece on each line. One that carries on a paragraph starts with this.
const continuation = "\t"

// Piece is what is rendered in one go: a paragraph, or some sentences of a long one.
type Piece struct {
	Text      string
	Continues bool // it is in the same paragraph as the piece before
}

// Chapter is a stored chapter with its place in the book.
type Chapter struct {
	store.BookChapter
	Number int // from 1
	End    int // the piece after its last
}

// Text is a book with its words.
type Text struct {
	store.Book
	Pieces []Piece
}

// FromManuscript cuts a manuscript into pieces. They are stored so, and so never change under their audio.
func FromManuscript(m manuscript.Book) (book store.Book, text string) {
	var lines []string
	starts := make([]int, len(m.Paragraphs))
	for i, paragraph := range m.Paragraphs {
		starts[i] = len(lines)
		lines = append(lines, cut(paragraph)...)
	}
	text = strings.Join(lines, "\n")
	book = store.Book{Title: m.Title, Writer: m.Author, Language: m.Language, Digest: digest(text)}
	for _, c := range m.Chapters {
		book.Chapters = append(book.Chapters, store.BookChapter{Title: c.Title, Start: starts[c.Start], Skipped: c.Skipped})
	}
	return book, text
}

// cut keeps each piece within the half minute that Whisper hears at once.
func cut(paragraph string) (lines []string) {
	if utf8.RuneCountInString(paragraph) <= speech.MaxSentence {
		return []string{paragraph}
	}
	sentences := speech.Sentences(paragraph)
	piece := sentences[0]
	for _, sentence := range sentences[1:] {
		if utf8.RuneCountInString(piece)+utf8.RuneCountInString(sentence) < speech.MaxSentence {
			piece += " " + sentence
			continue
		}
		lines = append(lines, piece)
		piece = continuation + sentence
	}
	return append(lines, piece)
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return fmt.Sprintf("%x", sum[:12])
}

// Load reads a book's text.
func Load(view store.SpaceView, book store.Book) (Text, error) {
	stored, err := view.BookText(book)
	return Parse(book, stored), err
}

// Parse reads a text as it is stored.
func Parse(book store.Book, stored string) Text {
	t := Text{Book: book}
	for line := range strings.SplitSeq(stored, "\n") {
		text, continues := strings.CutPrefix(line, continuation)
		t.Pieces = append(t.Pieces, Piece{Text: text, Continues: continues})
	}
	return t
}

// Contents returns at least one chapter. Forgetting may have shortened a deleted book that undo then brought back.
func (t Text) Contents() (chapters []Chapter) {
	for i, c := range t.Chapters {
		if c.Start >= len(t.Pieces) {
			break
		}
		if i > 0 {
			chapters[i-1].End = c.Start
		}
		chapters = append(chapters, Chapter{BookChapter: c, Number: i + 1, End: len(t.Pieces)})
	}
	if len(chapters) == 0 {
		return []Chapter{{BookChapter: store.BookChapter{Title: t.Title}, Number: 1, End: len(t.Pieces)}}
	}
	return chapters
}

// Spoken returns the chapters that are not skipped.
func (t Text) Spoken() (chapters []Chapter) {
	for _, c := range t.Contents() {
		if !c.Skipped {
			chapters = append(chapters, c)
		}
	}
	return chapters
}

// ChapterAt returns the chapter that has a piece, or else the last.
func (t Text) ChapterAt(piece int) Chapter {
	chapters := t.Contents()
	for _, c := range chapters {
		if piece < c.End {
			return c
		}
	}
	return chapters[len(chapters)-1]
}

// Estimate is about how long some chapters take to hear.
func (t Text) Estimate(chapters ...Chapter) time.Duration {
	const charactersPerSecond = 16
	characters := 0
	for _, c := range chapters {
		for _, piece := range t.Pieces[c.Start:c.End] {
			characters += utf8.RuneCountInString(piece.Text)
		}
	}
	return time.Duration(characters) * time.Second / charactersPerSecond
}

// key names a piece's audio. Neither its place nor its chapter is part of it, so no edit of the chapters loses any.
func (t Text) key(piece int) string { return digest(t.Voice, t.Pieces[piece].Text) }

// SayLength words how long something plays.
func SayLength(d time.Duration) string {
	minutes := max(int(d.Round(time.Minute).Minutes()), 1)
	if minutes < 60 {
		return fmt.Sprintf("%d min", minutes)
	}
	return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
}
