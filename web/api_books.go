package web

import (
	"cmp"
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"errand/channels"
	"errand/internal/books"
	"errand/internal/books/manuscript"
	"errand/internal/tools/audiobooks"
	"errand/registry"
	"errand/store"
)

// addedBookJSON is a book, with what Errand said of it.
type addedBookJSON struct {
	audiobooks.Data
	Reply string `json:"reply"`
}

func (s *server) bookRoutes() []route {
	return []route{
		{method: http.MethodPost, path: booksPath, access: signedIn, handle: s.addBook, out: shapeOf[addedBookJSON](),
			about: `Add an audiobook: a multipart form with "file", a TXT or an EPUB, and optionally "title".`},
		{method: http.MethodGet, path: booksPath + "/:id/audio", access: signedIn, handle: s.bookAudio, query: []string{"from", "to"},
			about: "The audio of a book, from one passage to before another."},
		{method: http.MethodGet, path: booksPath + "/:id/export/:format", access: signedIn, handle: s.bookExport,
			about: "The m4b or mp3 that books.export has made."},
		{method: http.MethodPost, path: booksPath + "/:id/place", access: signedIn, handle: s.saveBookPlace,
			about: `The form with which the player saves the "piece" that it has come to.`},
	}
}

func (s *server) addBook(c echo.Context) error {
	file, form, err := s.receiveUpload(c, manuscript.MaxBytes)
	if err != nil {
		return err
	}
	action := registry.Do("books.import", struct {
		Title string `json:"title,omitempty"`
	}{form.Title})
	r, err := s.submitAction(c, action, file)
	if err != nil {
		return err
	}
	answer := addedBookJSON{Reply: r.Reply}
	if r.Actions[0].Status != store.ActionDone || json.Unmarshal([]byte(r.Actions[0].Data), &answer) != nil {
		return c.JSON(http.StatusAccepted, r.json())
	}
	return c.JSON(http.StatusOK, answer)
}

func (s *server) ownRecording(c echo.Context) (*books.Recording, error) {
	book, err := s.ownBook(c, c.Param("id"))
	if err != nil {
		return nil, err
	}
	return s.recording(c, book)
}

func (s *server) bookAudio(c echo.Context) error {
	r, err := s.ownRecording(c)
	from, fromErr := number(c, "from")
	to, toErr := number(c, "to")
	if err := cmp.Or(err, fromErr, toErr); err != nil {
		return err
	}
	end := min(to, int64(len(r.Pieces)))
	track := r.Track(int(min(from, end)), int(end))
	if len(track.Starts) == 0 {
		return refuse(http.StatusNotFound, "that part of the book has no audio: render it first")
	}
	return serveTrack(c, track)
}

func serveTrack(c echo.Context, track books.Track) error {
	c.Response().Header().Set("ETag", strconv.Quote(track.Tag))
	return serveAudio(c, track.MediaType(), time.Time{}, track.Reader())
}

// serveAudio answers HEAD and ranges too, without which a phone neither streams nor seeks.
func serveAudio(c echo.Context, mediaType string, modified time.Time, content io.ReadSeeker) error {
	c.Response().Header().Set(echo.HeaderContentType, mediaType)
	http.ServeContent(c.Response(), c.Request(), "", modified, content)
	return nil
}

func (s *server) bookExport(c echo.Context) error {
	r, err := s.ownRecording(c)
	if err != nil {
		return err
	}
	format := books.Format(c.Param("format"))
	if r.ExportSize(format) == 0 {
		return refuse(http.StatusNotFound, "there is no such export of the book as it now is: export it as m4b or mp3 first")
	}
	file, err := r.OpenExport(format)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	name := channels.FileName(r.Title + "." + string(format))
	c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	mediaType := "audio/mp4"
	if format == books.MP3 {
		mediaType = "audio/mpeg"
	}
	return serveAudio(c, mediaType, info.ModTime(), file)
}

// saveBookPlace makes no turn: like a scroll position, a place changes by itself, and would bury the history.
func (s *server) saveBookPlace(c echo.Context) error {
	book, err := s.ownBook(c, c.Param("id"))
	if err != nil {
		return err
	}
	piece, err := strconv.Atoi(c.Request().PostForm.Get("piece"))
	if err != nil || piece < 0 {
		return refuse(http.StatusBadRequest, `"piece" must be a whole number: reload the page`)
	}
	if err := s.Books.SavePlace(c.Request().Context(), book, piece); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}
