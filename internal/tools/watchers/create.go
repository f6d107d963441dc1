package watchers

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/internal/services/feeds"
	"errand/internal/services/fetch"
	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

const (
	maxWatchers     = 50 // of one person
	maxTarget       = 200
	maxLink         = 2000
	defaultDuration = 10 * time.Minute
	shellText       = 100 // a page with less is probably waiting for its scripts
)

type createArgs struct {
	Kind    string `json:"kind" jsonschema:"mail, page, feed, rain, device or meeting"`
	Target  string `json:"target,omitempty" jsonschema:"the sender, link, topic or device"`
	State   string `json:"state,omitempty" jsonschema:"of a device: open"`
	For     string `json:"for,omitempty" jsonschema:"how long it stays so"`
	Browser bool   `json:"browser,omitempty" model:"-"` // the page needs its scripts run
}

func (f Family) createTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "watchers.create", About: "Tell the person whenever mail arrives, a page changes, a feed mentions something, rain is due or a device stays in a state.",
		Level: registry.Soft, Traits: registry.Irrevocable | registry.Probes,
		Examples: []string{"tell me when mail from the school arrives", "tell me when https://example.com/tickets changes", "warn me if it will rain tomorrow"},
	}, f.prepare, f.create)
}

func (f Family) prepare(env registry.Env, args createArgs) (p registry.Prepared[store.Watcher], err error) {
	w := store.Watcher{Owned: env.Owned(), Kind: store.WatcherKind(strings.ToLower(args.Kind))}
	var fill func(registry.Env, *store.Watcher, createArgs) error
	var question string
	limit := maxTarget
	switch w.Kind {
	case store.WatchMail:
		fill = f.mail
		question = "Mail from whom?"
	case store.WatchPage:
		fill = f.page
		question = "What's the link?"
		limit = maxLink
	case store.WatchFeed:
		fill = feed
		question = "What should a feed mention?"
	case store.WatchDevice:
		fill = f.device
		question = "Which device?"
	case store.WatchRain:
		fill = f.rain
	case store.WatchMeeting:
		fill = meeting
	default:
		return p, registry.Refuse("I can watch for mail, a page's changes, a word in your feeds, rain, meetings, or a device's state.")
	}
	if err := f.Allowed(env, w.Kind); err != nil {
		return p, err
	}
	args.Target = strings.Trim(strings.Join(strings.Fields(args.Target), " "), `"“”`)
	switch {
	case args.Target == "" && question != "":
		return p, &registry.Ask{Question: question, Field: "target", Preview: "Add a watcher"}
	case len(args.Target) > limit:
		return p, registry.Refuse("That's too long to watch for: I take up to %d characters.", limit)
	}
	if err := fill(env, &w, args); err != nil {
		return p, err
	}
	// A link that outside text chose would be fetched for ever, and could carry data out.
	return registry.Prepared[store.Watcher]{
		Target: w, Preview: fmt.Sprintf("Tell you when %s", w.Label), Risky: w.Kind == store.WatchPage && env.Marked,
	}, nil
}

func (f Family) mail(env registry.Env, w *store.Watcher, args createArgs) error {
	name := args.Target
	if first, rest, ok := strings.Cut(name, " "); ok && words.Among(strings.ToLower(first), "the my our") {
		name = rest
	}
	if words.Among(strings.ToLower(name), "someone somebody anyone anybody he she they him her them") {
		return &registry.Ask{Question: "Mail from whom? Give me a name or an address.", Field: "target", Preview: "Add a watcher"}
	}
	w.Label = fmt.Sprintf("mail from %s arrives", args.Target)
	w.Targets = []string{name}
	contacts, err := f.Contacts(env, name)
	for _, c := range contacts {
		if c.Email != "" {
			w.Targets = append(w.Targets, c.Email)
		}
	}
	return err
}

