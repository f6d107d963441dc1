package panels

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/dustin/go-humanize"

	"errand/internal/services/github"
	"errand/internal/services/google"
	"errand/internal/services/vitals"
	meteo "errand/internal/services/weather"
	"errand/internal/tools/email/inbox"
	"errand/internal/tools/weather"
	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
)

const maxEvents = 12

func (b *Board) briefing(ctx context.Context, env registry.Env) (lines []Line, _ error) {
	for _, text := range b.Briefing.Glance(ctx, env) {
		lines = append(lines, Line{Text: text})
	}
	if lines == nil {
		lines = []Line{{Text: "Nothing more is on today, and nothing is due."}}
	}
	return lines, nil
}

func (b *Board) call(ctx context.Context, env registry.Env) ([]Line, error) {
	call, err := b.DB.Read(ctx).CallInProgress(env.Person.ID, env.Now)
	if call == nil {
		return nil, err
	}
	line := Line{Text: "You are on the phone to Errand", Detail: "since " + when.SayClock(call.CreatedAt.In(env.Now.Location())), Urgent: true}
	if call.OccurrenceID != 0 {
		line.Text = "Errand is ringing you with a reminder"
	}
	return []Line{line}, nil
}

// events are those of today that are not over.
func (b *Board) events(ctx context.Context, env registry.Env) (lines []Line, err error) {
	now := env.Now
	events, err := b.Briefing.Events(ctx, env, now, time.Date(now.Year(), now.Month(), now.Day()+1, 0, 0, 0, 0, now.Location()))
	for _, e := range events[:min(len(events), maxEvents)] {
		line := Line{Text: e.Title, Detail: when.SayClock(e.Start.In(now.Location()))}
		if e.AllDay {
			line.Detail = "all day"
		} else if e.Start.Before(now) {
			line.Detail = "now"
		}
		lines = append(lines, line)
	}
	if more := len(events) - maxEvents; more > 0 {
		lines = append(lines, Line{Text: fmt.Sprintf("and %d more", more)})
	}
	return lines, err
}

func (b *Board) weather(ctx context.Context, env registry.Env) ([]Line, error) {
	day, err := b.Briefing.Weather.Day(ctx, env.SpaceView, env.Person, env.Now)
	if errors.Is(err, weather.ErrNoHome) {
		return []Line{{Text: `Say "I live in" and your town.`}}, nil
	}
	if err != nil {
		return nil, err
	}
	return []Line{{Text: words.Capitalize(day.Line), Detail: meteo.Credit}}, nil
}

func (b *Board) mail(ctx context.Context, _ registry.Env) (lines []Line, err error) {
	stale, err := b.Briefing.Inbox.Refresh(ctx)
	if err != nil {
		return nil, refusal(err)
	}
	found, err := b.Briefing.Inbox.Peek(ctx, inbox.Filter{}, 0, maxLines)
	for _, m := range inbox.Items(found.Rows) {
		lines = append(lines, Line{Text: m.Subject, Detail: m.Sender, Urgent: m.Unread})
	}
	if stale != nil {
		return lines, refusal(stale.Cause)
	}
	return lines, err
}

func (b *Board) news(ctx context.Context, env registry.Env) (lines []Line, err error) {
	items, failed, err := b.Briefing.Feeds.Latest(ctx, env.Space.ID, maxLines)
	for _, item := range items {
		lines = append(lines, Line{Text: item.Title, Detail: item.Feed, Link: item.Link})
	}
	if err == nil && len(failed) > 0 {
		err = registry.Refuse(`%s failed: say "my feeds".`, words.Count(len(failed), "feed"))
	}
	return lines, err
}

func (b *Board) notifications(ctx context.Context, _ registry.Env) ([]Line, error) {
	return gitHubLines(b.GitHub.Notifications(ctx, maxLines))
}

func (b *Board) pullRequests(ctx context.Context, _ registry.Env) ([]Line, error) {
	return gitHubLines(b.GitHub.PullRequests(ctx, maxLines))
}

func gitHubLines(items []github.Item, err error) (lines []Line, _ error) {
	for _, item := range items {
		lines = append(lines, Line{Text: item.Title, Detail: item.Repository + " · " + item.Reason, Link: item.Link})
	}
	return lines, refusal(err)
}

func (b *Board) machine(ctx context.Context, _ registry.Env) ([]Line, error) {
	m := vitals.Read(ctx, b.DataDir)
	cores := runtime.NumCPU()
	return []Line{
		{Text: "CPU", Detail: fmt.Sprintf("load %.1f on %s", m.Load, words.Count(cores, "core")), Level: min(m.Load/float64(cores), 1)},
		gauge("Memory", m.MemoryFree, m.MemoryTotal),
		gauge("Disk", m.DiskFree, m.DiskTotal),
	}, nil
}

func gauge(name string, free, total uint64) Line {
	if total == 0 {
		return Line{Text: name, Detail: "unknown"}
	}
	return Line{Text: name, Detail: humanize.Bytes(free) + " free", Level: 1 - float64(free)/float64(total)}
}

func (b *Board) signIn(ctx context.Context, _ registry.Env) ([]Line, error) {
	for _, service := range b.Google.Services {
		err := b.Google.Check(ctx, service)
		if errors.Is(err, google.ErrSignedOut) {
			return []Line{{Text: "Signed out", Detail: "no access to " + service, Urgent: true}}, nil
		}
		if err != nil {
			return nil, refusal(err)
		}
	}
	return []Line{{Text: "Signed in"}}, nil
}
