package web

import (
	"errors"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"errand/internal/voice/reader"
)

type scriptJSON struct {
	Sentences []string `json:"sentences"`
}

func (s *server) readerRoutes() []route {
	return []route{{
		method: http.MethodGet, path: "/aloud/:kind/:id", access: signedIn, handle: s.script, out: shapeOf[scriptJSON](),
		about: `The sentences of a reply, for reading aloud. "kind" is turn, asked (a turn's question) or message.`,
	}, {
		method: http.MethodGet, path: "/aloud/:kind/:id/:sentence", access: signedIn, handle: s.saySentence,
		about: "A new take of one of those sentences, counted from 0, as a WAV file. It waits for any live conversation.",
	}}
}

func (s *server) linesToRead(c echo.Context) ([]reader.Line, error) {
	if s.Reader == nil {
		return nil, refuse(http.StatusBadRequest, "reading aloud needs a speech server: set TTS_BASE_URL or PIPER_URL")
	}
	id, _ := strconv.ParseInt(c.Param("id"), 10, 64) // nothing has the id 0
	lines, err := s.Reader.Find(c.Request().Context(), caller(c), reader.Kind(c.Param("kind")), id)
	switch {
	case errors.Is(err, reader.ErrNotFound):
		return nil, refuse(http.StatusNotFound, "%v", err)
	case errors.Is(err, reader.ErrSecret):
		return nil, refuse(http.StatusForbidden, "%v", err)
	}
	return lines, err
}

func (s *server) script(c echo.Context) error {
	lines, err := s.linesToRead(c)
	if err != nil {
		return err
	}
	script := scriptJSON{Sentences: []string{}}
	for _, line := range lines {
		script.Sentences = append(script.Sentences, line.Text)
	}
	return c.JSON(http.StatusOK, script)
}

func (s *server) saySentence(c echo.Context) error {
	if c.Request().Header.Get("Sec-Fetch-Site") == "cross-site" { // a take may cost money
		return refuse(http.StatusForbidden, "that came from another site: use the dashboard itself")
	}
	lines, err := s.linesToRead(c)
	if err != nil {
		return err
	}
	at, err := strconv.Atoi(c.Param("sentence"))
	if err != nil || at < 0 || at >= len(lines) {
		return refuse(http.StatusNotFound, "the reply has no such sentence: reload the page")
	}
	audio, err := s.Reader.Say(c.Request().Context(), lines[at])
	switch {
	case err != nil:
		return refuse(http.StatusBadGateway, "%v", err)
	case len(audio.Data) == 0:
		return c.NoContent(http.StatusNoContent)
	}
	return c.Blob(http.StatusOK, "audio/wav", audio.WAV())
}
