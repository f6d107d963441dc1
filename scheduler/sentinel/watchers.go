package sentinel

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"errand/internal/services/fetch"
	"errand/internal/when"
	"errand/store"
)

const (
	watchersTime = 2 * time.Minute // after which those that are left wait for the next tick
	pagePace     = time.Hour
	pageRest     = 6 * time.Hour // after a change, so that a page with a clock on it is no plague
	feedPace     = 30 * time.Minute
	rainPace     = time.Hour
	rainFrom     = 17 // the hour from which tomorrow's forecast is looked at
	watcherName  = "watcher "
)

// Device is how an entity stands.
type Device struct {
	Name  string
	State []string // the words for it, such as "on" and "open"
	Since time.Time
}

// watcher is a stored one, with the person whom it tells.
type watcher struct {
	store.Watcher
	to store.Person
}

func (w watcher) name() string { return fmt.Sprint(watcherName, w.ID) }

func (w watcher) prefix() string { return fmt.Sprintf("watcher:%d/", w.ID) }

func (w watcher) advice(occasion, text string) store.Advisory {
	return store.Advisory{
		Owned: marked(), Key: w.prefix() + occasion + "/", Kind: store.WatcherAdvice, Source: fmt.Sprint(w.ID),
		Text: text, Asked: true, About: about(store.AboutWatchers, w.ID),
	}
}

func (r *round) loadWatchers(v store.View) error {
	rows, err := v.AllWatchers()
	for _, w := range rows {
		if p, ok := r.personIn(w.SpaceID); ok && len(w.Targets) > 0 && r.o.MayWatch(p, w.Kind) {
			r.watchers = append(r.watchers, watcher{w, p})
		}
	}
	return err
}

func (r *round) checkWatchers(ctx context.Context) {
	start := time.Now()
	for _, w := range r.watchers {
		timeLeft := time.Since(start) < watchersTime && ctx.Err() == nil
		read := timeLeft && w.Kind != store.WatchMail && r.due(w.name())
		if read {
			pace, err := r.watch(ctx, w)
			r.read(reading{name: w.name(), what: "tell when " + w.Label, to: w.to, pace: pace}, err)
			read = err == nil
		}
		// What happened stays true. Only a device's state and a meeting pass, and their checks vouch for them.
		if !read || w.Kind != store.WatchDevice && w.Kind != store.WatchMeeting {
			r.stands(w.prefix())
		}
	}
	r.judge(store.WatcherAdvice)
	r.forget(func(name string) bool {
		return strings.HasPrefix(name, watcherName) && !slices.ContainsFunc(r.watchers, func(w watcher) bool { return w.name() == name })
	})
}

// watch evaluates a watcher, and says how long it can then be left.
func (r *round) watch(ctx context.Context, w watcher) (time.Duration, error) {
	switch w.Kind {
	case store.WatchPage:
		return r.watchPage(ctx, w)
	case store.WatchFeed:
		return feedPace, r.watchFeeds(ctx, w)
	case store.WatchRain:
		return r.watchRain(ctx, w)
	case store.WatchMeeting:
		return every, r.watchMeetings(ctx, w)
	}
	return every, r.watchDevice(ctx, w)
}

func (r *round) watchPage(ctx context.Context, w watcher) (time.Duration, error) {
	page, err := r.o.Page(ctx, w.Watcher)
	hashes := fetch.LineHashes(page.Text)
	if err != nil || hashes == w.Seen {
		return pagePace, err
	}
	r.seen[w.ID] = hashes
	if w.Seen == "" {
		return pagePace, nil
	}
	change := "Some text is gone."
	for line := range strings.Lines(page.Text) {
		if !strings.Contains(w.Seen, fetch.LineHashes(line)) {
			change = `It now says: "` + outsideLine(line, 160) + `"`
			break
		}
	}
	r.advise(w.to, w.advice(fmt.Sprint(r.now.UnixMilli(), fetch.LineHashes(hashes)), w.Targets[0]+" has changed. "+change))
	return pageRest, nil
}

func (r *round) watchFeeds(ctx context.Context, w watcher) error {
	cursor, _ := strconv.ParseInt(w.Seen, 10, 64) // none is 0
	items, err := r.o.Feeds(ctx, w.SpaceID, cursor)
	for _, item := range items {
		r.seen[w.ID] = fmt.Sprint(item.ID)
		old := !item.Published.IsZero() && w.CreatedAt.Sub(item.Published) > 24*time.Hour
		if !old && mentions(item.Title, w.Targets[0]) {
			r.advise(w.to, w.advice(fmt.Sprint(item.ID), strings.TrimSpace(outsideLine(item.Feed, 40)+": "+outsideLine(item.Title, 140)+" "+outsideLine(item.Link, 500))))
		}
	}
	return err
}

func (r *round) watchRain(ctx context.Context, w watcher) (time.Duration, error) {
	now := r.now.In(w.to.Location())
	at := func(days, hour int) time.Time {
		return time.Date(now.Year(), now.Month(), now.Day()+days, hour, 0, 0, 0, now.Location())
	}
	if now.Hour() < rainFrom && !r.fresh {
		if _, failing := r.memory.Faults[w.name()]; failing { // only a good reading ends a fault
			_, err := r.o.Rain(ctx, w.to, at(1, 0))
			return rainPace, err
		}
		return at(0, rainFrom).Sub(now), nil
	}
	forecast, err := r.o.Rain(ctx, w.to, at(1, 0))
	if forecast != "" {
		a := w.advice(at(1, 0).Format(time.DateOnly), "Rain is likely on "+at(1, 0).Format(dayLayout)+": "+forecast)
		a.StaleAt = new(at(1, 12))
		r.advise(w.to, a)
	}
	return rainPace, err
}

func (r *round) watchDevice(ctx context.Context, w watcher) error {
	d, err := r.o.Device(ctx, w.Targets[0])
	if err != nil || !slices.Contains(d.State, w.State) {
		if err == nil && w.Seen != "" {
			r.seen[w.ID] = ""
		}
		return err
	}
	// A spell lasts until another state is seen: Home Assistant dates every state anew when it restarts.
	began := cmp.Or(d.Since, r.now)
	if unix, err := strconv.ParseInt(w.Seen, 10, 64); err == nil {
		began = time.Unix(unix, 0)
	} else if r.now.Sub(began) >= time.Duration(w.Minutes)*time.Minute || d.Since.IsZero() {
		r.seen[w.ID] = fmt.Sprint(began.Unix())
	}
	began = began.In(w.to.Location())
	if r.now.Sub(began) >= time.Duration(w.Minutes)*time.Minute {
		r.advise(w.to, w.advice(fmt.Sprint(began.Unix()), fmt.Sprintf("%s has been %s since %s at %s.", outsideLine(d.Name, 60), w.State, began.Format("Mon"), when.SayClock(began))))
	}
	return nil
}
