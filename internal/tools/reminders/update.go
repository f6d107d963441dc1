package reminders

import (
	"slices"
	"strings"
	"time"

	"errand/internal/tools/pick"
	"errand/internal/when"
	"errand/registry"
	"errand/store"
)

// correctable is how long after a reminder was set or moved "no, 7" can correct it.
const correctable = 15 * time.Minute

type updateArgs struct {
	target
	When string `json:"when,omitempty" jsonschema:"the new time"`
	Text string `json:"text,omitempty" jsonschema:"new wording"`
	// Correction is set for wording that only makes sense straight after a receipt.
	Correction bool `json:"correction,omitempty" model:"-"`
}

func updateTool() *registry.Tool {
	const (
		move = "(move|reschedule|change|push|push back|postpone|shift|switch|bump|put off|delay|update|reset)"
		to   = " [back] [to|for|until|till] {when:time} [instead]"
	)
	return registry.Local(registry.Spec{
		Name: "reminders.update", About: "Move or reword a reminder.", Level: registry.Soft, Traits: registry.Groups,
		Slots: slots(), AnyOf: []string{"when", "text"},
		Phrases: []string{
			"~(no|nope|sorry|oops|actually|wait|i meant|i mean) [no|sorry|wait|actually] [i meant|i mean|i said|make (it|that)] {when:delay} [instead] -> reminder=that, correction=true",
			"~make (it|that) {when:delay} [instead] -> reminder=that",
			"~[no|actually] " + move + " " + thatOne + to,
			move + " " + theOne + to,
			move + " " + numbered + to,
			"(move|reschedule|postpone|change) " + the + " [{reminder:label}] {kind:noun}",
			"~(move|reschedule|postpone|push) {reminder} (to|until|till) {when:time}",
			"(rename|reword) " + the + " [{reminder:label}] {kind:noun} (to|as) {text}",
			"~(rename|reword) " + thatOne + " (to|as) {text}",
		},
		Examples: []string{"move the plumber reminder to friday", "change my alarm to 7:30"},
		Keywords: "move reschedule change postpone push earlier later instead rename reminder alarm timer",
	}, prepareUpdate, applyEdit)
}

func prepareUpdate(env registry.Env, args updateArgs) (p registry.Prepared[*edit], err error) {
	if args.Correction && env.Turn.Carrier == 0 {
		if err := justSet(env); err != nil {
			return p, err
		}
	}
	e, err := args.one(env, anyEntry)
	if err != nil {
		return p, err
	}
	preview := "Move " + name(e.Reminder)
	switch args.When, args.Text = strings.TrimSpace(args.When), strings.TrimSpace(args.Text); {
	case args.Text != "" && e.received:
		return p, registry.Refuse("Only the person who set that reminder can reword it.")
	case args.Text != "" && args.When == "":
		return reword(env, e, args.Text)
	case args.When == "":
		return p, askWhen("To when?", preview)
	}
	// "That", just after a series has gone off, is that one firing.
	that, err := env.That(store.AboutOccurrences)
	if err != nil {
		return p, err
	}
	onlyFiring := e.open != nil && (e.received || e.NextAt == nil || that != nil && pick.IsThat(args.Reminder))
	m, err := resolve(baseRef(env, e, onlyFiring), e.Kind, trimUntil(args.When))
	switch {
	case err != nil:
		return p, unread(err, args.When, preview)
	case e.received && m.Rule != "":
		return p, registry.Refuse("Only the person who set that reminder can change how it repeats.")
	case e.received, e.Rule != "" && m.Rule == "" && onlyFiring:
		return snooze(env, e, m.At)
	case e.Rule != "" && m.Rule == "" && m.HasDay && !args.Correction:
		return moveOnce(env, e, m)
	}
	return reschedule(env, e, m, args.Text)
}

// justSet declines unless the last thing that happened here was the setting or moving of a reminder.
func justSet(env registry.Env) error {
	last, err := store.First[store.Action](env.Here().Where("turn_id <> ?", env.Turn.ID).Order("id DESC"))
	if err != nil {
		return err
	}
	that, err := env.That(store.AboutReminders)
	if err != nil {
		return err
	}
	if last == nil || last.Status != store.ActionDone || last.PersonID != env.Person.ID ||
		!slices.Contains([]string{"reminders.create", "reminders.update"}, last.Tool) ||
		that == nil || !that.Latest || env.Now.Sub(that.At) > correctable {
		return registry.Decline("No reminder was just set.")
	}
	return nil
}

