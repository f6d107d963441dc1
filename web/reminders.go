package web

import (
	"errors"
	"time"

	"github.com/labstack/echo/v4"

	"errand/internal/tools/automations"
	"errand/internal/when"
	"errand/store"
)

type remindersView struct {
	Ringing     []ringing
	Reminders   []scheduled
	Automations []scheduled
	Watchers    []store.Watcher
}

// ringing is a reminder that has gone off and has had no answer.
type ringing struct {
	ReminderID int64
	Text       string
	DueAt      time.Time
	AgainAt    *time.Time
}

type scheduled struct {
	ID            int64
	Text, Repeats string
	Next          time.Time
	Paused        bool
}

func (s *server) remindersPage() page {
	return newPage(s, "Reminders", "/reminders", `reminders.create reminders.delete reminders.done reminders.snooze
		reminders.pause reminders.resume reminders.skip automations.create automations.pause automations.run automations.delete watchers.delete`, reminders)
}

func reminders(_ echo.Context, sh *sheet) (v remindersView, err error) {
	const few = 10
	env := sh.env
	coming, err := paged[store.Reminder](sh, env.Here().Where("next_at IS NOT NULL").Order("paused, next_at, id"), pageSize)
	for _, r := range coming {
		row := scheduled{ID: r.ID, Text: r.Text, Next: *r.NextAt, Paused: r.Paused}
		if r.Rule != "" {
			row.Repeats = when.SayRule(r.Rule, r.Wall)
		}
		v.Reminders = append(v.Reminders, row)
	}
	var errs [3]error
	var running []store.Automation
	running, errs[0] = paged[store.Automation](sh, env.Here().Where("next_at IS NOT NULL").Order("id"), few)
	for _, a := range running {
		row := scheduled{ID: a.ID, Text: a.Request, Next: *a.NextAt, Paused: a.Paused}
		if a.Rule != "" {
			row.Repeats = automations.When(a, env.Now)
		}
		v.Automations = append(v.Automations, row)
	}
	v.Watchers, errs[1] = paged[store.Watcher](sh, env.Here().Order("id"), few)
	v.Ringing, errs[2] = paged[ringing](sh, env.Table("occurrences AS o").Select("o.reminder_id, r.text, o.due_at, o.again_at").
		Joins("JOIN reminders AS r ON r.id = o.reminder_id AND r.deleted_at IS NULL").
		Where("o.space_id = ? AND o.deleted_at IS NULL AND o.closed_at IS NULL AND (o.fired_at > ? OR o.again_at IS NOT NULL)",
			env.Space.ID, env.Now.AddDate(0, 0, -1).UTC()).Order("o.id DESC"), few)
	return v, errors.Join(err, errors.Join(errs[:]...))
}
