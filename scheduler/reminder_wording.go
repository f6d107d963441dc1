package scheduler

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/internal/ticks"
	"errand/store"
)

// grace is how long after its time a reminder still counts as punctual.
const grace = time.Minute

// Reword returns what a reminder's message says if it is delivered now, or "" if the person has dealt
// with it meanwhile. elsewhere is the channel by which it has reached them already, if any.
func Reword(v store.View, m store.Outgoing, elsewhere string, now time.Time) (string, error) {
	o, err := v.OccurrenceOf(*m.Ring)
	if o == nil {
		return m.Text, err
	}
	a, err := alertFor(v, o.ReminderID)
	if err != nil {
		return "", err
	}
	answered := o.Done || o.Snoozed || a.reminder.DeletedAt.Valid
	superseded := o.ClosedAt != nil && elsewhere != ""
	if answered || superseded {
		return "", nil
	}
	return a.word(*m.Ring, elsewhere, now), nil
}

// word returns the reminder's words, with notes in brackets after them.
func (a alert) word(ring store.Ring, elsewhere string, now time.Time) string {
	r := a.reminder
	text := r.Text
	if a.outside() {
		text = ticks.Spell(text)
	}
	if r.Kind == store.Timer {
		text = strings.TrimSuffix(a.lang().Sprintf("Time's up: %s", text), ": "+string(store.Timer))
	}
	if r.Condition != "" {
		text = fmt.Sprintf("%s, %s", text, ticks.Spell(r.Condition))
	}
	notes := a.notes(ring, now)
	if ring.Unchecked {
		notes = append(notes, a.lang().Text("I couldn't check that"))
	}
	if a.from.ID != a.to.ID {
		notes = slices.Insert(notes, 0, a.lang().Sprintf("from %s", cmp.Or(a.from.Name, a.lang().Text("someone at home"))))
		if a.group {
			text = a.to.Name + ": " + text
		}
	}
	if elsewhere != "" {
		notes = append(notes, a.lang().Sprintf("the same one that I sent by %s", elsewhere))
	}
	if ring.Stuck {
		notes = append(notes, a.lang().Text("I can't work out its next time, so please set it again"))
	}
	if len(notes) > 0 {
		text += " (" + strings.Join(notes, "; ") + ")"
	}
	return "⏰ " + text
}

// notes says why a reminder comes when it does, unless it is simply on time.
func (a alert) notes(ring store.Ring, now time.Time) (notes []string) {
	due := a.lang().Time(ring.Due, now.In(a.to.Location()))
	// One that was stored after its time is never on time.
	late := now.Sub(ring.At) >= grace || a.reminder.CreatedAt.Sub(ring.At) >= time.Second
	earlier := ring.Missed + ring.Undelivered
	switch {
	case ring.Cause == store.RingEscalation:
		notes = append(notes, a.lang().Sprintf("no answer yet; it was due %s", due))
	case ring.Missed >= maxMissed:
		notes = append(notes, a.lang().Sprintf("late: it was due %s, and many times since", due))
	case late && earlier > 0:
		notes = append(notes, a.lang().Sprintf("late: it was due %s; %d earlier missed too", due, earlier))
	case late:
		notes = append(notes, a.lang().Sprintf("late: it was due %s", due))
	case ring.Undelivered > 0:
		notes = append(notes, a.lang().Sprintf("late for %d earlier, which I couldn't deliver", earlier))
	case ring.Missed > 0:
		notes = append(notes, a.lang().Sprintf("late for %d earlier, missed while I was off", earlier))
	}
	if ring.Call != "" {
		notes = append(notes, a.sayCall(ring))
	}
	switch ring.Cause {
	case store.RingNag:
		notes = append(notes, a.lang().Text("still not done"))
	case store.RingLastNag:
		notes = append(notes, a.lang().Text("still not done; this is the last time I'll ask"))
	}
	return notes
}