// baseRef counts a new time from the one that the person chose, never from a snooze.
func baseRef(env registry.Env, e entry, onlyFiring bool) when.Ref {
	ref := pick.Ref(env)
	if onlyFiring || e.NextAt == nil {
		ref.Base = e.open.DueAt
	} else {
		ref.Base = *e.NextAt
	}
	ref.Waking = e.Text == wakeUp
	return ref
}

func reschedule(env registry.Env, e entry, m moment, text string) (p registry.Prepared[*edit], err error) {
	r, ed, columns := e.Reminder, on(e), append(scheduleColumns(), "paused")
	if r.Rule != "" && m.Rule == "" {
		if m, err = rehour(env, r, m); err != nil {
			return p, err
		}
	}
	m.apply(env, &r)
	if r.Paused = false; r.Rule == e.Rule && r.Rule != "" && len(e.Gaps) > 0 { // what was skipped stays skipped
		r.Gaps = e.Gaps
		if r.NextAt, err = r.After(m.At.Add(-time.Second), when.Next); r.NextAt == nil {
			r.Gaps, r.NextAt = nil, new(m.At.UTC())
		}
	}
	if text != "" {
		r.Text, r.Outside, columns, err = text, r.Outside || env.Marked, append(columns, "text", "outside"), checkText(text)
	}
	if err != nil {
		return p, err
	}
	ed.schedule(r, columns...)
	if e.Rule == "" {
		ed.close(e.open, env.Now, false)
	}
	ed.Summary, ed.Data = capital(string(r.Kind))+" moved to "+When(r, env.Now)+label(r)+saySkipped(m), []data{dataOf(r, r.NextAt, env.Now)}
	ed.Undone = capital(name(e.Reminder)) + " is back as it was."
	return ed.prepared("Move "+name(r)+" to "+When(r, env.Now), r.NextAt)
}

// rehour gives a series another time of day. Anything more needs the whole repeat.
func rehour(env registry.Env, r store.Reminder, m moment) (moment, error) {
	if stepped(r.Rule) {
		m.Rule, m.counted = r.Rule, true
		return m, nil
	}
	unclear := askWhen(`It repeats `+sayRule(r, env.Now)+`. Say the whole new repeat, such as "every day at 9am".`, "Move "+name(r))
	if m.HasDay || strings.Contains(r.Rule, "BYHOUR") || len(r.Wall) != len(m.Wall) {
		return m, unclear
	}
	day, zone := len(time.DateOnly), m.At.Location()
	m.Rule, m.Wall, m.Skipped, m.counted = r.Rule, r.Wall[:day]+m.Wall[day:], false, false
	// It starts on the day that was next anyway, so a dose that has been taken does not come twice.
	y, month, d := r.NextAt.In(zone).Date()
	after := time.Date(y, month, d, 0, 0, -1, 0, zone)
	if after.Before(env.Now) {
		after = env.Now
	}
	at, ok, err := when.Next(m.Rule, m.Wall, zone, after)
	if m.At = at.In(zone); !ok || err != nil {
		return m, unclear
	}
	return m, nil
}

// moveOnce moves only the next time of a series, by making it a reminder of its own.
func moveOnce(env registry.Env, e entry, m moment) (p registry.Prepared[*edit], err error) {
	series, once, ed := e.Reminder, e.Reminder, on(e)
	once.Record, once.Paused = store.Record{}, false
	m.apply(env, &once)
	if series.NextAt, err = series.After(*series.NextAt, when.Next); err != nil {
		return p, err
	}
	ed.schedule(series, "next_at")
	moved := "the one for " + when.SayDay(*e.NextAt, env.Now) + " to " + when.Say(m.At, env.Now) + label(once)
	ed.Added, ed.Data = []store.Reminder{once}, []data{dataOf(once, once.NextAt, env.Now)}
	ed.Summary = "Moved " + moved + saySkipped(m) + "\nThe rest stay " + sayRule(series, env.Now) + "."
	ed.Undone = capital(name(series)) + " is back as it was."
	return ed.prepared("Move "+moved, once.NextAt)
}

func reword(env registry.Env, e entry, text string) (registry.Prepared[*edit], error) {
	if err := checkText(text); err != nil {
		return registry.Prepared[*edit]{}, err
	}
	r, ed := e.Reminder, on(e)
	r.Text, r.Outside = text, r.Outside || env.Marked
	ed.schedule(r, "text", "outside")
	ed.Summary, ed.Undone = capital(string(r.Kind))+" now says"+label(r), capital(name(e.Reminder))+" has its old words."
	ed.Data = []data{dataOf(r, r.NextAt, env.Now)}
	return ed.prepared("Reword "+name(e.Reminder)+" to say"+label(r), nil)
}
