package main

import (
	"context"
	"slices"
	"time"

	"errand/internal/services/calendar"
	calendartools "errand/internal/tools/calendar"
	"errand/internal/tools/people"
	"errand/internal/tools/tasks"
	"errand/registry"
)

func (a *app) wireCalendar() error {
	s := a.Calendar
	a.calendars = calendar.New(calendar.Options{
		ICS: s.ICS, CalDAVURL: s.CalDAVURL, CalDAVUser: s.CalDAVUser, CalDAVPassword: s.CalDAVPassword,
		Google: a.google("calendar"), Client: a.client, Keeper: a.db, Log: a.log,
	})
	family := a.calendarTools()
	a.offer(family.Tools()...)
	a.recallers = append(a.recallers, family.Recall)
	return nil
}

func (a *app) calendarTools() calendartools.Family {
	return calendartools.Family{Calendars: a.calendars, Shared: slices.Contains(a.Shared, "calendar"), People: people.Find}
}

// calendarAgenda puts events into "what's on today". It may be called before the calendar is wired.
func (a *app) calendarAgenda() tasks.Agenda {
	return tasks.Agenda{Name: "all of your calendar", Read: func(ctx context.Context, env registry.Env, from, to time.Time) (entries []tasks.Entry, err error) {
		events, err := a.calendarTools().Between(ctx, env, from, to)
		for _, e := range events {
			entries = append(entries, tasks.Entry{At: e.Start, Title: e.Title, Kind: "event", AllDay: e.AllDay, Outside: true})
		}
		return entries, err
	}}
}
