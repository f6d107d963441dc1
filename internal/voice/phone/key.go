package phone

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"errand/channels/httpapi"
	"errand/internal/locale"
	"errand/store"
)

// keyGrace lets the turn of a key finish, when the phone was put down straight after it.
const keyGrace = 2 * time.Second

// placedCall returns the call of Errand's that a webhook is about, or nil if that is long over.
func (p *Phone) placedCall(ctx context.Context, hook webhook) (*store.Call, error) {
	id, _ := strconv.ParseInt(hook.query.Get("call"), 10, 64)
	call, err := store.Lookup[store.Call](p.DB.Read(ctx), id)
	if call == nil || call.OccurrenceID == 0 || time.Since(call.CreatedAt) > longestCall {
		return nil, err
	}
	return call, nil
}

// takeKey makes a key into the press of one of the reminder's buttons, and says the receipt.
func (p *Phone) takeKey(ctx context.Context, hook webhook) (*script, error) {
	call, err := p.placedCall(ctx, hook)
	if call == nil {
		return new(script).hangUp(), err
	}
	person, err := store.Lookup[store.Person](p.DB.Read(ctx), call.AuthorID)
	if person == nil {
		return new(script).hangUp(), err
	}
	s := &script{lang: locale.Language(person.Language)}
	var button string
	switch hook.form.Get("Digits") {
	case "1":
		button = "done"
	case "2":
		button = "snooze"
	default:
		return s.askForKey(s.lang.Text("Press 1 for done, or 2 to snooze."), p.address(keyPath, callQuery(call.ID))), nil
	}

	waiting, cancel := context.WithTimeout(ctx, p.HookPatience)
	defer cancel()
	turn, err := httpapi.New(p.DB).Submit(waiting, *person, httpapi.Request{
		Text: fmt.Sprintf("%s id:%d", button, call.OccurrenceID), Button: true, ID: "key:" + hook.callID(), Thread: thread,
	})
	if err != nil {
		return nil, err
	}
	answer, err := p.Reader.AnswerOf(ctx, turn)
	return s.say(spoken(answer.Lines)).hangUp(), err
}

// noteEnd has the reminder looked at now that its call is over. Only a key answers it, so voicemail never does.
func (p *Phone) noteEnd(ctx context.Context, hook webhook) (*script, error) {
	call, err := p.placedCall(ctx, hook)
	if call == nil {
		return new(script), err
	}
	return new(script), p.amend(ctx, call.ID, func(call *store.Call) {
		switch hook.form.Get("CallStatus") {
		case "completed", "busy", "no-answer":
			call.Status = store.CallPlaced
		case "failed", "canceled":
			call.Status = store.CallFailed
		default: // it is not over
			return
		}
		hasten(call, keyGrace)
	}, "status", "review_at")
}
