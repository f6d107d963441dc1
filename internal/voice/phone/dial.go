package phone

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"time"

	"errand/channels"
	"errand/internal/locale"
	"errand/internal/voice/reader"
	"errand/internal/words"
	"errand/store"
)

const (
	redialWait = 10 * time.Second
	// longestReminder, in characters, keeps a call's TwiML within the 4,000 that Twilio takes, however much of it is escaped.
	longestReminder = 600
)

// Dial places the calls that the scheduler queues, until ctx ends. Whatever becomes of one, the scheduler texts its
// reminder unless that is answered.
func (p *Phone) Dial(ctx context.Context) {
	for ctx.Err() == nil {
		var again <-chan time.Time
		if err := p.placeQueued(ctx); err != nil && ctx.Err() == nil {
			p.Log.Warn("cannot place a call; trying again shortly", "error", err)
			again = time.After(redialWait)
		}
		select {
		case <-p.DB.CallQueued():
		case <-again:
		case <-ctx.Done():
		}
	}
}

func (p *Phone) placeQueued(ctx context.Context) error {
	for {
		call, err := p.DB.Read(ctx).NextCall(time.Now())
		if call == nil {
			return err
		}
		var next outgoing
		err = p.DB.Write(ctx, func(tx *store.Tx) (err error) {
			next, err = p.start(tx, call.ID)
			return err
		})
		if err == nil && next.to != "" {
			err = p.place(ctx, call.ID, next)
		}
		if err != nil {
			return err
		}
	}
}

// outgoing is a call that is recorded as started.
type outgoing struct{ to, twiml string }

// start records that a call is about to be placed, so that no restart places it again. It returns nothing for one that is not to be.
func (p *Phone) start(tx *store.Tx, id int64) (next outgoing, err error) {
	now := time.Now().UTC()
	call, err := store.Get[store.Call](tx.View, id)
	if err != nil || call.ReviewAt == nil {
		return next, err
	}
	prompt, err := p.prompt(tx.View, call)
	if err != nil {
		return next, err
	}
	to, err := numberOf(tx.View, call.AuthorID)
	if err != nil {
		return next, err
	}
	placed, err := tx.CallsPlaced(now.Add(-day))
	if err != nil {
		return next, err
	}

	switch {
	case prompt == nil:
		call.Status = store.CallFailed
	case to == "":
		call.Status = store.CallFailed
		call.Problem = "no number is linked for SMS"
	case p.DailyCalls > 0 && placed >= p.DailyCalls:
		call.Status = store.CallCapped
	default:
		call.Status = store.CallStarted
		return outgoing{to: to, twiml: prompt.String()}, tx.Change(&call, "status")
	}
	call.ReviewAt = &now
	return next, tx.Change(&call, "status", "problem", "review_at")
}

// numberOf returns the number that a person linked last, or "".
func numberOf(v store.View, personID int64) (string, error) {
	accounts, err := v.Identities(personID)
	for _, account := range slices.Backward(accounts) {
		if account.Channel == numbers {
			return account.Handle, nil
		}
	}
	return "", err
}

// prompt says a call's reminder and asks for a key. It is nil if the reminder has been dealt with.
func (p *Phone) prompt(v store.View, call store.Call) (*script, error) {
	text, err := p.WordCall(v, call, time.Now())
	if text == "" {
		return nil, err
	}
	person, err := store.Get[store.Person](v, call.AuthorID)
	if err != nil {
		return nil, err
	}
	s := &script{lang: locale.Language(person.Language)}
	reminder := s.lang.Sprintf("This is Errand, with a reminder. %s", words.Clip(spoken(reader.Lines(text)), longestReminder))
	if p.PublicURL == "" {
		return s.say(reminder, s.lang.Text("Answer by text, with done or snooze.")), nil
	}
	return s.askForKey(reminder+" "+s.lang.Text("Press 1 for done, or 2 to snooze."), p.address(keyPath, callQuery(call.ID))), nil
}

func callQuery(id int64) url.Values { return url.Values{"call": {strconv.FormatInt(id, 10)}} }

// place hands a started call to Twilio, and records what came of that.
func (p *Phone) place(ctx context.Context, id int64, next outgoing) error {
	statusURL := ""
	if p.PublicURL != "" {
		statusURL = p.address(endedPath, callQuery(id))
	}
	platformID, placeErr := p.Line.PlaceCall(ctx, next.to, next.twiml, statusURL)
	failure, failed := errors.AsType[*channels.SendError](placeErr)
	mayPass := failed && (failure.Kind == channels.Transient || failure.Kind == channels.Throttled)

	err := p.amend(ctx, id, func(call *store.Call) {
		switch {
		case call.Status != store.CallStarted: // Twilio has already told how it ended
			call.PlatformID = platformID
		case !failed:
			call.Status = store.CallPlaced
			call.PlatformID = platformID
		case mayPass:
			call.Status = store.CallQueued
			call.Problem = failure.Error()
		case failure.Kind != channels.Unknown:
			call.Status = store.CallFailed
			call.Problem = failure.Error()
			hasten(call, 0)
		}
	}, "status", "platform_id", "problem", "review_at")
	if mayPass {
		return errors.Join(placeErr, err)
	}
	if failed {
		p.Log.Warn("a call may not have been placed", "call", id, "cause", failure.Error())
	}
	return err
}

// hasten has the scheduler look at a call's reminder soon, unless it has already.
func hasten(call *store.Call, wait time.Duration) {
	if call.ReviewAt != nil {
		call.ReviewAt = new(time.Now().Add(wait).UTC())
	}
}
