package scheduler

import (
	"fmt"
	"time"

	"errand/internal/locale"
	"errand/store"
)

// alert is a reminder with all that it takes to say it.
type alert struct {
	reminder  store.Reminder
	from, to  store.Person
	group     bool
	silent    bool // its task is done, its condition does not hold, or one of its people has left
	unchecked bool // nothing could tell whether its condition holds
}

func alertFor(v store.View, reminderID int64) (a alert, err error) {
	a.reminder, err = store.Get[store.Reminder](v, reminderID)
	if err != nil {
		return a, err
	}
	r := a.reminder
	a.from, err = store.Get[store.Person](v, r.AuthorID)
	if err != nil {
		return a, err
	}
	a.to, err = store.Get[store.Person](v, r.ForID)
	if err != nil {
		return a, err
	}
	space, err := store.Get[store.Space](v, r.SpaceID)
	if err != nil {
		return a, err
	}
	a.group = space.Shared && !r.IsShared() && !space.IsRoom() // a voice device cannot ring
	a.silent = hasLeft(a.to) || hasLeft(a.from) && !r.IsShared()
	if r.UnlessTask != 0 && !a.silent {
		a.silent, err = v.TaskIsDone(r.UnlessTask)
		return a, err
	}
	return a, nil
}

func hasLeft(p store.Person) bool { return p.DeletedAt.Valid || p.Role == store.Guest }

// lang is the language of the one who hears it.
func (a alert) lang() locale.Language { return locale.Language(a.to.Language) }

// spaceID is where the reminder is heard.
func (a alert) spaceID() int64 {
	if a.group {
		return a.reminder.SpaceID
	}
	return a.to.SpaceID
}

// outside reports whether the one who hears the text did not type it.
func (a alert) outside() bool { return a.reminder.Outside || !a.group && a.from.ID != a.to.ID }

// send queues the reminder's words as they stand now. Delivery words them again if it is overdue.
func (a alert) send(tx *store.Tx, o store.Occurrence, ring store.Ring, now time.Time) error {
	r := a.reminder
	ring.OccurrenceID = o.ID
	via := ""
	if ring.Cause == store.RingEscalation {
		via = r.EscalateVia
	}
	return tx.Send(&store.Outgoing{
		ConversationID: r.ConversationID, SpaceID: o.SpaceID, PersonID: r.ForID, Via: via,
		Kind: store.Alert, Text: a.word(ring, "", now), Outside: o.Outside, ReminderID: r.ID, Ring: &ring,
		About: []store.Subject{{Kind: store.AboutOccurrences, IDs: []int64{o.ID}}},
		Buttons: []store.Button{
			{Label: a.lang().Text("Done"), Data: fmt.Sprintf("done id:%d", o.ID)},
			{Label: a.lang().Text("Snooze"), Data: fmt.Sprintf("snooze id:%d", o.ID)},
		},
	})
}

func (a alert) escalation(now time.Time) *time.Time {
	if a.reminder.EscalateVia == "" {
		return nil
	}
	return new(now.Add(a.reminder.EscalateAfter))
}

// nextNag returns when to repeat something that was due at one time and is being said now, or nil.
func (a alert) nextNag(due, now time.Time) *time.Time {
	if a.reminder.NagEvery <= 0 {
		return nil
	}
	next := now.Add(a.reminder.NagEvery)
	if a.heldByQuietHours(due, next) {
		next = quietEnd(a.to, next)
	}
	return &next
}

// heldByQuietHours reports whether quiet hours hold back a nag at some time. They do not if what it follows was due in them.
func (a alert) heldByQuietHours(due, at time.Time) bool { return a.to.Quiet(at) && !a.to.Quiet(due) }

// quietEnd returns when the quiet hours around a time are over.
func quietEnd(p store.Person, t time.Time) time.Time {
	t = t.Truncate(time.Minute)
	for limit := t.Add(25 * time.Hour); p.Quiet(t) && t.Before(limit); {
		t = t.Add(time.Minute)
	}
	return t
}
