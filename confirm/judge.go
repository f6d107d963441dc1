package confirm

import (
	"time"

	"errand/store"
)

// Answer is what a message says to a yes-or-no question. With neither flag it is a "no, ..." that goes on,
// which may be about something else.
type Answer struct {
	Approves bool   // it is a yes and nothing else
	Drops    bool   // it is a no, or a "yes but"
	Code     string // the question that it names
}

// Standing is whether an answer counts.
type Standing int

// The standings.
const (
	NothingWaiting Standing = iota
	Counts                  // it settles the question
	Unsure                  // it may have been meant for something else: ask again
	Spent                   // the question has been answered, or has expired
	NotTheirs               // the question was put to someone else
	WrongChannel            // the yes must come by another channel
	CodeMissing             // the yes must give the question's code
)

// Verdict is the question that an answer is about, and whether it settles it.
type Verdict struct {
	Standing Standing
	Question store.Question
}

// Judge finds the yes-or-no question that a turn answers. channel is the one that it came by.
func Judge(v store.View, turn store.Turn, channel string, answer Answer) (Verdict, error) {
	q, named, err := find(v, turn, answer)
	if q == nil {
		return Verdict{}, err
	}
	guarded := answer.Approves && needsCodeOn(channel, *q)
	switch {
	case q.PersonID != turn.PersonID, channel == store.Room && q.SpaceID != turn.SpaceID:
		return Verdict{Standing: NotTheirs}, nil
	case q.Status != store.QuestionOpen || !q.ExpiresAt.After(time.Now()):
		return Verdict{Spent, *q}, nil
	case answer.Approves && (q.NotOn == channel || channel == store.Room), guarded && q.WrongCodes >= maxWrongCodes:
		return Verdict{WrongChannel, *q}, nil
	case guarded && answer.Code == "":
		return Verdict{CodeMissing, *q}, nil
	case answer.Approves && turn.IsLive() && !turn.FollowsReadBack(*q):
		return Verdict{Unsure, *q}, nil
	case named, answer.Drops: // dropping a question is always safe
		return Verdict{Counts, *q}, nil
	}
	follows, err := followsQuestion(v, turn, *q)
	if follows {
		return Verdict{Counts, *q}, err
	}
	return Verdict{Unsure, *q}, err
}

// find returns the question that a turn names by code or by quoting it, or else the person's open
// one in this space that was put last.
func find(v store.View, turn store.Turn, answer Answer) (q *store.Question, named bool, err error) {
	if answer.Code != "" {
		q, err = v.ConfirmationByCode(answer.Code)
		return q, true, err
	}
	quoted, err := v.Quoted(turn)
	if err != nil {
		return nil, false, err
	}
	if quoted != nil && quoted.QuestionID != 0 {
		q, err = v.Confirmation(quoted.QuestionID)
		if q != nil || err != nil {
			return q, true, err
		}
	}
	open, err := v.OpenQuestions(turn.PersonID)
	if err != nil {
		return nil, false, err
	}
	person, err := store.Get[store.Person](v, turn.PersonID)
	if err != nil {
		return nil, false, err
	}
	isPrivate := turn.SpaceID == person.SpaceID // that is where a voice device's questions go
	for _, candidate := range open {
		isPutHere := candidate.SpaceID == turn.SpaceID || candidate.NotOn == store.Room && isPrivate
		if candidate.Field != "" || !isPutHere {
			continue
		}
		if follows, err := followsQuestion(v, turn, candidate); follows || err != nil {
			return &candidate, false, err
		}
		if q == nil {
			q = &candidate
		}
	}
	return q, false, nil
}

// followsQuestion reports whether a question is the last thing that Errand delivered in a turn's chat,
// whole, and the turn came after it in the chat's own order and quotes nothing else.
func followsQuestion(v store.View, turn store.Turn, q store.Question) (bool, error) {
	last, err := v.LastPart(turn.ConversationID)
	if last == nil {
		return false, err
	}
	message, err := store.Get[store.Outgoing](v, last.OutgoingID)
	if err != nil || message.QuestionID != q.ID || message.Status != store.Delivered {
		return false, err
	}
	if turn.ReplyTo != "" && turn.ReplyTo != last.PlatformID {
		return false, nil
	}
	return turn.Follows(*last), nil
}
