package web

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"errand/store"
)

type followJSON struct {
	Location string `json:"location"`
	Refusal  string `json:"refusal,omitempty"` // the reply, if the turn failed
}

// follow returns from a form to the page in its field "back", which then shows the turn's reply or
// question. Chat shows those anyway, and so does Activity for a message that was typed there.
func (s *server) follow(handle func(echo.Context) (turnID int64, err error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		turnID, err := handle(c)
		if err != nil {
			return err
		}
		to := s.localPage(c.Request().PostForm.Get("back"))
		isActivity := to.Path == "/" || to.Path == activityPath
		isChat := to.Path == chatPath || to.Path == hudPath
		showsIt := isChat || isActivity && c.Path() == sendPath
		if !showsIt {
			query := to.Query()
			query.Set("turn", strconv.FormatInt(turnID, 10))
			to.RawQuery = query.Encode()
		}
		if !isLive(c) {
			return c.Redirect(http.StatusSeeOther, to.String())
		}
		turn, err := store.Get[store.Turn](s.read(c), turnID)
		if err != nil {
			return err
		}
		answer := followJSON{Location: to.String()}
		if turn.Status == store.TurnFailed {
			answer.Refusal = turn.Reply
		}
		return c.JSON(http.StatusOK, answer)
	}
}

// localPage returns an address on this site if it is that of a page, and else the first page's.
func (s *server) localPage(address string) url.URL {
	given, err := url.Parse(address)
	if err != nil {
		return url.URL{Path: "/"}
	}
	id, isTurn := strings.CutPrefix(given.Path, turnsPath)
	if _, err := strconv.Atoi(id); err != nil {
		isTurn = false
	}
	isPage := given.Path == "/" || slices.ContainsFunc(s.pages, func(p page) bool { return p.Path == given.Path })
	if !isPage && !isTurn {
		return url.URL{Path: "/"}
	}
	return url.URL{Path: given.Path, RawQuery: given.Query().Encode()}
}