func (f Family) page(env registry.Env, w *store.Watcher, args createArgs) error {
	link := feeds.Address(args.Target)
	if link == "" {
		return registry.Refuse("I need the page's link, starting with http:// or https://.")
	}
	w.Label = fmt.Sprintf("%s changes", link)
	w.Targets = []string{link}
	if args.Browser {
		if !f.HasBrowser {
			return registry.Refuse("I have no browser. The owner can set BROWSER_PATH to Chromium or Chrome.")
		}
		w.State = store.Rendered
	}
	if !env.MayProbe {
		return nil
	}
	page, err := f.Page(env.Context(), *w)
	isShell := errors.Is(err, fetch.ErrEmpty) || err == nil && len(page.Text) < shellText
	if isShell && f.HasBrowser && w.State != store.Rendered {
		w.State = store.Rendered
		page, err = f.Page(env.Context(), *w)
	}
	if err != nil {
		return registry.Refuse("I can't watch that. %v", err)
	}
	w.Seen = fetch.LineHashes(page.Text)
	return nil
}

func feed(env registry.Env, w *store.Watcher, args createArgs) error {
	if some, err := store.First[store.Feed](env.Here()); some == nil {
		return cmp.Or(err, registry.Refuse(`You follow no feeds yet. Say "add feed" and its link first.`))
	}
	newest, err := env.NewestFeedItem()
	w.Label = fmt.Sprintf(`a feed mentions "%s"`, args.Target)
	w.Targets = []string{args.Target}
	w.Seen = fmt.Sprint(newest)
	return err
}

func (f Family) rain(env registry.Env, w *store.Watcher, _ createArgs) error {
	w.Label = "rain is likely the next day"
	w.Targets = []string{"home"}
	return f.Home(env)
}

func (f Family) device(env registry.Env, w *store.Watcher, args createArgs) error {
	duration, ok := when.Duration(args.For)
	w.State = strings.ToLower(words.Clip(args.State, 40))
	switch {
	case w.State == "":
		return &registry.Ask{Question: `In which state? Try "open" or "on".`, Field: "state", Slot: "word", Preview: "Add a watcher"}
	case args.For == "":
		duration = defaultDuration
	case !ok:
		return &registry.Ask{Question: `For how long? Try "10 minutes".`, Field: "for", Slot: "duration", Preview: "Add a watcher"}
	}
	id, title, err := f.Device(env.Context(), args.Target)
	if err != nil && w.State == "open" { // "the garage" is also its light, which cannot be open
		if doorID, door, doorErr := f.Device(env.Context(), args.Target+" door"); doorErr == nil {
			id = doorID
			title = door
			err = nil
		}
	}
	w.Minutes = max(int(duration.Minutes()), 1)
	w.Label = fmt.Sprintf("%s stays %s for %s", title, w.State, when.SayDuration(time.Duration(w.Minutes)*time.Minute))
	w.Targets = []string{id}
	return err
}

func (f Family) create(env registry.Env, tx *store.SpaceTx, w store.Watcher) (registry.Result, error) {
	set, err := all(env)
	if err != nil {
		return registry.Result{}, err
	}
	result := registry.Result{Summary: fmt.Sprintf("I'll tell you when %s. %s", w.Label, pace(w.Kind)), Undone: "That watcher is gone.", Outside: w.Outside}
	switch i := slices.IndexFunc(set.Rows, func(old store.Watcher) bool { return strings.EqualFold(old.Label, w.Label) }); {
	case i >= 0:
		w = set.Rows[i]
		result.Summary = "I'm already watching for that."
		result.NoChange = true
	case len(set.Rows) >= maxWatchers:
		return result, registry.Refuse(`You have %d watchers, which is the most. Say "my watchers" and delete one first.`, maxWatchers)
	default:
		err = tx.Insert(&w)
	}
	if w.Kind == store.WatchRain {
		result.Next = &registry.Next{Actions: []registry.Action{f.Tomorrow}}
	}
	result.Data = entry{w.ID, w.Kind, w.Label}
	result.About = []store.Subject{{Kind: store.AboutWatchers, IDs: []int64{w.ID}}}
	return result, err
}

func pace(kind store.WatcherKind) string {
	switch kind {
	case store.WatchPage:
		return "I look every hour."
	case store.WatchFeed:
		return "I read new headlines every half hour."
	case store.WatchRain:
		return "I look each evening."
	case store.WatchMeeting:
		return "It comes half an hour ahead."
	}
	return "I look every 5 minutes."
}
