package briefing

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/internal/locale"
	"errand/internal/services/calendar"
	meteo "errand/internal/services/weather"
	"errand/internal/tools/email/inbox"
	"errand/internal/tools/pick"
	"errand/internal/tools/reminders"
	"errand/internal/tools/weather"
	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

const (
	birthdayDays = 7
	maxTimes     = 24 // of one series
	maxMails     = 3
	maxHeadlines = 3
)

func sayEvent(e calendar.Event) string {
	line := when.SayClock(e.Start) + " " + e.Title
	if e.AllDay {
		line = fmt.Sprintf("All day: %s", e.Title)
	}
	if e.Location != "" {
		line += " (" + words.Clip(e.Location, 50) + ")"
	}
	return line
}

func (f Family) events(heading string, from, to time.Time) section {
	return section{Heading: heading, ifFails: "I couldn't read all of your calendar.", read: func(ctx context.Context, env registry.Env) (items []pick.Item, err error) {
		events, err := f.Events(ctx, env, from, to)
		for _, e := range events {
			items = append(items, pick.Item{Line: sayEvent(e), Outside: !e.Typed})
		}
		return items, err
	}}
}

func coming(heading string, from, to time.Time) section {
	return section{Heading: heading, ifFails: "I couldn't read your reminders.", read: func(_ context.Context, env registry.Env) (items []pick.Item, err error) {
		due, err := reminders.Coming(env, from, to, maxTimes)
		for _, r := range due {
			items = append(items, pick.Item{Line: when.SayClock(r.At.In(from.Location())) + " " + r.Text, Outside: r.Outside})
		}
		return items, err
	}}
}

func unanswered() section {
	read := func(_ context.Context, env registry.Env) (items []pick.Item, err error) {
		times, err := reminders.Unanswered(env)
		for _, t := range times {
			items = append(items, pick.Item{Line: "- " + t.Overdue(locale.English, env.Now), Outside: t.Outside})
		}
		return items, err
	}
	return section{Heading: "Unanswered", ifFails: "I couldn't read your unanswered reminders.", prose: true, hint: reminders.HowToAnswer, read: read}
}

func (f Family) weather() section {
	return section{Heading: "Weather", ifFails: "I couldn't read the weather.", prose: true, read: func(ctx context.Context, env registry.Env) ([]pick.Item, error) {
		switch day, err := f.Weather.Day(ctx, env.SpaceView, env.Person, env.Now); {
		case errors.Is(err, weather.ErrNoHome):
			return nil, nil
		case err != nil:
			return nil, err
		default:
			return []pick.Item{{Line: day.Line + ". " + meteo.Credit}}, nil
		}
	}}
}

func (f Family) readsMail(env registry.Env) bool {
	return f.Inbox != nil && (f.MailShared || env.Person.Role == store.Owner)
}

func sayMail(m inbox.Item) pick.Item {
	return pick.Item{Line: m.Sender + ": " + m.Subject, Outside: true}
}

func (f Family) mail() section {
	return section{Heading: "Unread mail", ifFails: "I couldn't read your mail.", read: func(ctx context.Context, env registry.Env) (items []pick.Item, err error) {
		if !f.readsMail(env) {
			return nil, nil
		}
		unread, err := f.Inbox.Matching(ctx, inbox.Filter{Unread: true}, 50)
		if err != nil {
			return nil, registry.Refuse("%v", err)
		}
		for _, class := range []inbox.Class{inbox.Urgent, inbox.Action, inbox.Booking, inbox.Other} {
			for _, m := range unread {
				if m.Class == class && (class != inbox.Other || len(items) < maxMails) {
					items = append(items, sayMail(m))
				}
			}
		}
		return items, nil
	}}
}

func birthdays() section {
	return yearly("Birthdays", "birth_month <> 0", func(c store.Contact) (time.Month, int) { return c.BirthMonth, c.BirthDay })
}

func anniversaries() section {
	return yearly("Anniversaries", "anniversary_month <> 0", func(c store.Contact) (time.Month, int) { return c.AnniversaryMonth, c.AnniversaryDay })
}

// yearly is the people who meet a condition, and whose date is near.
func yearly(heading, condition string, dateOf func(store.Contact) (time.Month, int)) section {
	return section{Heading: heading, ifFails: "I couldn't read your people.", read: func(_ context.Context, env registry.Env) (items []pick.Item, err error) {
		people, err := store.All[store.Contact](env.Here().Where(condition))
		for ahead := range birthdayDays {
			day := midnight(env.Now, ahead)
			for _, c := range people { // 29 February falls on 1 March in other years
				month, date := dateOf(c)
				if time.Date(day.Year(), month, date, 0, 0, 0, 0, day.Location()).Equal(day) {
					items = append(items, pick.Item{Line: c.Name + ", " + when.SayDay(day, env.Now), Outside: c.Outside})
				}
			}
		}
		return items, err
	}}
}

func (f Family) headlines() section {
	return section{Heading: "Headlines", ifFails: "I couldn't read all of your feeds.", read: func(ctx context.Context, env registry.Env) (items []pick.Item, err error) {
		latest, failed, err := f.Feeds.Latest(ctx, env.Space.ID, maxHeadlines)
		latest = slices.DeleteFunc(latest, func(item store.FeedItem) bool { return env.Now.Sub(item.Published) > 24*time.Hour })
		for _, item := range latest {
			items = append(items, pick.Item{Line: strings.TrimSpace(fmt.Sprintf("%s %s", words.Clip(item.Title, 90), item.Link)), Outside: true})
		}
		if err == nil && len(failed) > 0 {
			err = registry.Refuse(`%s failed: say "my feeds".`, words.Count(len(failed), "feed"))
		}
		return items, err
	}}
}
