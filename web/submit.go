package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"errand/channels/httpapi"
	"errand/registry"
	"errand/store"
)

// queuePatience is how long a request waits beyond the deadline of one turn.
const queuePatience = 15 * time.Second

// submit makes a turn of the caller's, and waits for its reply.
func (s *server) submit(c echo.Context, r httpapi.Request) (store.Turn, error) {
	ctx, cancel := context.WithTimeout(c.Request().Context(), s.Gateway.Deadline+queuePatience)
	defer cancel()
	turn, err := s.inbox.Submit(ctx, caller(c), r)
	switch {
	case err == nil:
		return turn, nil
	case errors.Is(err, httpapi.ErrTooLong):
		return turn, tooLong()
	case ctx.Err() == nil:
		s.Log.Error("a message failed", "turn", turn.ID, "error", err)
	}
	if turn.ID != 0 {
		return turn, refuse(http.StatusServiceUnavailable,
			"the message is stored as turn %d, but its reply is not ready: look for it in the history before you send it again", turn.ID)
	}
	return turn, refuse(http.StatusServiceUnavailable,
		"the message may not have been stored: check Errand's log, its disk and the history, then send it again")
}

// direct returns the request that runs some tools with arguments that have been checked.
func direct(actions ...registry.Action) (httpapi.Request, error) {
	var plan registry.Plan
	for _, action := range actions {
		plan.Actions = append(plan.Actions, action.Literal())
	}
	encoded, err := plan.Encode()
	return httpapi.Request{Text: actions[0].Tool, Plan: encoded}, err
}

// submitAction runs one action with some files, and returns the record of its turn. A turn that fails is refused with its reply.
func (s *server) submitAction(c echo.Context, action *registry.Action, files ...store.File) (r record, err error) {
	request, err := direct(*action)
	if err != nil {
		return r, err
	}
	request.Files = files
	turn, err := s.submit(c, request)
	if err != nil {
		return r, err
	}
	r, err = loadRecord(s.read(c), caller(c), turn.ID)
	if err != nil {
		return r, err
	}
	if r.Status == store.TurnFailed || len(r.Actions) == 0 {
		return r, refuse(http.StatusUnprocessableEntity, "%s", r.Reply)
	}
	return r, nil
}
