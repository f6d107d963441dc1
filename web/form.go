package web

import (
	"encoding/json"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"errand/registry"
)

func (s *server) formRoutes() []route {
	return []route{{
		method: http.MethodPost, path: "/do/:tool", access: signedIn, handle: s.follow(s.do),
		about: "The form that runs one of the dashboard's tools. Its fields are the arguments.",
	}}
}

// do submits a form as a call of a tool that some page uses.
func (s *server) do(c echo.Context) (turnID int64, err error) {
	name := c.Param("tool")
	if !slices.ContainsFunc(s.pages, func(p page) bool { return slices.Contains(p.tools, name) }) {
		return 0, refuse(http.StatusNotFound, "no page has that form: reload the page and try again")
	}
	tool, err := s.Tools.Tool(name)
	if err != nil {
		return 0, refuse(http.StatusConflict, "%s is switched off: the owner can switch it on in Settings, or in TOOL_LEVELS", name)
	}
	args, err := formArguments(tool, c.Request().PostForm)
	if err == nil {
		err = tool.Check(args)
	}
	if err != nil {
		return 0, refuse(http.StatusBadRequest, "the form is not filled in as it should be: %v", err)
	}
	return s.call(c, registry.Action{Tool: name, Args: args})
}

// call makes a turn of one action.
func (s *server) call(c echo.Context, action registry.Action) (turnID int64, err error) {
	request, err := direct(action)
	if err != nil {
		return 0, err
	}
	turn, err := s.submit(c, request)
	return turn.ID, err
}

// formArguments takes the fields that the tool knows and that are not blank, so that one form can serve several tools.
func formArguments(tool *registry.Tool, form url.Values) (json.RawMessage, error) {
	args := registry.Object{}
	for _, field := range tool.Fields() {
		text := strings.TrimSpace(strings.ReplaceAll(form.Get(field.Name), "\r\n", "\n"))
		switch {
		case text == "":
		case field.Type.Kind() != reflect.String && json.Valid([]byte(text)):
			args[field.Name] = json.RawMessage(text)
		default:
			args[field.Name], _ = json.Marshal(text) // a string always encodes
		}
	}
	return json.Marshal(args)
}

type followJSON struct {
	Location string `json:"location"`
}

// follow returns from a form to the page in its field "back", which then shows the turn's reply or
// question. Activity and Chat show it anyway, as their newest entry.
func (s *server) follow(handle func(echo.Context) (turnID int64, err error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		turnID, err := handle(c)
		if err != nil {
			return err
		}
		to := url.URL{Path: "/"}
		back, err := url.Parse(c.Request().PostForm.Get("back"))
		if err == nil && slices.ContainsFunc(s.pages, func(p page) bool { return p.Path == back.Path }) {
			to.Path = back.Path
		}
		if to.Path != "/" && to.Path != chatPath {
			query := back.Query()
			query.Set("turn", strconv.FormatInt(turnID, 10))
			to.RawQuery = query.Encode()
		}
		if c.Request().Header.Get(liveHeader) != "" {
			return c.JSON(http.StatusOK, followJSON{to.String()})
		}
		return c.Redirect(http.StatusSeeOther, to.String())
	}
}
