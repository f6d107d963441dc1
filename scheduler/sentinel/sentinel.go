// Package sentinel looks over tasks, the calendar, mail and watchers every few minutes, with no model,
// and queues an advisory for whatever has newly come to matter. scheduler.Attention decides when it is said.
package sentinel

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"errand/internal/events"
	"errand/internal/services/calendar"
	"errand/internal/services/fetch"
	"errand/internal/services/travel"
	"errand/scheduler"
	"errand/store"
)

const (
	every     = 5 * time.Minute
	firstTick = 10 * time.Second // after the start, which has more pressing work
)

// Options are what the sentinel reads. Every error must be a sentence that is fit to show.
type Options struct {
	DB        *store.DB
	Attention scheduler.Attention
	Log       *slog.Logger
	// MakesTasks reports whether a task may be added without a yes.
	MakesTasks func() bool
	// TaskPlan returns the stored plan that adds one task, with a deadline that may be "".
	TaskPlan func(title, deadline string) (string, error)

	// Mail returns what came after a cursor, oldest first, with the next cursor. It is nil if mail is not set up.
	Mail func(ctx context.Context, cursor int64) ([]Mail, int64, error)
	// Events reads the outside calendars, and is nil if none is set up.
	Events func(ctx context.Context, from, to time.Time, fresh bool) calendar.Agenda
	// Series finds one of their events again, for the reminders that follow it.
	Series events.Source
	// HasHome reports whether Drive has somewhere to start from, and MapService names whom it asks.
	HasHome    func(ctx context.Context, p store.Person) (bool, error)
	MapService string
	// Drive times the way from a person's home to a place.
	Drive func(ctx context.Context, p store.Person, to string, arrive time.Time) (travel.Trip, error)

	// MayWatch reports whether a person still has the use of a watcher's service.
	MayWatch func(store.Person, store.WatcherKind) bool
	Page     func(context.Context, store.Watcher) (fetch.Page, error)
	// Feeds returns a space's items after a cursor, oldest first, even along with an error.
	Feeds func(ctx context.Context, spaceID, cursor int64) ([]store.FeedItem, error)
	// Rain describes a day at a person's home if rain is likely on it, and otherwise returns "".
	Rain   func(ctx context.Context, p store.Person, day time.Time) (string, error)
	Device func(ctx context.Context, id string) (Device, error)
	// Dossier is the page for a meeting. It names the sources that failed.
	Dossier func(ctx context.Context, p store.Person, e calendar.Event) string
}

// Sentinel is safe for concurrent use. Its ticks run one at a time.
type Sentinel struct {
	o      Options
	status atomic.Pointer[Status]

	turn    chan struct{} // held while the fields below are used
	sources map[string]*source
	events  []calendar.Event // the outside calendars' as last read, for while they are left alone
	routeAt map[string]time.Time
}

// New returns a sentinel that has done nothing yet.
func New(o Options) *Sentinel {
	return &Sentinel{o: o, turn: make(chan struct{}, 1), sources: map[string]*source{}, routeAt: map[string]time.Time{}}
}

// Job is the sentinel's regular tick.
func (s *Sentinel) Job() scheduler.Periodic {
	return scheduler.Periodic{First: firstTick, Every: every, Run: func(ctx context.Context) {
		if err := s.tick(ctx, false); err != nil && ctx.Err() == nil {
			s.o.Log.Error("the sentinel's checks failed; trying again at its next tick", "error", err)
		}
	}}
}

// Tick reads every source afresh, whatever its pace. When it returns, what may be said is in the outbox.
func (s *Sentinel) Tick(ctx context.Context) error { return s.tick(ctx, true) }

func (s *Sentinel) tick(ctx context.Context, fresh bool) error {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	now := time.Now().Round(0) // by the wall clock, which runs on while the machine sleeps
	busy := s.o.Mail != nil || s.o.Events != nil || len(s.sources) > 0
	err := error(nil)
	if !busy {
		busy, err = s.o.DB.Read(ctx).WorthWatching(deadlines(now))
	}
	if !busy && err == nil {
		busy, err = s.o.DB.Read(ctx).HasEventsToWatch(now, now.Add(clashWithin))
	}
	if busy {
		err = s.look(ctx, now, fresh)
	}
	if err == nil {
		s.publish(now)
	}
	return err
}

// look commits twice, so that slow mail or a slow page cannot hold up word of a meeting.
func (s *Sentinel) look(ctx context.Context, now time.Time, fresh bool) error {
	r, err := s.begin(ctx, now, fresh)
	if err != nil || r.owner.ID == 0 {
		return err
	}
	if err := r.checkTasks(ctx); err != nil {
		return err
	}
	if err := r.checkCalendar(ctx); err != nil {
		return err
	}
	if err := r.checkTravel(ctx); err != nil {
		return err
	}
	if err := r.commit(ctx); err != nil {
		return err
	}
	if err := r.followEvents(ctx); err != nil {
		return err
	}
	r.checkMail(ctx)
	r.checkWatchers(ctx)
	r.judge(store.OutageAdvice)
	for _, f := range r.memory.Faults {
		r.stands(f.Key)
	}
	return r.commit(ctx)
}
