package web

import (
	"net/http"
	"net/url"
	"slices"

	"github.com/labstack/echo/v4"

	"errand/internal/panels"
	"errand/store"
)

const hudPath = "/hud"

type hudView struct {
	chatView
	Panels   []panels.Panel
	Zone     string
	Window   string // the overlay's secret, or "" in an ordinary browser
	HasVoice bool
}

func (s *server) hudPage() page {
	const get, post = http.MethodGet, http.MethodPost
	return page{Name: "Overlay", Path: hudPath, routes: []route{
		{method: get, path: hudPath, access: signedIn, handle: showView(s, newView("sheet", "parts", "chat", "hud"), "Overlay", s.hud), query: []string{"window"},
			about: "The overlay's page: chat, and panels."},
		{method: get, path: hudPath + "/panels/:name", access: signedIn, handle: s.readPanel, out: shapeOf[panels.Reading](),
			about: "Read one of the overlay's panels. It makes no turn."},
		{method: get, path: hudPath + "/enter", access: visitor, handle: s.enterHUD, query: []string{"token", "window"},
			about: "Spend the token of one of the owner's one-time links, and go to the overlay's page."},
		{method: get, path: hudPath + "/signals", access: signedIn, handle: s.streamSignals, query: []string{"window"},
			about: `A stream of "signal" events for the overlay's window.`},
		{method: post, path: hudPath + "/signals", access: signedIn, handle: s.sendSignal, out: shapeOf[heardJSON](),
			about: `Signal to the overlay, from a form with a "request". With the key, that is toggle, show or talk.`},
	}}
}

func (s *server) hud(c echo.Context, sh *sheet) (v hudView, err error) {
	sh.canRead = false
	v.chatView, err = s.chat(c, sh)
	s.addSteps(v.Entries)
	v.HasVoice = v.CanTalk
	v.CanRead = false
	v.CanTalk = false // it has a control of its own
	v.ShowsSteps = true
	v.Composer.Back = sh.url.String()
	v.Composer.Examples = nil
	v.Panels = s.panelsFor(sh.person)
	v.Zone = sh.zone.String()
	v.Window = c.QueryParam("window")
	return v, err
}

// addSteps brings the turns that are in hand up to date, since their reads are not yet stored.
func (s *server) addSteps(entries []entry) {
	for _, e := range entries {
		if e.Turn == nil {
			continue
		}
		var actions []actionView
		for _, step := range s.Gateway.Steps(e.Turn.ID) {
			actions = append(actions, actionView{Tool: step.Tool, Status: actionBadge(step.Status)})
		}
		if actions != nil {
			e.Turn.Actions = actions
		}
	}
}

func (s *server) panelsFor(person store.Person) []panels.Panel {
	if s.Panels == nil {
		return nil
	}
	return s.Panels.For(person)
}

func (s *server) readPanel(c echo.Context) error {
	theirs := s.panelsFor(caller(c))
	at := slices.IndexFunc(theirs, func(p panels.Panel) bool { return p.Name == c.Param("name") })
	if at < 0 {
		return refuse(http.StatusNotFound, "you have no such panel: reload the page")
	}
	return c.JSON(http.StatusOK, theirs[at].Read(c.Request().Context(), s.env(c)))
}

// enterHUD signs in with no press of a button. It takes only the owner's link, so that no page can sign a browser in as somebody else.
func (s *server) enterHUD(c echo.Context) error {
	secret := c.QueryParam("token")
	token, err := s.read(c).Token(secret, store.SignIn)
	if err != nil {
		return err
	}
	owner, err := s.read(c).Owner()
	if err != nil {
		return err
	}
	if token == nil || token.PersonID != owner.ID {
		return refuse(http.StatusUnauthorized, spentLink)
	}
	session, err := signIn{server: s}.byLink(c, secret)
	if err != nil {
		return err
	}
	if err := s.endEarlierSession(c); err != nil {
		return err
	}
	setSession(c, session)
	return c.Redirect(http.StatusSeeOther, hudPath+"?"+url.Values{"window": {c.QueryParam("window")}}.Encode())
}

// endEarlierSession keeps a window that is opened daily from leaving a session behind each time.
func (s *server) endEarlierSession(c echo.Context) error {
	person, secret, err := s.session(c)
	if person == nil {
		return err
	}
	return s.DB.Write(c.Request().Context(), func(tx *store.Tx) error {
		_, err := tx.Redeem(secret, store.Session)
		return err
	})
}
