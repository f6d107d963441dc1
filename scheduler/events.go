package scheduler

import (
	"fmt"
	"log/slog"
	"time"

	"errand/internal/events"
	"errand/internal/locale"
	"errand/internal/services/calendar"
	"errand/internal/ticks"
	"errand/internal/words"
	"errand/store"
)

// Events is the job that alerts people to the events that Errand keeps. Like a reminder, an alert is
// held by neither quiet hours nor the daily limit. It also takes each calendar link out of the reply that gave it.
type Events struct {
	Log *slog.Logger // nil is the default logger
}

func eventQueues() []queue {
	return []queue{
		{store.EventQueue(), fireEvent},
		{store.CalendarLinkQueue(), (*store.Tx).BlankCalendarLink},
		{store.BookLinkQueue(), (*store.Tx).BlankBookLink},
		{store.WebhookLinkQueue(), (*store.Tx).BlankWebhookLink},
	}
}

// Next returns when an event next alerts.
func (Events) Next(v store.View) (time.Time, error) { return earliest(v, eventQueues()) }

// Fire says the alerts that are due.
func (job Events) Fire(tx *store.Tx, now time.Time) error {
	return fireAll(tx, eventQueues(), now, job.Log)
}

func fireEvent(tx *store.Tx, id int64, now time.Time) error {
	row, err := store.Get[store.Event](tx.View, id)
	if err != nil {
		return err
	}
	author, err := store.Get[store.Person](tx.View, row.AuthorID)
	if err != nil {
		return err
	}
	household, err := tx.Household()
	if err != nil {
		return err
	}
	now = now.In(author.Location())
	e, found := events.Alerting(row, now)
	after := now
	if found && events.AlertTime(e).After(now) {
		after = events.AlertTime(e)
	}
	if err := tx.AdvanceAlert(row, events.NextAlert(row, after)); err != nil {
		return err
	}
	if !found || hasLeft(author) && !row.IsShared() {
		return nil
	}
	for _, p := range household {
		if !row.Alerts(p.ID) {
			continue
		}
		err := tx.Send(&store.Outgoing{
			Kind: store.Alert, PersonID: p.ID, Text: wordEvent(locale.Language(p.Language), e, now.In(p.Location())), Outside: row.Outside || p.ID != row.AuthorID,
			About: []store.Subject{{Kind: store.AboutEvents, IDs: []int64{e.ID}}},
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func wordEvent(lang locale.Language, e calendar.Event, now time.Time) string {
	const most = 200 // characters
	what := words.Clip(ticks.Spell(e.Title), most)
	if e.Location != "" {
		what = fmt.Sprintf("%s (%s)", what, words.Clip(ticks.Spell(e.Location), most))
	}
	switch {
	case e.AllDay:
		return fmt.Sprintf("⏰ %s, %s", what, lang.Day(e.Start, now.In(e.Start.Location())))
	case now.Sub(e.Start) > time.Minute:
		return lang.Sprintf("⏰ %s (late: it began %s)", what, lang.Time(e.Start, now))
	}
	return lang.Sprintf("⏰ %s at %s", what, lang.Clock(e.Start.In(now.Location())))
}
