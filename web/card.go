package web

import (
	"errors"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"errand/internal/services/privacy"
	"errand/internal/tools/payments"
	"errand/registry"
	"errand/store"
)

type cardView struct {
	Payee, Limit, CSRF string
	Number             privacy.Number // empty until the button is pressed
}

func (s *server) cardRoutes() []route {
	v := newView("card")
	show := func(c echo.Context) error {
		shown, err := s.card(c)
		if refusal, ok := errors.AsType[*registry.Refusal](err); ok {
			return refuse(http.StatusConflict, "%s", refusal.Error())
		}
		if err != nil {
			return err
		}
		return s.render(c, http.StatusOK, v, "Card", shown)
	}
	path := store.CardPath + ":mandate"
	return []route{
		{method: http.MethodGet, path: path, access: signedIn, handle: show, about: "The page for a mandate's card. Fetching it shows no number."},
		{method: http.MethodPost, path: path, access: signedIn, handle: show, about: "Show the number of a mandate's card, once."},
	}
}

func (s *server) card(c echo.Context) (v cardView, err error) {
	id, _ := strconv.ParseInt(c.Param("mandate"), 10, 64) // no mandate has the id 0
	m, err := store.Lookup[store.Mandate](s.env(c), id)
	if err != nil {
		return v, err
	}
	if m == nil {
		return v, refuse(http.StatusNotFound, "there is no such card: check the link")
	}
	v = cardView{Payee: m.Payee, Limit: payments.Limit(*m).String(), CSRF: formToken(c)}
	if c.Request().Method == http.MethodGet {
		return v, payments.CheckShowable(*m)
	}
	v.Number, err = s.Payments.ShowCard(c.Request().Context(), *m)
	return v, err
}
