package web

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/labstack/echo/v4"

	"errand/internal/books"
	"errand/internal/books/manuscript"
	"errand/internal/tools/audiobooks"
	"errand/store"
)

const (
	booksPath    = "/books"
	chaptersPage = 100
)

// booksView has one of the shelf, a book and the player.
type booksView struct {
	Shelf  *shelfView
	Book   *bookView
	Player *playerView
}

type shelfView struct {
	Books       []bookRow
	MaxBytes    int64
	Used, Quota string
}

type bookRow struct {
	store.Book
	Status string
}

type bookView struct {
	bookRow
	Length             string
	CanRender, CanPlay bool
	IsNewVoice         bool
	HasLink            bool
	Exports            []exportView
	Contents           []chapterView
}

type exportView struct{ Format, Label, Size string }

type chapterView struct {
	books.Chapter
	Length          string
	IsReady, IsLast bool
	Flagged         int
}

func (s *server) booksPage() page {
	const tools = "books.rename books.merge books.split books.skip books.render books.pause books.export books.mark books.unmark " +
		"books.link books.unlink books.delete"
	p := newPage(s, "Books", booksPath, tools, s.books, "book", "piece")
	p.routes = append(p.routes, s.bookRoutes()...)
	return p
}

func (s *server) books(c echo.Context, sh *sheet) (v booksView, err error) {
	all, err := sh.env.Books()
	if err != nil {
		return v, err
	}
	// A book that has just been deleted leads back to the shelf, where the receipt is.
	book, err := s.ownBook(c, c.QueryParam("book"))
	if err != nil {
		v.Shelf = s.shelf(pageOf(sh, all, pageSize))
		return v, nil //nolint:nilerr // the shelf shows what there is
	}
	r, err := s.recording(c, book)
	if err != nil {
		return v, err
	}
	if c.QueryParams().Has("piece") {
		v.Player, err = player(c, sh, r)
		return v, err
	}
	v.Book, err = s.book(sh, r)
	return v, err
}

// ownBook returns the caller's book of an id.
func (s *server) ownBook(c echo.Context, idText string) (store.Book, error) {
	id, _ := strconv.ParseInt(idText, 10, 64) // no book has the id 0
	book, err := s.env(c).Book(id)
	if book == nil {
		return store.Book{}, cmp.Or[error](err, refuse(http.StatusNotFound, "you have no book with that id: the Books page lists them"))
	}
	return *book, nil
}

func (s *server) recording(c echo.Context, book store.Book) (*books.Recording, error) {
	text, err := books.Load(s.read(c).Within(book.SpaceID), book)
	if err != nil {
		return nil, err
	}
	return s.Books.Open(text)
}

func (s *server) shelf(shown []store.Book) *shelfView {
	v := &shelfView{MaxBytes: manuscript.MaxBytes, Used: humanize.Bytes(uint64(s.Books.Used()))}
	if s.Books.Quota > 0 {
		v.Quota = humanize.Bytes(uint64(s.Books.Quota))
	}
	for _, book := range shown {
		v.Books = append(v.Books, bookRow{book, audiobooks.Status(book)})
	}
	return v
}

func (s *server) book(sh *sheet, r *books.Recording) (*bookView, error) {
	isAtWork := r.Wanted && r.Problem == ""
	v := &bookView{
		bookRow: bookRow{r.Book, audiobooks.Status(r.Book)}, Length: books.SayLength(r.Estimate(r.Spoken()...)),
		CanRender: !isAtWork && !r.IsComplete(), CanPlay: r.HasAudio(),
	}
	v.IsNewVoice = v.CanPlay && s.Books.Say != nil && r.Voice != s.Books.Voice
	for _, format := range []books.Format{books.M4B, books.MP3} {
		export := exportView{Format: string(format), Label: strings.ToUpper(string(format))}
		if size := r.ExportSize(format); size > 0 {
			export.Size = humanize.Bytes(uint64(size))
		}
		v.Exports = append(v.Exports, export)
	}
	contents := r.Contents()
	for _, c := range pageOf(sh, contents, chaptersPage) {
		track := r.Track(c.Start, c.End)
		row := chapterView{Chapter: c, Length: "about " + books.SayLength(r.Estimate(c)), IsReady: track.Covers(c), Flagged: r.Flagged(c)}
		row.IsLast = c.Number == len(contents)
		if row.IsReady {
			row.Length = books.SayLength(track.Duration)
		}
		v.Contents = append(v.Contents, row)
	}
	links, err := sh.env.BookLinks(r.ID)
	v.HasLink = len(links) > 0
	return v, err
}
