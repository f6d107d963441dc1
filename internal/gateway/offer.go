package gateway

import (
	"context"
	"errors"
	"slices"
	"time"

	"errand/confirm"
	"errand/planner"
	"errand/planner/english"
	"errand/registry"
	"errand/store"
)

// An offer is an unsure reading, put as a yes-or-no question. It lasts until the person's next message.
// A yes runs it, and its wording is learned. So is a message that is reworded at once after a miss.

// rewordedWithin is how soon after a miss a request counts as its rewording.
const rewordedWithin = 2 * time.Minute

// mayLearn reports whether a member wrote the turn's message themselves. Only such a one teaches a wording, or is read by one.
func (t *turn) mayLearn() bool {
	isOwnText := !t.row.Forwarded && !t.row.HiddenLinks && len(t.row.Files) == 0
	isMembers := !t.isGuest() && !t.isAgents() && !t.isRooms()
	return isOwnText && isMembers && !t.row.Unattended
}

// isWorthOffering reports whether a reading could run if it were taken up.
func isWorthOffering(ctx context.Context, t *turn, reading planner.Reading) bool {
	command := reading.Offer
	mayTakeUp := !t.isGuest() && !t.isAgents() && !t.isRooms()
	if command == nil || command.Objection != nil || !mayTakeUp {
		return false
	}
	if permit(command.Tool, t.env(), t.situation(confirm.FromPhrase)) != nil {
		return false
	}
	_, err := command.Tool.Prepare(ctx, t.env(), command.Action.Args)
	_, asks := errors.AsType[*registry.Ask](err)
	return err == nil || asks && !command.Tentative
}

// mayOffer reports whether a tool's suggestion of what to do next can be put to the person.
func (t *turn) mayOffer() bool {
	isForProgram := t.Direct || t.isAgents() || t.isRooms()
	hasMoreToDo := slices.ContainsFunc(t.Frames, t.hasWork)
	return !isForProgram && !hasMoreToDo && len(t.actions) < registry.MaxActions
}

// mayOfferAfter foretells mayOffer for an action that has yet to finish. It leaves room for the offer to hand on once.
func (t *turn) mayOfferAfter(a *action) bool {
	isForProgram := t.Direct || t.isAgents()
	hasMoreToDo := slices.ContainsFunc(t.Frames, (*frame).awaitsModel) ||
		slices.ContainsFunc(t.actions, func(other *action) bool { return other != a && other.Status == store.ActionQueued })
	return !isForProgram && !hasMoreToDo && len(t.actions)+2 <= registry.MaxActions
}

func forOffer(reading planner.Reading) work {
	return work{frame: frame{Origin: confirm.FromPhrase, Offered: &reading.Wording}, actions: []registry.Action{reading.Offer.Action}}
}

// lapsedOffers returns the open offers that a message passes over.
func lapsedOffers(c *conversation, reading planner.Reading) []store.Question {
	if reading.Kind == planner.Answer || reading.Kind == planner.Amendment {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.open), func(q store.Question) bool { return !q.Offer })
}

// lessonOf returns what a request teaches about the message before it, or nil.
func (in interpreter) lessonOf(t *turn, c *conversation, reading planner.Reading) (*planner.Wording, error) {
	if reading.Kind != planner.Command || t.hasModel || !t.mayLearn() {
		return nil, nil
	}
	if !t.lang().IsEnglish() { // wordings are English
		return nil, nil
	}
	earlier, err := t.view.Earlier(t.row, 1)
	if len(earlier) == 0 {
		return nil, err
	}
	last := earlier[0]
	wasOffered := slices.ContainsFunc(c.open, func(q store.Question) bool { return q.Offer && q.TurnID == last.ID })
	wasMissed := last.Status == store.TurnFailed && last.Plan == "" && last.Refusal == ""
	isTheirs := last.PersonID == t.person.ID && !last.Forwarded && len(last.Files) == 0
	isRecent := t.row.CreatedAt.Sub(last.CreatedAt) <= rewordedWithin
	if !isTheirs || !isRecent || !wasOffered && !wasMissed {
		return nil, nil
	}
	return in.reader.Reworded(last.Text, t.row.Text, reading, c), nil
}

// learn stores what a turn has taught, if all of it was done.
func (t *turn) learn(tx *store.Tx) error {
	isUnfinished := func(a *action) bool { return a.Status != store.ActionDone }
	if t.Lesson == nil || slices.ContainsFunc(t.actions, isUnfinished) {
		return nil
	}
	return tx.LearnWording(store.LearnedWording{
		Owned: store.Owned{SpaceID: t.space.ID, AuthorID: t.person.ID},
		Text:  t.Lesson.Text, Tool: t.Lesson.Tool, Meaning: t.Lesson.Meaning, Sure: t.Lesson.Sure,
	})
}

// takeUp notes that an action has had its yes. If it was only offered, its wording is then to be learned.
func (t *turn) takeUp(a *action) {
	if offered := t.frameOf(a).Offered; offered != nil && offered.Text != "" && t.mayLearn() {
		t.Lesson = &planner.Wording{Text: offered.Text, Tool: offered.Tool, Meaning: offered.Meaning, Sure: true}
	}
}

// unlearn drops the guess behind an offer that has had a no.
func unlearn(tx *store.Tx, q store.Question) error {
	if !q.Offer {
		return nil
	}
	asker, err := store.Get[store.Turn](tx.View, q.TurnID)
	if err != nil {
		return err
	}
	return tx.UnlearnWording(q.SpaceID, english.Wording(asker.Text))
}
