package gateway

import (
	"time"

	"errand/internal/words"
	"errand/store"
)

// replyLife is how long a reply is retried. After that it is only in the audit trail.
const replyLife = 72 * time.Hour

// deliver settles the turn with a reply, and puts that in the outbox.
func (t *turn) deliver(tx *store.Tx, r reply) error {
	t.row.Status = r.status
	t.row.FinishedAt = new(time.Now())
	t.row.Reply, t.row.Outside = r.record.Reveal()
	for _, a := range t.actions {
		a.Reported = a.Reported || a.isFinished()
		a.Undoable = a.Undoable && !t.row.ForAdvisory() // until the advisory has been said
	}
	t.Words = nil
	t.Notes = nil
	t.Secrets = nil
	t.Files = nil
	t.replied = true
	if q := t.ending.question; q != nil {
		t.row.QuestionID = q.ID
	} else {
		t.Frames = nil
	}

	if r.elsewhere != nil {
		notice := *r.elsewhere
		if err := tx.Send(&notice); err != nil {
			return err
		}
	}
	listeners, err := t.listeners(tx.View)
	if err != nil {
		return err
	}
	for _, listener := range listeners {
		for _, m := range r.messages {
			if err := t.send(tx, m, listener); err != nil {
				return err
			}
		}
	}
	return nil
}

// listeners returns the messages in whose chats the reply goes: the turn's own, and its last answer.
func (t *turn) listeners(v store.View) ([]store.Turn, error) {
	var listeners []store.Turn
	isSilent := t.row.ForAdvisory() || t.row.ForMailRule() || t.row.IsCheck()
	if !t.isAgents() && !isSilent && !t.row.Beat().IsSilent() {
		listeners = append(listeners, t.row)
	}
	if t.row.Carrier == 0 {
		return listeners, nil
	}
	answer, err := store.Get[store.Turn](v, t.row.Carrier)
	if t.row.Unattended && t.conversation.Channel == store.HTTP { // its own copy would find its way to the same person
		return []store.Turn{answer}, err
	}
	if answer.ConversationID != t.row.ConversationID {
		listeners = append(listeners, answer)
	}
	return listeners, err
}

func (t *turn) send(tx *store.Tx, m store.Outgoing, listener store.Turn) error {
	m.Kind = store.Reply
	m.ConversationID = listener.ConversationID
	m.SpaceID = listener.SpaceID
	m.PersonID = t.person.ID
	m.TurnID = t.row.ID
	m.Outside = t.row.Outside
	m.ExpiresAt = new(time.Now().Add(replyLife))
	capped, err := t.isPastCap(tx.View, m)
	if err != nil {
		return err
	}
	if listener.Unattended || capped { // past the cap, a notice goes by another channel
		m.Kind = store.Notice
	}
	if m.Kind == store.Notice && m.Markdown {
		m.Text = words.WithoutTags(m.Text)
	}
	return tx.Send(&m)
}

// isPastCap reports whether the channel's cap holds a message back. A question that follows straight on a
// reminder passes: a "done" that fits two would be lost without it, and there can be no more of these than of reminders.
func (t *turn) isPastCap(v store.View, m store.Outgoing) (bool, error) {
	if !t.Capped || m.QuestionID == 0 {
		return t.Capped, nil
	}
	followsReminder, err := v.EndsInAlert(m.SpaceID, m.ConversationID)
	return !followsReminder, err
}
