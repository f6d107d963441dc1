package reminders

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"errand/internal/locale"
	"errand/internal/policy"
	"errand/internal/remind"
	"errand/internal/tools/pick"
	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

const maxWait = 24 * time.Hour

// impose sets the terms on a reminder, and words each on a line of its own.
func impose(env registry.Env, t remind.Terms, r *store.Reminder) (promised string, err error) {
	switch t.Nag {
	case "":
	case remind.NoNag:
		r.NagEvery = 0
		promised = env.Lang.Text("\nI won't repeat it.")
	default:
		r.NagEvery, err = wait(t.Nag)
		if err != nil {
			return "", err
		}
		promised = env.Lang.Sprintf("\nI'll repeat it %s until it's done, up to %d times.", sayGap(env.Lang, r.NagEvery), policy.MaxNags)
	}
	if t.Via != "" || t.After != "" {
		r.EscalateVia, err = channel(env, r.ForID, cmp.Or(t.Via, "sms"))
		if err != nil {
			return "", err
		}
		r.EscalateAfter, err = wait(cmp.Or(t.After, remind.UsualWait))
		if err != nil {
			return "", err
		}
		promised += sayEscalation(env.Lang, *r)
	}
	if t.Unless != "" {
		task, err := awaitedTask(env, t.Unless, r.Text)
		if err != nil {
			return "", err
		}
		r.UnlessTask = task.ID
		r.Outside = r.Outside || task.Outside
		promised += env.Lang.Sprintf("\nIt stays silent if task \"%s\" is done.", words.Clip(task.Title, remind.Shown))
	}
	return promised, nil
}

func sayEscalation(lang locale.Language, r store.Reminder) string {
	after := lang.Duration(r.EscalateAfter)
	if r.EscalateVia == store.ByCall {
		return lang.Sprintf("\nWith no answer in %s, I'll ring the phone.", after)
	}
	return lang.Sprintf("\nWith no answer in %s, I'll send it by %s too.", after, sayChannel(r.EscalateVia))
}

// sayGap words a repeat: "every hour", or "every 20 minutes".
func sayGap(lang locale.Language, d time.Duration) string {
	if d == 24*time.Hour {
		return lang.Text("every day")
	}
	return when.SayEvery(lang, d)
}

func wait(text string) (time.Duration, error) {
	text = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "every ")
	if namesNoGap(text) {
		text = remind.UsualWait
	}
	d, ok := remind.GapLength(text)
	if !ok || d < time.Minute || d > maxWait {
		return 0, registry.Refuse(`I can wait between a minute and a day, such as "10 minutes". Nothing was changed.`)
	}
	return d, nil
}

// channel returns the name of a channel on which a person can be reached.
func channel(env registry.Env, personID int64, said string) (string, error) {
	if env.Space.Shared {
		return "", registry.Refuse("A group's reminders stay in the group. For a second channel, set it in a private chat.")
	}
	said = strings.ToLower(said)
	needed := said
	switch said {
	case "text":
		said = "sms"
		needed = "sms"
	case "call", "ring", "phone", "phone call", "voice":
		said = store.ByCall
		needed = "sms"
	}
	accounts, err := env.Identities(personID)
	isLinked := slices.ContainsFunc(accounts, func(a store.Identity) bool { return a.Channel == needed })
	switch {
	case err != nil, isLinked:
		return said, err
	case said == store.ByCall:
		return "", registry.Refuse("I can only ring a number that is linked for SMS, so nothing was changed. Link one first, or leave that part out.")
	}
	return "", registry.Refuse("%s isn't linked, so nothing was changed. Link it first, or leave that part out.", sayChannel(words.Clip(said, 20)))
}

func sayChannel(name string) string {
	if name == "sms" {
		return "SMS"
	}
	return words.Capitalize(name)
}

// awaitedTask finds the task that would make a reminder needless. "It" and "the task" are the task
// that the reminder's text names, or else the one that was last spoken of.
func awaitedTask(env registry.Env, said, text string) (store.Task, error) {
	said = withoutTaskNoun(said)
	queries := []string{said}
	if said == "" || words.IsThat(said) {
		queries = []string{text, "that"}
	}
	open, err := store.All[store.Task](env.Here().Where("done_at IS NULL").Order("id"))
	if err != nil {
		return store.Task{}, err
	}
	set := pick.Set[store.Task]{Lang: env.Lang, Noun: locale.Mark("task"), Kind: store.AboutTasks, Field: "unless", Rows: open, Item: func(t store.Task) pick.Item {
		return pick.Item{ID: t.ID, Title: t.Title, Outside: t.Outside}
	}}
	for _, query := range queries {
		if task, err := set.One(env, query); !errors.Is(err, registry.ErrNotFound) {
			return task, err
		}
	}
	return store.Task{}, registry.NotFound(`I found no open task matching "%s", so nothing was changed.`, words.Clip(pick.Typed(queries[0]), 60))
}

// withoutTaskNoun returns the "rent" of "the rent task". The number of "task 2" is a place in a list.
func withoutTaskNoun(said string) string {
	name := strings.TrimPrefix(strings.ToLower(said), "the ")
	name = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(name, "task"), " task"))
	if words.IsDigits(said) {
		return name
	}
	return pick.AsPlace(name)
}
