package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/labstack/echo/v4"

	"errand/internal/words"
	"errand/store"
)

//go:embed templates static
var files embed.FS

// page is one section of the dashboard: an entry in its navigation, and the routes behind it.
type page struct {
	Name, Path string
	Place      place
	routes     []route
	tools      []string // those that its forms submit
}

// place is where a page is offered. By default that is under More on a phone, and at the side on a wide screen.
type place string

const (
	inBar    place = "bar"
	unlisted place = "unlisted"
)

func (p page) in(where place) page {
	p.Place = where
	return p
}

// view is the layout around the templates that define its "main". It is parsed on first use.
type view func() (*template.Template, error)

func newView(names ...string) view {
	return sync.OnceValues(func() (*template.Template, error) {
		paths := []string{"templates/layout.html"}
		for _, name := range names {
			paths = append(paths, "templates/"+name+".html")
		}
		return template.New("layout.html").Funcs(template.FuncMap{
			"sentence": sentence, "capital": words.Capitalize, "channel": channelName, "count": words.Count,
			"digest": digest, "next": func(i int) int { return i + 1 },
		}).ParseFS(files, paths...)
	})
}

// frame is what the layout shows around a page.
type frame struct {
	Title   string
	Person  store.Person // zero before signing in
	CSRF    string
	Pages   []page
	Current string // the path of the page that the route belongs to
	InBar   bool   // so that page is not under More
	CanRead bool   // it has replies that can be read aloud
	Version string
	Main    any
}

func (s *server) render(c echo.Context, status int, v view, title string, main any) error {
	t, err := v()
	if err != nil {
		return err
	}
	f := frame{Title: title, Person: caller(c), CSRF: formToken(c), Pages: s.pages, Version: s.Version, Main: main}
	for _, p := range s.pages {
		for _, r := range p.routes {
			if r.path == c.Path() {
				f.Current = p.Path
				f.InBar = p.Place == inBar
			}
		}
	}
	f.CanRead = s.Reader != nil && (f.Current == chatPath || strings.HasPrefix(c.Path(), activityPath) || c.Path() == "/")
	var html bytes.Buffer
	if err := t.Execute(&html, f); err != nil {
		return err
	}
	return sendTagged(c, status, echo.MIMETextHTMLCharsetUTF8, html.Bytes())
}

func formToken(c echo.Context) string {
	token, _ := c.Get(csrfKey).(string)
	return token
}

// wantsPage reports whether a browser is going to show the response, on one of the dashboard's routes.
func wantsPage(c echo.Context) bool {
	return c.Get(browserKey) != nil && strings.Contains(c.Request().Header.Get("Accept"), "text/html")
}

// sendTagged leaves out a body that the browser has already.
func sendTagged(c echo.Context, status int, contentType string, content []byte) error {
	sum := sha256.Sum256(content)
	tag := fmt.Sprintf(`"%x"`, sum[:12])
	c.Response().Header().Set("ETag", tag)
	c.Response().Header().Set(echo.HeaderContentType, contentType)
	if status == http.StatusOK && strings.TrimPrefix(c.Request().Header.Get("If-None-Match"), "W/") == tag {
		return c.NoContent(http.StatusNotModified)
	}
	return c.Blob(status, contentType, content)
}

func assetRoutes() []route {
	// Not the mime package: it reads the host's tables, which costs memory and may be wrong.
	types := map[string]string{
		".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
		".png": "image/png", ".webmanifest": "application/manifest+json",
	}
	return []route{{
		method: http.MethodGet, path: "/static/:file", access: anyone, about: "The dashboard's styles, scripts, icons and manifest.",
		handle: func(c echo.Context) error {
			content, err := files.ReadFile("static/" + c.Param("file"))
			if err != nil {
				return echo.ErrNotFound
			}
			c.Response().Header().Set("Cache-Control", "no-cache")
			return sendTagged(c, http.StatusOK, types[path.Ext(c.Param("file"))], content)
		},
	}}
}

// sentence gives an error the capital and the full stop that a page calls for.
func sentence(text string) string {
	if text == "" {
		return ""
	}
	return words.Capitalize(strings.TrimSuffix(text, ".")) + "."
}
