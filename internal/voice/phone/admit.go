package phone

import (
	"context"
	"crypto/subtle"
	"strings"
	"time"

	"errand/internal/locale"
	"errand/store"
)

// The wrong PINs that end a call, and that shut a person's number out for a day.
const (
	triesPerCall = 3
	triesPerDay  = 6
)

// caller is someone in the household whose number is calling. A number can be forged.
type caller struct {
	store.Person
	pin   string // "" if they have none
	wrong int    // PINs in the last day
}

func (c caller) script() *script { return &script{lang: locale.Language(c.Language)} }

// identify returns who has the number that is calling, or nil for a stranger.
func (p *Phone) identify(v store.View, hook webhook) (*caller, error) {
	number := hook.form.Get("From")
	person, err := v.Identify(numbers, number)
	if person == nil || person.Role == store.Guest || hook.callID() == "" {
		return nil, err
	}
	c := &caller{Person: *person, pin: p.pinOf(*person, number)}
	c.wrong, err = v.WrongPINs(person.ID, time.Now().Add(-day))
	return c, err
}

func (p *Phone) pinOf(person store.Person, number string) string {
	if person.Role == store.Owner {
		return p.OwnerPIN
	}
	for _, pair := range p.MemberPINs {
		if pin, isTheirs := strings.CutPrefix(pair, number+"="); isTheirs {
			return pin
		}
	}
	return ""
}

// pickUp asks a known caller for their PIN.
func (p *Phone) pickUp(ctx context.Context, hook webhook) (*script, error) {
	c, err := p.identify(p.DB.Read(ctx), hook)
	if c == nil || err != nil {
		return rejected(), err
	}
	s := c.script()
	switch {
	case c.pin == "":
		return s.say(s.lang.Text("This number has no PIN yet, so I can't take its calls. The owner can give it one in the settings.")).hangUp(), nil
	case c.wrong >= triesPerDay:
		return rejected(), nil
	}
	err = p.DB.Write(ctx, func(tx *store.Tx) error {
		known, err := tx.CallSince(hook.callID(), time.Now().Add(-day))
		if known != nil || err != nil {
			return err
		}
		return tx.Insert(&store.Call{Owned: store.Owned{SpaceID: c.SpaceID, AuthorID: c.ID}, Status: store.CallIncoming, PlatformID: hook.callID()})
	})
	return p.askForPIN(s), err
}

func (p *Phone) askForPIN(s *script) *script {
	return s.askForDigits(s.lang.Text("Key in your PIN, then the hash key."), p.address(pinPath, nil))
}

// incomingCall returns a call to Errand that is not long over, and its caller. Both are nil for any other.
func (p *Phone) incomingCall(v store.View, hook webhook) (*store.Call, *caller, error) {
	c, err := p.identify(v, hook)
	if c == nil || err != nil {
		return nil, nil, err
	}
	call, err := v.CallSince(hook.callID(), time.Now().Add(-longestCall))
	if call == nil || call.AuthorID != c.ID || call.OccurrenceID != 0 {
		return nil, nil, err
	}
	return call, c, nil
}

// checkPIN admits a caller, or counts a wrong PIN. It does both in one transaction, so that calls made at once get no more guesses.
func (p *Phone) checkPIN(ctx context.Context, hook webhook) (s *script, err error) {
	err = p.DB.Write(ctx, func(tx *store.Tx) error {
		call, c, err := p.incomingCall(tx.View, hook)
		hasTries := call != nil && call.WrongPINs < triesPerCall && c.wrong < triesPerDay
		if !hasTries || c.pin == "" {
			s = new(script).hangUp()
			return err
		}
		s = c.script()
		if subtle.ConstantTimeCompare([]byte(hook.form.Get("Digits")), []byte(c.pin)) == 1 {
			s.say(s.lang.Text("Go ahead.")).listen(p.addressOf(exchange{number: 1}))
			call.Status = store.CallAdmitted
			return tx.Change(call, "status")
		}
		return p.refusePIN(tx, s, call, c)
	})
	return s, err
}

func (p *Phone) refusePIN(tx *store.Tx, s *script, call *store.Call, c *caller) error {
	call.WrongPINs++
	if err := tx.Change(call, "wrong_pins"); err != nil {
		return err
	}
	s.say(s.lang.Text("That PIN is wrong."))
	isShutOut := c.wrong+1 >= triesPerDay
	if !isShutOut && call.WrongPINs < triesPerCall {
		p.askForPIN(s)
		return nil
	}
	s.hangUp()
	if !isShutOut {
		return nil
	}
	return tx.Send(&store.Outgoing{
		PersonID: c.ID, Kind: store.Notice,
		Text: s.lang.Sprintf("Calls from your number gave a wrong PIN %d times, so I won't take its calls for up to a day. Texts still work.", triesPerDay),
	})
}
