package gateway

import (
	"time"

	"errand/store"
)

const notTheirs = "That question is for someone else to answer."

// keepOthersLast deals with a yes or a no under another person's question in a group. A bare yes counts
// only while its question is the last thing said, so the refusal puts the question again.
func (r *run) keepOthersLast() error {
	if !r.space.Shared {
		return nil
	}
	last, err := r.view.LastPart(r.conversation.ID)
	if last == nil {
		return err
	}
	message, err := store.Get[store.Outgoing](r.view, last.OutgoingID)
	if err != nil {
		return err
	}
	q, err := store.First[store.Question](r.view.Where("id = ? AND field = '' AND status = ? AND space_id = ? AND person_id <> ?",
		message.QuestionID, store.QuestionOpen, r.space.ID, r.person.ID))
	if q != nil && q.ExpiresAt.After(time.Now()) {
		r.ending = &ending{status: store.TurnFailed, text: notTheirs, others: q}
	}
	return err
}
