package email

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"errand/channels"
	"errand/channels/internal/wire"
	"errand/internal/services/mail"
)

// maxWithheld is for how many looks a mail is waited for: half an hour's.
const maxWithheld = 60

var errWithheld = errors.New("the server of EMAIL_BOT_ADDRESS will not hand over a new mail: Errand tries for half an hour, and then skips it")

// cursor is how far the inbox has been read.
type cursor struct {
	Position mail.Position
	// Latest is when the newest message read so far came. After a renumbering, it is all that tells old from new.
	Latest time.Time
	// NotBefore is what Latest was at the last renumbering.
	NotBefore time.Time
}

// Listen looks at the inbox until ctx ends. What the mailbox held before the first look is left alone.
func (c *Channel) Listen(ctx context.Context, in channels.Inbox) {
	for {
		more, err := c.look(ctx, in)
		if ctx.Err() != nil {
			return
		}
		in.Report(err)
		if !more && !wire.Pause(ctx, c.interval) {
			return
		}
	}
}

// look hands over some new mail, and reports whether there may be more.
func (c *Channel) look(ctx context.Context, in channels.Inbox) (more bool, err error) {
	stored, err := in.Cursor(ctx, c.address)
	if err != nil {
		return false, err
	}
	var at cursor
	if json.Unmarshal([]byte(stored), &at) != nil {
		at.Latest = time.Now().Truncate(time.Second)
		at.Position, err = c.account.End(ctx)
		if err != nil {
			return false, err
		}
		return false, c.save(ctx, in, at)
	}
	arrivals, err := c.account.Arrivals(ctx, at.Position)
	if err != nil {
		return false, err
	}
	for _, arrival := range arrivals {
		if arrival.Position.Validity != at.Position.Validity {
			at.NotBefore = at.Latest
		}
		if arrival.Withheld && c.mayAskAgain(arrival.Position) {
			return false, errWithheld
		}
		if !arrival.Withheld && !arrival.Received.Before(at.NotBefore) {
			if err := c.take(ctx, in, arrival.Message); err != nil {
				return false, err
			}
		}
		at.Position = arrival.Position
		if arrival.Received.After(at.Latest) {
			at.Latest = arrival.Received
		}
		if err := c.save(ctx, in, at); err != nil {
			return false, err
		}
	}
	return len(arrivals) > 0, nil
}

// mayAskAgain counts a look at which a mail was withheld. A busy server soon relents, but a damaged mail
// must not hold up the rest for good.
func (c *Channel) mayAskAgain(at mail.Position) bool {
	if c.withheld != at {
		c.withheld = at
		c.timesWithheld = 0
	}
	c.timesWithheld++
	if c.timesWithheld <= maxWithheld {
		return true
	}
	c.log.Warn("skipped a mail that its server would not hand over", "uid", at.UID)
	return false
}

func (c *Channel) save(ctx context.Context, in channels.Inbox, at cursor) error {
	encoded, err := json.Marshal(at)
	if err != nil {
		return err
	}
	return in.SetCursor(ctx, c.address, string(encoded))
}

// take passes a mail to the inbox, unless it is one that gets no answer.
func (c *Channel) take(ctx context.Context, in channels.Inbox, m mail.Message) error {
	if why := c.screen(m); why != nil {
		return c.ignore(ctx, in, m, why.Error())
	}
	if why := c.objectToReplay(m); why != "" {
		return c.refuse(ctx, in, m, why)
	}
	raw, err := c.account.Whole(ctx, m.Key)
	if errors.Is(err, mail.ErrMoved) {
		return nil
	}
	if err != nil && !errors.Is(err, mail.ErrTooLarge) {
		return err
	}
	message := c.read(m, raw)
	if c.mayBeLoop(m, message) {
		return c.refuse(ctx, in, m, tooMany)
	}
	if err := in.Accept(ctx, message); err != nil {
		return err
	}
	c.remember(m, message)
	return nil
}

// refuse tells a sender why nothing was done. It does so once an hour for each cause: a program that answers
// this too is then left unanswered, which ends the loop.
func (c *Channel) refuse(ctx context.Context, in channels.Inbox, m mail.Message, why objection) error {
	if c.wasTold(m, why) {
		return c.ignore(ctx, in, m, "its sender has been told: "+string(why))
	}
	message := envelope(m)
	message.Refusal = string(why)
	if err := in.Accept(ctx, message); err != nil {
		return err
	}
	c.rememberTold(m, why)
	return nil
}

// ignore logs why, if the mail says that it is from someone who is linked. Of a stranger's it keeps nothing.
func (c *Channel) ignore(ctx context.Context, in channels.Inbox, m mail.Message, why string) error {
	chats, err := in.Chats(ctx)
	if slices.ContainsFunc(chats, func(chat channels.Chat) bool { return chat.Address.Chat == senderOf(m) }) {
		c.log.Warn("ignored a mail", "from", senderOf(m), "cause", why)
	} else {
		c.log.Debug("ignored a stranger's mail", "cause", why)
	}
	return err
}
