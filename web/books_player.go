package web

import (
	"fmt"
	"strings"

	"github.com/labstack/echo/v4"

	"errand/internal/books"
	"errand/internal/words"
	"errand/store"
)

// playerView is one chapter, to hear and to read.
type playerView struct {
	Book       store.Book
	Chapter    books.Chapter
	Piece      int    // where to start
	Source     string // the address of as much audio as there is, or ""
	IsWhole    bool
	Before     *books.Chapter
	After      *books.Chapter
	Paragraphs [][]pieceView
	Marks      []markView
}

type pieceView struct {
	Number    int
	Seconds   string // when it starts; "" if it has no audio yet
	Runs      []textRun
	IsFlagged bool
	IsMarked  bool
}

// textRun is some words that are all highlighted, or all not.
type textRun struct {
	Text          string
	IsHighlighted bool
}

type markView struct {
	store.BookMark
	Chapter, Excerpt string
}

func player(c echo.Context, sh *sheet, r *books.Recording) (*playerView, error) {
	piece, err := number(c, "piece")
	if err != nil {
		return nil, err
	}
	v := &playerView{Book: r.Book, Piece: int(min(piece, int64(len(r.Pieces)-1)))}
	if c.QueryParam("piece") == "" {
		v.Piece = resumeAt(r)
	}
	v.Chapter = r.ChapterAt(v.Piece)
	for _, other := range r.Spoken() {
		if other.Start < v.Chapter.Start {
			v.Before = &other
		}
		if other.Start > v.Chapter.Start && v.After == nil {
			v.After = &other
		}
	}
	track := r.Track(v.Chapter.Start, v.Chapter.End)
	v.IsWhole = track.Covers(v.Chapter)
	if len(track.Starts) > 0 {
		v.Source = fmt.Sprintf("%s/%d/audio?from=%d&to=%d", booksPath, r.ID, v.Chapter.Start, v.Chapter.Start+len(track.Starts))
	}
	marks, err := sh.env.BookMarks(r.ID)
	v.Paragraphs = paragraphsOf(r, v.Chapter, track, marks)
	for _, mark := range marks {
		if mark.Piece < len(r.Pieces) {
			v.Marks = append(v.Marks, markView{mark, r.ChapterAt(mark.Piece).Title, words.Clip(r.Pieces[mark.Piece].Text, 100)})
		}
	}
	return v, err
}

// resumeAt is the saved place or, if that is skipped, the start of what is heard next.
func resumeAt(r *books.Recording) int {
	for _, c := range r.Spoken() {
		if r.Place < c.End {
			return max(r.Place, c.Start)
		}
	}
	return 0
}

func paragraphsOf(r *books.Recording, c books.Chapter, track books.Track, marks []store.BookMark) (paragraphs [][]pieceView) {
	quotes := map[int][]string{}
	isMarked := map[int]bool{}
	for _, mark := range marks {
		quotes[mark.Piece] = append(quotes[mark.Piece], mark.Quote)
		isMarked[mark.Piece] = isMarked[mark.Piece] || mark.Quote == ""
	}
	for i, piece := range r.Pieces[c.Start:c.End] {
		n := c.Start + i
		v := pieceView{Number: n, Runs: runsOf(piece.Text, quotes[n]), IsFlagged: r.IsFlagged(n), IsMarked: isMarked[n]}
		if i < len(track.Starts) {
			v.Seconds = fmt.Sprintf("%.3f", track.Starts[i].Seconds())
		}
		if i == 0 || !piece.Continues {
			paragraphs = append(paragraphs, nil)
		}
		last := len(paragraphs) - 1
		paragraphs[last] = append(paragraphs[last], v)
	}
	return paragraphs
}

// runsOf cuts a text at the edges of some quotes from it, which may overlap.
func runsOf(text string, quotes []string) (runs []textRun) {
	isHighlighted := make([]bool, len(text))
	for _, quote := range quotes {
		start := strings.Index(text, quote)
		for i := 0; start >= 0 && i < len(quote); i++ {
			isHighlighted[start+i] = true
		}
	}
	start := 0
	for end := 1; end <= len(text); end++ {
		if end == len(text) || isHighlighted[end] != isHighlighted[start] {
			runs = append(runs, textRun{text[start:end], isHighlighted[start]})
			start = end
		}
	}
	return runs
}
