package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"errand/channels"
	"errand/channels/httpapi"
)

const (
	// maxBody holds the longest text even if JSON spells each byte with six.
	maxBody      = 8 * channels.MaxText
	maxArguments = 16 << 20
	maxSearch    = 200 // characters
)

// body reads a request's body, which may have at most limit bytes.
func body(c echo.Context, limit int64, tooLarge error) ([]byte, error) {
	if c.Request().ContentLength > limit {
		return nil, tooLarge
	}
	raw, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, c.Request().Body, limit))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge
	}
	if err != nil {
		return nil, refuse(http.StatusBadRequest, "the body was cut short: send it again")
	}
	if !utf8.Valid(raw) {
		raw = bytes.ToValidUTF8(raw, []byte("\uFFFD"))
	}
	return bytes.TrimSpace(bytes.TrimPrefix(raw, []byte("\uFEFF"))), nil
}

func tooLong() error { return refuse(http.StatusRequestEntityTooLarge, "%v", httpapi.ErrTooLong) }

// decode reads a JSON object, whatever the Content-Type says. Phone automations add fields of their
// own, so unknown ones are ignored.
func decode[T any](c echo.Context, example string) (value T, err error) {
	raw, err := body(c, maxBody, tooLong())
	if err != nil {
		return value, err
	}
	err = json.Unmarshal(raw, &value)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return value, refuse(http.StatusBadRequest, "%q has the wrong type: send JSON such as %s", mismatch.Field, example)
	}
	if _, explained := errors.AsType[*problem](err); err != nil && !explained {
		err = refuse(http.StatusBadRequest, "the body is not one JSON object: send JSON such as %s", example)
	}
	return value, err
}

// identifier is an id that may be written as a string or a number.
type identifier string

func (id *identifier) UnmarshalJSON(raw []byte) error {
	var number json.Number
	switch {
	case json.Unmarshal(raw, (*string)(id)) == nil:
	case json.Unmarshal(raw, &number) == nil:
		*id = identifier(number)
	default:
		return refuse(http.StatusBadRequest, `"id" has the wrong type: send a string or a number`)
	}
	return nil
}

func checkText(text string) error {
	switch {
	case len(text) > channels.MaxText:
		return tooLong()
	case strings.TrimSpace(text) == "":
		return refuse(http.StatusBadRequest, `the message is empty: give some text, such as "show my tasks"`)
	}
	return nil
}

// number reads a query parameter that is a whole number and not negative. If absent, it is 0.
func number(c echo.Context, name string) (int64, error) {
	text := c.QueryParam(name)
	if text == "" {
		return 0, nil
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < 0 {
		return 0, refuse(http.StatusBadRequest, "%q is not a whole number from 0 up: correct it or leave it out", name)
	}
	return n, nil
}

func searchWords(c echo.Context) (string, error) {
	words := strings.TrimSpace(strings.ReplaceAll(strings.ToValidUTF8(c.QueryParam("q"), "\uFFFD"), "\x00", " "))
	if utf8.RuneCountInString(words) > maxSearch {
		return "", refuse(http.StatusBadRequest, "the search is over %d characters: use fewer words", maxSearch)
	}
	return words, nil
}
