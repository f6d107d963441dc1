package scheduler

import (
	"time"

	"errand/store"
)

const (
	// callPatience is how long a call has to be placed and answered. Then the reminder is texted, whatever became of the call.
	callPatience = 3 * time.Minute
	// lateCall is how far past its time a call may still ring in quiet hours.
	lateCall = time.Hour
)

// queueCall has an unanswered occurrence said by phone.
func queueCall(tx *store.Tx, a alert, o store.Occurrence, now time.Time) error {
	isLate := now.Sub(o.DueAt) > a.reminder.EscalateAfter+lateCall
	if isLate && a.heldByQuietHours(o.DueAt, now) {
		return a.send(tx, o, store.Ring{Cause: store.RingEscalation, Due: o.DueAt, At: now, Call: store.CallQuiet}, now)
	}
	return tx.QueueCall(&store.Call{
		Owned: store.Owned{SpaceID: o.SpaceID, AuthorID: a.to.ID}, OccurrenceID: o.ID, ReviewAt: new(now.Add(callPatience)),
	})
}

// reviewCall texts a reminder that its call got no answer to.
func reviewCall(tx *store.Tx, id int64, now time.Time) error {
	call, err := store.Get[store.Call](tx.View, id)
	if err != nil {
		return err
	}
	call.ReviewAt = nil
	if err := tx.Change(&call, "review_at"); err != nil {
		return err
	}
	o, a, err := stillUnanswered(tx.View, call)
	if o == nil {
		return err
	}
	return a.send(tx, *o, store.Ring{Cause: store.RingEscalation, Due: o.DueAt, At: now, Call: call.Status, CallProblem: call.Problem}, now)
}

// stillUnanswered returns the occurrence that a call is about, or nil if that needs no more saying.
func stillUnanswered(v store.View, call store.Call) (o *store.Occurrence, a alert, err error) {
	o, err = store.Lookup[store.Occurrence](v, call.OccurrenceID)
	if o == nil || o.ClosedAt != nil || o.Snoozed {
		return nil, a, err
	}
	a, err = alertFor(v, o.ReminderID)
	if err != nil || a.silent || a.reminder.DeletedAt.Valid {
		return nil, a, err
	}
	return o, a, nil
}

// WordCall returns the reminder that a call is to say now, or "" if the person has dealt with it meanwhile.
func WordCall(v store.View, call store.Call, now time.Time) (string, error) {
	o, a, err := stillUnanswered(v, call)
	if o == nil {
		return "", err
	}
	return a.word(store.Ring{Cause: store.RingEscalation, Due: o.DueAt, At: now}, "", now), nil
}

// sayCall tells what became of the call that a ring follows.
func (a alert) sayCall(ring store.Ring) string {
	switch ring.Call {
	case store.CallPlaced:
		return a.lang().Text("I rang you too")
	case store.CallStarted:
		return a.lang().Text("my call may not have gone through")
	case store.CallCapped:
		return a.lang().Text("I didn't ring, as the day's limit of calls is reached")
	case store.CallQuiet:
		return a.lang().Text("I didn't ring this late, in your quiet hours")
	}
	if ring.CallProblem == "" {
		return a.lang().Text("I couldn't ring you")
	}
	return a.lang().Sprintf("I couldn't ring you: %s", ring.CallProblem)
}
