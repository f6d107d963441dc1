package scheduler

import (
	"time"

	"errand/internal/policy"
	"errand/internal/when"
	"errand/store"
)

// maxMissed is how many missed times of a series are counted.
const maxMissed = 100

// startReminder fires one that is due, unless it has a condition to be checked first.
func startReminder(tx *store.Tx, id int64, now time.Time) error {
	a, err := alertFor(tx.View, id)
	if err != nil {
		return err
	}
	if a.reminder.CheckPlan != "" && !a.silent {
		return checkCondition(tx, a, now)
	}
	return fireReminder(tx, a, now)
}

// fireReminder makes an occurrence, says it and advances the schedule.
func fireReminder(tx *store.Tx, a alert, now time.Time) error {
	r := a.reminder
	due, missed := latestDue(r, now)
	next, ruleErr := r.After(now, when.Next)
	r.NextAt = next
	if err := tx.Change(&r, "next_at"); err != nil || a.silent {
		return err
	}

	o := store.Occurrence{
		Owned:      store.Owned{SpaceID: a.spaceID(), AuthorID: r.AuthorID, Outside: a.outside()},
		ReminderID: r.ID, DueAt: due, FiredAt: now, AgainAt: a.nextNag(due, now), EscalateAt: a.escalation(now),
	}
	if err := overtake(tx, &o); err != nil {
		return err
	}
	if err := tx.Insert(&o); err != nil {
		return err
	}
	return a.send(tx, o, store.Ring{Due: due, At: due, Missed: missed, Stuck: ruleErr != nil, Unchecked: a.unchecked}, now)
}

// latestDue returns the last time that a reminder has fallen due, and how many came before it unsaid.
// Past maxMissed it gives the first instead.
func latestDue(r store.Reminder, now time.Time) (due time.Time, missed int) {
	for due = *r.NextAt; missed < maxMissed; missed++ {
		next, _ := r.After(due, when.Next) // the caller reports a bad rule
		if next == nil || next.After(now) {
			return due, missed
		}
		due = *next
	}
	return *r.NextAt, missed
}

// overtake closes the unanswered firings of a series in favour of a new one. That takes over their
// escalation, which a short repeat would otherwise put off for ever. A snooze is a promise, and stays.
func overtake(tx *store.Tx, by *store.Occurrence) error {
	earlier, err := tx.UnansweredOccurrences(by.ReminderID)
	if err != nil {
		return err
	}
	for _, o := range earlier {
		if o.EscalateAt != nil && by.EscalateAt != nil {
			by.EscalateAt = o.EscalateAt
		}
		if err := closeQuietly(tx, o, by.FiredAt); err != nil {
			return err
		}
	}
	return nil
}

func closeQuietly(tx *store.Tx, o store.Occurrence, now time.Time) error {
	o.ClosedAt = &now
	o.AgainAt = nil
	o.EscalateAt = nil
	return tx.Change(&o, "closed_at", "again_at", "escalate_at")
}

// fireAgain says a snoozed or nagging occurrence once more.
func fireAgain(tx *store.Tx, id int64, now time.Time) error {
	o, a, err := reopen(tx.View, id)
	if err != nil {
		return err
	}
	if a.silent {
		return closeQuietly(tx, o, now)
	}
	due := *o.AgainAt
	ring := store.Ring{Due: o.DueAt, At: now}
	switch {
	case o.Snoozed:
		ring = store.Ring{Due: due, At: due}
		o.Snoozed = false
		o.Nags = 0
		o.AgainAt = a.nextNag(due, now)
		o.EscalateAt = a.escalation(now)
	case a.heldByQuietHours(due, now):
		o.AgainAt = new(quietEnd(a.to, now))
		return tx.Change(&o, "again_at")
	case o.Nags+1 >= policy.MaxNags:
		ring.Cause = store.RingLastNag
		o.Nags++
		o.AgainAt = nil
	default:
		ring.Cause = store.RingNag
		o.Nags++
		o.AgainAt = a.nextNag(due, now)
	}
	o.FiredAt = now
	if err := tx.Change(&o, "fired_at", "snoozed", "nags", "again_at", "escalate_at"); err != nil {
		return err
	}
	return a.send(tx, o, ring, now)
}

// fireEscalation says an unanswered occurrence on its second channel.
func fireEscalation(tx *store.Tx, id int64, now time.Time) error {
	o, a, err := reopen(tx.View, id)
	if err != nil {
		return err
	}
	if a.silent {
		return closeQuietly(tx, o, now)
	}
	o.EscalateAt = nil
	if err := tx.Change(&o, "escalate_at"); err != nil {
		return err
	}
	if a.reminder.EscalateVia == store.ByCall {
		return queueCall(tx, a, o, now)
	}
	return a.send(tx, o, store.Ring{Cause: store.RingEscalation, Due: o.DueAt, At: now}, now)
}

func reopen(v store.View, id int64) (o store.Occurrence, a alert, err error) {
	o, err = store.Get[store.Occurrence](v, id)
	if err == nil {
		a, err = alertFor(v, o.ReminderID)
	}
	return o, a, err
}
