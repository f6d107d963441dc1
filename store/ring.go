package store

import (
	"cmp"
	"time"
)

// RingCause is why a reminder is being said.
type RingCause string

// The causes.
const (
	RingDue        RingCause = "" // its time has come, or the end of a snooze
	RingNag        RingCause = "nag"
	RingLastNag    RingCause = "last_nag"
	RingEscalation RingCause = "escalation"
)

// Ring is one saying of a reminder: all that it takes to word it at the moment when it is delivered.
type Ring struct {
	OccurrenceID int64     `json:"occurrence"`
	Cause        RingCause `json:"cause,omitempty"`
	Due          time.Time `json:"due"` // the time that it reminds of
	At           time.Time `json:"at"`  // when it should be heard
	// Missed counts the earlier times of the series that passed while Errand was off, and Undelivered
	// those whose messages never arrived.
	Missed      int  `json:"missed,omitempty"`
	Undelivered int  `json:"undelivered,omitempty"`
	Stuck       bool `json:"stuck,omitempty"` // the series' next time cannot be worked out
	// Through is the id of the latest message that it stands for. Copies of that are counted already.
	Through int64 `json:"through,omitempty"`
	// Unchecked is set if nothing could tell whether its condition holds.
	Unchecked bool `json:"unchecked,omitempty"`
	// Call is how far the phone call got that it follows, if there was to be one, and CallProblem why that failed.
	Call        CallStatus `json:"call,omitempty"`
	CallProblem string     `json:"call_problem,omitempty"`
}

// Absorb makes a ring stand for an earlier message of its series too, which has reached nobody.
func (r *Ring) Absorb(m Outgoing) {
	if m.Original() <= r.Through {
		return
	}
	r.Through = m.Original()
	earlier := *m.Ring
	r.Missed += earlier.Missed
	r.Undelivered += earlier.Undelivered
	if earlier.OccurrenceID != r.OccurrenceID {
		r.Undelivered++
	} else if earlier.At.Before(r.At) {
		r.At = earlier.At
	}
}

// NextOfSeries returns the next message of a reminder's that waits in the same chat as one, or nil.
func (v View) NextOfSeries(m Outgoing) (*Outgoing, error) {
	return First[Outgoing](v.db.Order("id").Where(
		"status = 'pending' AND reminder_id <> 0 AND reminder_id = ? AND id > ? AND +conversation_id = ?", m.ReminderID, m.ID, m.ConversationID))
}

// Original is the id of the message that this one is a copy of, or else its own.
func (m Outgoing) Original() int64 { return cmp.Or(m.CopyOf, m.ID) }

// Twins returns the other messages that say what one does: its original and their copies.
func (v View) Twins(m Outgoing) ([]Outgoing, error) {
	return All[Outgoing](v.db.Order("id").Where("(id = ? OR copy_of <> 0 AND copy_of = ?) AND id <> ?", m.Original(), m.Original(), m.ID))
}

// SaveWording records what a reminder's message says.
func (tx *Tx) SaveWording(m *Outgoing) error {
	return tx.db.Model(m).Select("text", "ring").Updates(m).Error
}

// Release queues a space's stranded reminders for a chat in which someone has just written, and returns them.
func (tx *Tx) Release(to Conversation, shared bool) ([]Outgoing, error) {
	messages, err := All[Outgoing](tx.db.Where("stranded AND space_id = ?", to.SpaceID).Order("id"))
	if err != nil {
		return nil, err
	}
	for i := range messages {
		m := &messages[i]
		if !shared { // a group's stay in their own thread
			m.ConversationID = to.ID
			m.Via = to.Channel
		}
		m.Tried = nil
		m.Status = Pending
		m.Stranded = false
		if err := tx.db.Model(m).Select("conversation_id", "via", "tried", "status", "stranded").Updates(m).Error; err != nil {
			return nil, err
		}
	}
	return messages, nil
}
