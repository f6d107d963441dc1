package app

import (
	"context"
	"errors"
	"strings"
	"time"

	"errand/internal/services/calendar"
	"errand/internal/services/fetch"
	"errand/internal/services/travel"
	meteo "errand/internal/services/weather"
	"errand/internal/ticks"
	"errand/internal/tools/email/inbox"
	"errand/internal/tools/home"
	"errand/internal/tools/people"
	"errand/internal/tools/tasks"
	"errand/internal/tools/watchers"
	"errand/internal/tools/weather"
	"errand/registry"
	"errand/scheduler"
	"errand/scheduler/sentinel"
	"errand/store"
)

func newSentinel(c core, s *Services, f *Families) *sentinel.Sentinel {
	read := sources{db: c.db, inbox: s.inbox, families: f}
	o := sentinel.Options{
		DB: c.db, Attention: scheduler.Attention{PerDay: c.settings.Watch.DailyNotices}, Log: c.log,
		MakesTasks: f.access.MayAddTasks, TaskPlan: tasks.Plan, MayWatch: f.access.MayWatch,
		Page: s.readWatched, Feeds: read.feeds, Rain: read.rain, Device: read.device, Dossier: read.dossier,
		MapService: s.travel.Name(), HasHome: read.hasHome, Drive: read.drive,
	}
	if s.inbox != nil {
		o.Mail = read.mail
	}
	if s.calendars != nil {
		o.Events = s.calendars.Events
		o.Series = s.calendars.Series
	}
	return sentinel.New(o)
}

func watchersFamily(access watchers.Access, s *Services, devices home.Family, forecasts weather.Family) watchers.Family {
	return watchers.Family{
		Allowed: access.Allowed, Contacts: people.Find, Page: s.readWatched, HasBrowser: s.browsing.Browser != nil,
		Tomorrow: registry.Action{Tool: "weather.forecast", Args: []byte(`{"when":"tomorrow"}`)},
		Device: func(ctx context.Context, name string) (id, title string, err error) {
			state, err := devices.State(ctx, name)
			return state.ID, state.Name, err
		},
		Home: func(env registry.Env) error {
			saved, err := forecasts.Places(env.SpaceView, env.Space.ID, env.Now.Location())
			if err == nil && saved.Home == "" {
				return registry.Refuse("%v", weather.ErrNoHome)
			}
			return err
		},
	}
}

// readWatched reads a watcher's page.
func (s *Services) readWatched(ctx context.Context, w store.Watcher) (fetch.Page, error) {
	switch {
	case w.State != store.Rendered:
		return s.web.Pages.Read(ctx, w.Targets[0])
	case s.browsing.Browser == nil:
		return fetch.Page{}, errors.New("That page needs a browser. The owner can set BROWSER_PATH to Chromium or Chrome.")
	}
	return s.browsing.Browser.Render(ctx, w.Targets[0])
}

// sources give the sentinel what the families can read, in its own types.
type sources struct {
	db       *store.DB
	inbox    *inbox.Inbox
	families *Families
}

func (s sources) mail(ctx context.Context, cursor int64) ([]sentinel.Mail, int64, error) {
	all, next, err := s.readMail(ctx, cursor)
	if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("The mail server is taking too long.")
	}
	return all, next, err
}

// readMail also runs the owner's rules. What they are for counts as read, so only a watcher tells of it.
func (s sources) readMail(ctx context.Context, cursor int64) (all []sentinel.Mail, next int64, err error) {
	items, next, err := s.inbox.Arrived(ctx, cursor)
	if err != nil {
		return nil, cursor, err
	}
	owner, err := s.db.Read(ctx).Owner()
	if owner == nil {
		return nil, cursor, err
	}
	for _, m := range items {
		row, err := s.inbox.Message(ctx, m.ID)
		if err != nil {
			return nil, cursor, err
		}
		all = append(all, sentinel.Mail{
			ID: m.ID, Sender: m.Sender, Address: m.Address, Subject: m.Subject, Date: m.Date, Unread: m.Unread, Class: string(m.Class),
			Deadline: inbox.Deadline(row, *owner),
		})
	}
	handled, err := s.families.email.RunRules(ctx, s.db, *owner)
	for i := range all {
		all[i].Unread = all[i].Unread && !handled[all[i].ID]
	}
	return all, next, err
}

func (s sources) feeds(ctx context.Context, spaceID, cursor int64) ([]store.FeedItem, error) {
	const atOnce = 5000
	items, failed, err := s.families.Feeds.After(ctx, spaceID, cursor, atOnce)
	if err == nil && len(failed) > 0 {
		err = sentinel.SharedFault{Cause: "feeds", Err: errors.New(`A feed can't be read: "my feeds" shows which.`)}
	}
	return items, err
}

func (s sources) rain(ctx context.Context, p store.Person, from time.Time) (string, error) {
	day, err := s.families.Weather.Day(ctx, s.db.Read(ctx).Within(p.SpaceID), p, from)
	if err != nil || day.Rain < meteo.Likely {
		return "", err
	}
	return day.Line + ". " + meteo.Credit, nil
}

func (s sources) device(ctx context.Context, id string) (sentinel.Device, error) {
	state, err := s.families.Home.State(ctx, id)
	if err != nil && !errors.Is(err, registry.ErrNotFound) {
		err = sentinel.SharedFault{Cause: "home", Err: err}
	}
	return sentinel.Device{Name: state.Name, State: []string{strings.ToLower(state.State), state.Words}, Since: state.Since}, err
}

func (s sources) dossier(ctx context.Context, p store.Person, e calendar.Event) string {
	env := registry.Env{SpaceView: s.db.Read(ctx).Reach(p, store.Space{ID: p.SpaceID}), Person: p, Space: store.Space{ID: p.SpaceID}, Now: time.Now().In(p.Location())}
	return ticks.Spell(s.families.briefing.Dossier(ctx, env, e).Summary)
}

func (s sources) hasHome(ctx context.Context, p store.Person) (bool, error) {
	saved, err := s.families.Weather.Places(s.db.Read(ctx).Within(p.SpaceID), p.SpaceID, p.Location())
	return saved.Home != "", err
}

func (s sources) drive(ctx context.Context, p store.Person, to string, arrive time.Time) (travel.Trip, error) {
	return s.families.Commute.FromHome(ctx, s.db.Read(ctx).Within(p.SpaceID), p, to, arrive)
}
