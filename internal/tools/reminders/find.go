package reminders

import (
	"errors"
	"slices"
	"strings"

	"errand/internal/locale"
	"errand/internal/remind"
	"errand/internal/tools/pick"
	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

// target is the arguments that say which reminder is meant.
type target struct {
	Reminder string `json:"reminder" jsonschema:"a word of it" ref:"reminder"`
	Kind     string `json:"kind,omitempty" model:"-"`
	At       string `json:"at,omitempty" model:"-"` // its time of day
}

func (t target) kind() store.ReminderKind { return remind.KindOrPlain(t.Kind) }

func (t target) noun() locale.Phrase { return remind.Noun(t.kind()) }

func (t target) nouns() locale.Phrase { return remind.Plural(t.kind()) }

// typed is its words as they were given, for when a number in them is an hour and not a place in a list.
func (t target) typed() string { return pick.Typed(t.Reminder) }

func (t target) ofKind(rows []entry) []entry {
	kind := remind.KindOf(t.Kind)
	return keep(rows, func(e entry) bool { return kind == "" || e.Kind == kind })
}

// one returns the reminder that is meant, out of those that will do.
func (t target) one(env registry.Env, fits func(entry) bool) (entry, error) {
	all, err := entries(env)
	if err != nil {
		return entry{}, err
	}
	rows, err := t.some(env, keep(all, fits))
	if err != nil {
		return entry{}, err
	}
	if len(rows) > 1 {
		return entry{}, setOf(env, rows).Which(rows)
	}
	if rows[0].received && rows[0].open == nil {
		return entry{}, notYours()
	}
	return rows[0], nil
}

// some returns the rows that are meant: by words, by time, by "that", by place in a list or by id.
func (t target) some(env registry.Env, rows []entry) ([]entry, error) {
	if timed := t.split(); timed.At != "" {
		return timed.oneAtHour(env, rows)
	}
	query := strings.TrimSpace(t.Reminder)
	rows = t.ofKind(rows)
	set := setOf(env, rows)
	set.Noun = string(t.kind())
	if words.IsThat(query) {
		that, err := env.That(store.AboutOccurrences)
		if err != nil {
			return nil, err
		}
		if that != nil {
			return thatFiring(env, that, rows)
		}
	}
	// Of those with the same words, one that is still to come is meant before one that has gone off.
	coming := keep(rows, entry.listed)
	typed := pick.Typed(query)
	_, numbered := words.Numbers(typed)
	set.Newest = pick.NewestOf(keep(coming, own), func(e entry) int64 { return e.ID })
	byPlace := numbered && !words.IsDigits(query)
	byWords := !numbered && !words.IsThat(query)
	onlyOneComing := query == "" && len(coming) == 1
	switch {
	case query == "" && len(rows) == 1:
		return rows, nil
	case onlyOneComing, len(coming) > 0 && strings.EqualFold(query, "next"):
		return coming[:1], nil
	case byPlace && !wasListed(env):
		return byOrder(env, set, query)
	case byWords && len(coming) > 0 && len(coming) < len(rows):
		ahead := set
		ahead.Rows = coming
		if found, err := ahead.Some(env, query); !errors.Is(err, registry.ErrNotFound) {
			return found, err
		}
	}
	found, err := set.Some(env, query)
	if bare := withoutLinks(query); errors.Is(err, registry.ErrNotFound) && bare != query {
		if loosely, other := set.Some(env, bare); !errors.Is(other, registry.ErrNotFound) {
			return loosely, other
		}
	}
	if errors.Is(err, registry.ErrNotFound) && !words.IsDigits(typed) && when.Is(typed) {
		at := during(env, rows, typed)
		if len(at) == 1 {
			return at, nil
		}
		if len(at) > 1 {
			return nil, set.Which(at)
		}
	}
	return found, err
}

// withoutLinks lets "the call with the bank" find "call the bank".
func withoutLinks(query string) string { return strings.Replace(query, " with ", " ", 1) }

// byOrder finds "the last reminder" or "the first one" with no list to count in.
func byOrder(env registry.Env, set pick.Set[entry], query string) ([]entry, error) {
	unlisted := registry.NotFound(`I haven't just listed any. Say "my %s" first, or name it.`, remind.Plural(store.ReminderKind(set.Noun)))
	if words.IsDigits(pick.Typed(query)) { // it would be taken for an id
		return nil, unlisted
	}
	found, err := set.Some(env, query)
	if errors.Is(err, registry.ErrNotFound) {
		return nil, unlisted
	}
	return found, err
}

// thatFiring returns the reminder whose firing was last spoken of, if it is among the rows.
func thatFiring(env registry.Env, that *registry.Mention, rows []entry) ([]entry, error) {
	e, _, err := firing(env, that.IDs[0])
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(rows, func(row entry) bool { return e != nil && row.ID == e.ID })
	if i < 0 {
		return nil, registry.NotFound("That reminder is already dealt with, so nothing was changed.")
	}
	if e.open == nil {
		return rows[i : i+1], nil
	}
	return []entry{*e}, nil
}

func wasListed(env registry.Env) bool {
	mentions, _ := env.Mentions() // with none, the person is asked for a name
	return slices.ContainsFunc(mentions, func(m registry.Mention) bool { return m.Kind == store.AboutReminders && m.First > 0 })
}

// named returns every row whose text fits some words. With no words, that is all of them.
func named(rows []entry, query string) []entry {
	if query == "" {
		return rows
	}
	return keep(rows, func(e entry) bool { return len(words.Best(pick.Typed(query), []string{e.Text})) > 0 })
}

func anyEntry(entry) bool { return true }

func notYours() error { return registry.Refuse("Only the person who set that reminder can change it.") }

// own reports whether a reminder has a schedule that this space may change.
func own(e entry) bool { return !e.received && e.NextAt != nil }

// isWording reports whether some reminder's own text holds the words, as "print friday's slides" does.
func (t target) isWording(env registry.Env) bool {
	all, _ := entries(env) // the search that follows reports a failure
	return slices.ContainsFunc(all, func(e entry) bool {
		return strings.Contains(t.typed(), " ") && strings.Contains(strings.ToLower(e.Text), strings.ToLower(t.typed()))
	})
}
