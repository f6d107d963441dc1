package web

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"errand/internal/overlay"
	"errand/store"
)

type heardJSON struct {
	Heard int `json:"heard" jsonschema:"how many listeners took it"`
}

func checkOverlayUser(c echo.Context) error {
	if caller(c).Role != store.Owner {
		return refuse(http.StatusForbidden, "the overlay's window is the owner's: open /hud in your browser")
	}
	return nil
}

// streamSignals runs for as long as its listener stays and is signed in.
func (s *server) streamSignals(c echo.Context) error {
	if err := checkOverlayUser(c); err != nil {
		return err
	}
	signals, stop := s.relay.Listen(overlay.Listener{Window: c.QueryParam("window"), IsKeeper: headerKey(c.Request()) != ""})
	defer stop()
	startEvents(c)
	for open := true; open; {
		select {
		case signal := <-signals:
			open = s.isStillSignedIn(c) && sendEvent(c, "signal", signal) == nil
		case <-time.After(idleRefresh):
			open = sendEvent(c, "idle", struct{}{}) == nil
		case <-c.Request().Context().Done():
			open = false
		}
	}
	return nil
}

// sendSignal lets a browser reach only the window that it is in, so one that is signed in elsewhere cannot work the desktop or its microphone.
func (s *server) sendSignal(c echo.Context) error {
	if err := checkOverlayUser(c); err != nil {
		return err
	}
	form := c.Request().PostForm
	signal := overlay.Signal{Request: overlay.Request(form.Get("request")), Text: form.Get("text")}
	isHotkey := headerKey(c.Request()) != "" && signal.Request.ForHotkeys()
	if form.Get("window") == "" && !isHotkey {
		return refuse(http.StatusForbidden, "only the overlay's own window can ask for that: with the key, send toggle, show or talk")
	}
	return c.JSON(http.StatusOK, heardJSON{s.relay.Send(form.Get("window"), signal)})
}
