package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"errand/kb"
	"errand/registry"
	"errand/store"
)

const (
	maxField    = 4 << 10
	uploadUsage = `send a multipart form with one "file", and a "title" if you like`
)

type documentJSON struct {
	ID       int64     `json:"id"`
	Title    string    `json:"title"`
	Name     string    `json:"name"`
	Pages    int       `json:"pages"`
	Passages int       `json:"passages"`
	Added    time.Time `json:"added"`
}

// changedJSON is a document, with what a request did to it.
type changedJSON struct {
	documentJSON
	Outcome string `json:"outcome" jsonschema:"added, replaced, unchanged or deleted"`
	LeftOut string `json:"left_out,omitempty" jsonschema:"a sentence on what was not read"`
	Reply   string `json:"reply"`
	Turn    int64  `json:"turn"`
}

type addressJSON struct {
	URL   string `json:"url"`
	Title string `json:"title,omitempty"`
}

// uploadArgs are the arguments of kb.read for a turn's one file.
type uploadArgs struct {
	File    int    `json:"file"`
	Title   string `json:"title,omitempty"`
	Source  string `json:"source,omitempty"`
	Replace bool   `json:"replace,omitempty"`
}

func (s *server) kbRoutes() []route {
	changed := shapeOf[changedJSON]()
	return []route{
		{method: http.MethodPost, path: "/kb/upload", handle: s.upload, out: changed,
			about: `Add a document: a multipart form with "file", and optionally "title", "source" (its path or address) and "replace" (true to replace the one of its name).`},
		{method: http.MethodPost, path: "/kb/url", handle: s.addAddress, in: shapeOf[addressJSON](), out: changed,
			about: "Add the page or the file at an address."},
		{method: http.MethodGet, path: "/kb/docs", handle: s.documents, out: shapeOf[[]documentJSON](),
			about: "List documents, newest first."},
		{method: http.MethodDelete, path: "/kb/docs/:id", handle: s.deleteDocument, out: changed,
			about: "Delete a document. Undo brings it back."},
	}
}

func (s *server) upload(c echo.Context) error {
	file, args, err := s.receiveUpload(c, kb.MaxBytes)
	if err != nil {
		return err
	}
	return s.changeDocument(c, registry.Do("kb.read", args), file)
}

// receiveUpload keeps the one file of a multipart form, if it is within a limit.
func (s *server) receiveUpload(c echo.Context, limit int64) (file store.File, args uploadArgs, err error) {
	maxForm := limit + 1<<20 // with room for the other fields
	body := c.Request().Body
	tooLarge := func() error {
		if c.Request().Header.Get("Expect") == "" { // such a client reads no answer until it has sent everything
			_, _ = io.CopyN(io.Discard, body, 4*maxForm)
		}
		return refuse(http.StatusRequestEntityTooLarge, "the file is over %d MB: split it into smaller files", limit>>20)
	}
	if c.Request().ContentLength > maxForm {
		return file, args, tooLarge()
	}
	c.Request().Body = http.MaxBytesReader(c.Response().Writer, body, maxForm)
	form, err := c.Request().MultipartReader()
	if err != nil {
		return file, args, refuse(http.StatusBadRequest, "the body is not a form: %s", uploadUsage)
	}
	file, args, err = s.readForm(form, limit)
	if err == nil {
		return file, args, nil
	}
	if file.Ref != "" {
		_ = s.DB.DropUpload(file.Ref) // one that is left is swept at a later start
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return file, args, tooLarge()
	}
	if _, explained := errors.AsType[*problem](err); explained {
		return file, args, err
	}
	s.Log.Warn("an upload failed", "error", err)
	return file, args, refuse(http.StatusBadRequest, "the upload was cut short or could not be stored: check Errand's disk, and send it again")
}

// readForm streams the file to disk. Its Ref may be set even if there is an error.
func (s *server) readForm(form *multipart.Reader, limit int64) (file store.File, args uploadArgs, err error) {
	for args.File = 1; err == nil; {
		var part *multipart.Part
		var value []byte
		part, err = form.NextPart()
		switch {
		case errors.Is(err, io.EOF) && file.Ref != "":
			return file, args, nil
		case errors.Is(err, io.EOF), err == nil && part.FormName() == "file" && file.Ref != "":
			err = refuse(http.StatusBadRequest, "the form has no file, or several: %s", uploadUsage)
		case err != nil:
		case part.FormName() == "file":
			file = store.File{Kind: store.DocumentFile, Name: part.FileName(), Type: part.Header.Get("Content-Type")}
			file.Ref, err = s.DB.KeepUpload(http.MaxBytesReader(nil, part, limit))
		case part.FormName() == "title":
			value, err = io.ReadAll(io.LimitReader(part, maxField))
			args.Title = string(value)
		case part.FormName() == "source":
			value, err = io.ReadAll(io.LimitReader(part, maxField))
			args.Source = string(value)
		case part.FormName() == "replace":
			args.Replace, err = readFlag(part)
		}
	}
	return file, args, err
}

func readFlag(part *multipart.Part) (bool, error) {
	value, err := io.ReadAll(io.LimitReader(part, maxField))
	if err != nil {
		return false, err
	}
	flag, err := strconv.ParseBool(strings.TrimSpace(string(value)))
	if err != nil {
		return false, refuse(http.StatusBadRequest, "%q is neither true nor false: correct it or leave it out", part.FormName())
	}
	return flag, nil
}

func (s *server) addAddress(c echo.Context) error {
	const example = `{"url": "https://example.com/manual.pdf"}`
	in, err := decode[addressJSON](c, example)
	if err != nil {
		return err
	}
	if strings.TrimSpace(in.URL) == "" {
		return refuse(http.StatusBadRequest, `"url" is required: send JSON such as %s`, example)
	}
	return s.changeDocument(c, registry.Do("kb.read", in))
}

func (s *server) documents(c echo.Context) error {
	rows, err := s.read(c).Documents(caller(c).SpaceID, store.Page{})
	if err != nil {
		return err
	}
	all := make([]documentJSON, len(rows))
	for i, d := range rows {
		all[i] = documentJSON{d.ID, d.Title, d.Name, d.Pages, d.Passages, instant(d.CreatedAt)}
	}
	return c.JSON(http.StatusOK, all)
}

func (s *server) deleteDocument(c echo.Context) error {
	id, _ := strconv.ParseInt(c.Param("id"), 10, 64) // no document has the id 0
	d, err := s.read(c).Document(caller(c).SpaceID, id)
	if d == nil {
		return cmp.Or[error](err, refuse(http.StatusNotFound, "you have no document with that id: GET /kb/docs lists them"))
	}
	return s.changeDocument(c, registry.Do("kb.delete", struct {
		Document string `json:"document"`
	}{"id:" + strconv.FormatInt(id, 10)}))
}

// changeDocument runs an action and answers with its document. If the gate held it back, the answer is 202 and the turn.
func (s *server) changeDocument(c echo.Context, action *registry.Action, files ...store.File) error {
	r, err := s.submitAction(c, action, files...)
	if err != nil {
		return err
	}
	last := r.Actions[len(r.Actions)-1]
	answer := changedJSON{Outcome: "deleted", Reply: r.Reply, Turn: r.ID}
	if last.Status != store.ActionDone || json.Unmarshal([]byte(last.Data), &answer) != nil {
		return c.JSON(http.StatusAccepted, r.json())
	}
	return c.JSON(http.StatusOK, answer)
}
