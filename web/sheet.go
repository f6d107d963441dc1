package web

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"errand/channels"
	"errand/internal/when"
	"errand/registry"
	"errand/store"
)

const (
	liveHeader = "X-Errand-Live" // is set on the requests of the page's own script
	lastPage   = 100_000
)

// sheet is what every page has around its own data.
type sheet struct {
	presenter
	view    store.View
	env     registry.Env // for what a family of tools reads in the person's own space
	url     url.URL
	page    int // from 0
	more    bool
	Owner   bool
	Tabs    []tabLink
	Outcome *outcome
	Data    any
}

func isLive(c echo.Context) bool { return c.Request().Header.Get(liveHeader) != "" }

// outcome is what came of the form that led to a page.
type outcome struct {
	turnView
	Question *questionView
}

type tabLink struct {
	Label, Link string
	Current     bool
}

// newPage declares a page. Its template is named after its path, and its forms may submit the tools.
func newPage[T any](s *server, name, path, tools string, load func(echo.Context, *sheet) (T, error), query ...string) page {
	return page{Name: name, Path: path, tools: strings.Fields(tools), routes: []route{{
		method: http.MethodGet, path: path, access: signedIn, handle: show(s, path[1:], name, load), query: append(query, "page", "turn"),
		about: "The dashboard's " + name + " page.",
	}}}
}

// show returns the handler that draws a template with the data that load gives.
func show[T any](s *server, template, title string, load func(echo.Context, *sheet) (T, error)) echo.HandlerFunc {
	return showView(s, newView("sheet", "parts", "entry", "profile", template), title, load)
}

func showView[T any](s *server, v view, title string, load func(echo.Context, *sheet) (T, error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		sh, err := s.newSheet(c)
		if err == nil {
			sh.Data, err = load(c, sh)
		}
		if err != nil {
			return err
		}
		return s.render(c, http.StatusOK, v, title, sh)
	}
}

// env is the caller's own space, as a tool would see it.
func (s *server) env(c echo.Context) registry.Env {
	person := caller(c)
	space := store.Space{ID: person.SpaceID}
	return registry.Env{SpaceView: s.read(c).Reach(person, space), Person: person, Space: space, Now: time.Now().In(person.Location())}
}

func (s *server) newSheet(c echo.Context) (*sheet, error) {
	page, err := number(c, "page")
	if err != nil {
		return nil, err
	}
	turnID, err := number(c, "turn")
	if err != nil {
		return nil, err
	}
	person := caller(c)
	query := maps.Clone(c.QueryParams())
	query.Del("turn")
	sh := &sheet{
		presenter: s.presenter(c, listedText), url: url.URL{Path: c.Request().URL.Path, RawQuery: query.Encode()},
		page: int(min(max(page, 1), lastPage)) - 1, Owner: person.Role == store.Owner, view: s.read(c), env: s.env(c),
	}
	sh.stamp = newStamp(c, sh.url.String())
	if turnID == 0 {
		return sh, nil
	}
	r, err := loadRecord(s.read(c), person, turnID)
	if err != nil {
		return nil, err
	}
	whole := sh.presenter
	whole.room = channels.MaxText
	sh.Outcome = &outcome{turnView: whole.turn(r)}
	if r.Waiting != nil {
		sh.Outcome.Question = new(sh.question(*r.Waiting))
	}
	return sh, nil
}

// openQuestions returns the cards of those that can be answered here, but for the one that is shown as the outcome.
func (sh *sheet) openQuestions() (shown []questionView, err error) {
	open, err := sh.view.OpenQuestions(sh.person.ID)
	for _, q := range open {
		isOutcome := sh.Outcome != nil && sh.Outcome.Question != nil && sh.Outcome.Question.ID == q.ID
		isGroupsDetail := q.Field != "" && q.SpaceID != sh.person.SpaceID // it can only be given there
		if !isOutcome && !isGroupsDetail {
			shown = append(shown, sh.question(q))
		}
	}
	return shown, err
}

// tabs offers the views of a page, and returns the name of the chosen one, or else of the first.
func (sh *sheet) tabs(views ...option) string {
	chosen := max(slices.IndexFunc(views, func(v option) bool { return v.Value == sh.url.Query().Get("view") }), 0)
	for i, v := range views {
		sh.Tabs = append(sh.Tabs, tabLink{v.Label, sh.url.Path + "?view=" + v.Value, i == chosen})
	}
	return views[chosen].Value
}

// window is this page's share of a list, and one row more to tell whether the list goes on.
// The lists of a page are turned together.
func (sh *sheet) window(size int) store.Page {
	return store.Page{Offset: sh.page * size, Limit: size + 1}
}

// trim returns the rows of a window that this page shows.
func trim[T any](sh *sheet, rows []T, size int) []T {
	sh.more = sh.more || len(rows) > size
	return rows[:min(len(rows), size)]
}

// pageOf returns this page's share of a list that has been read whole.
func pageOf[T any](sh *sheet, rows []T, size int) []T {
	return trim(sh, rows[min(len(rows), sh.page*size):], size)
}

// Previous is the address of the page before, or "".
func (sh *sheet) Previous() string { return sh.turnTo(sh.page, sh.page > 0) }

// Next is the address of the page after, or "".
func (sh *sheet) Next() string { return sh.turnTo(sh.page+2, sh.more) }

func (sh *sheet) turnTo(page int, exists bool) string {
	if !exists {
		return ""
	}
	query := sh.url.Query()
	query.Set("page", strconv.Itoa(page))
	return sh.url.Path + "?" + query.Encode()
}

// When words an instant as a reply would.
func (sh *sheet) When(t time.Time) string { return when.Say(t, sh.env.Now) }

// Day words the date of an instant.
func (sh *sheet) Day(t time.Time) string { return sh.day(t) }

// Clip shortens a text for a list.
func (sh *sheet) Clip(text string) string { return abridge(text, sh.room) }

// IsLong reports whether Clip shortens a text.
func (sh *sheet) IsLong(text string) bool { return len(text) > sh.room }

// With gives a shared template one row, and the sheet that it is on.
func (sh *sheet) With(row any) placed { return placed{sh, row} }

type placed struct {
	*sheet
	Row any
}
