package web

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"errand/store"
)

func (s *server) podcastRoutes() (routes []route) {
	for _, method := range []string{http.MethodGet, http.MethodHead} {
		routes = append(routes, route{
			method: method, path: store.BookLinkPath + ":secret/:file", access: anyone, handle: s.podcast,
			about: "An audiobook as a podcast: " + store.BookLinkFile + " and its episodes. The secret, from books.link, takes the place of the key.",
		})
	}
	return routes
}

func (s *server) podcast(c echo.Context) error {
	secret := c.Param("secret")
	book, err := s.read(c).LinkedBook(secret)
	if book == nil {
		return cmp.Or[error](err, refuse(http.StatusNotFound, `that link is wrong or was revoked: text "audiobook podcast link" for a new one`))
	}
	r, err := s.recording(c, *book)
	if err != nil {
		return err
	}
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	if c.Param("file") == store.BookLinkFile {
		site := cmp.Or(strings.TrimRight(s.PublicURL, "/"), c.Scheme()+"://"+c.Request().Host)
		feed, err := r.Feed(site, store.BookLinkPath+secret+"/")
		if err != nil {
			return err
		}
		return sendTagged(c, http.StatusOK, "application/rss+xml; charset=utf-8", feed)
	}
	track, found := r.Episode(c.Param("file"))
	if !found {
		return refuse(http.StatusNotFound, "that episode has changed or gone: refresh the podcast")
	}
	return serveTrack(c, track)
}
