// Package calendar is the tools for events: the agenda, free time, and adding, changing, sharing and cancelling them.
// Every member has a calendar that Errand keeps itself. The outside calendars are the owner's.
package calendar

import (
	"context"
	"errors"
	"strings"
	"time"

	"errand/internal/events"
	"errand/internal/services/calendar"
	"errand/internal/services/webapi"
	"errand/registry"
	"errand/store"
)

// Family is the calendars and who may use them.
type Family struct {
	Calendars *calendar.Calendars // the outside ones; nil if none is set up
	Shared    bool                // members may use them too
	// People finds those whom a name means, for invitations.
	People func(env registry.Env, name string) ([]store.Contact, error)
	// Address returns where Errand is served, and IsPublic is set if that is PUBLIC_URL.
	Address  func() string
	IsPublic bool
}

// Tools returns the family.
func (f Family) Tools() []*registry.Tool {
	return []*registry.Tool{
		f.listTool(), f.createTool(), f.moveTool(), f.updateTool(), f.shareTool(), f.cancelTool(),
		f.useTool(), rememberTool(), f.linkTool(), unlinkTool(), f.followTool(),
	}
}

// mayRead reports whether any calendar may be read in the turn.
func mayRead(env registry.Env) bool { return !env.Space.Shared && env.Person.Role != store.Guest }

// hasOutside reports whether the turn may use the outside calendars.
func (f Family) hasOutside(env registry.Env) bool {
	return f.Calendars != nil && mayRead(env) && (f.Shared || env.Person.Role == store.Owner)
}

// read returns all that the turn may see in a stretch of time.
func (f Family) read(ctx context.Context, env registry.Env, from, to time.Time) (calendar.Agenda, error) {
	from = from.In(env.Now.Location())
	if env.Space.IsRoom() {
		rows, err := env.HouseholdEvents(from, to)
		return events.Read(rows, env.Person, from, to), err
	}
	if !mayRead(env) {
		return calendar.Agenda{}, nil
	}
	kept, err := events.Between(env.SpaceView, env.Person, from, to)
	if err != nil || !f.hasOutside(env) {
		return kept, err
	}
	return f.Calendars.Events(ctx, from, to, false).With(kept), nil
}

// Between returns the events that the turn's person may see in a stretch of time. If its error is a
// refusal, that says why there may be more.
func (f Family) Between(ctx context.Context, env registry.Env, from, to time.Time) ([]calendar.Event, error) {
	agenda, err := f.read(ctx, env, from, to)
	if notes := caveats(env.Lang, agenda, env.Now); len(notes) > 0 {
		return agenda.Events, registry.Refuse("%s", strings.Join(notes, " "))
	}
	return agenda.Events, err
}

// outcome makes a Refusal of a failure that surely changed nothing.
func outcome(err error) error {
	if failure, ok := errors.AsType[*webapi.Failure](err); ok && webapi.Refused(err) {
		return registry.Refuse("%v Nothing was changed.", failure)
	}
	return err
}
