package email

import (
	"maps"
	"slices"
	"strings"
	"time"

	"errand/channels"
	"errand/internal/services/mail"
)

const (
	maxPerHour = 30
	// threadFor is how long after a mail whatever Errand sends counts as the answer to it.
	threadFor = 5 * time.Minute
)

// sender is what an address has lately written.
type sender struct {
	arrivals   []time.Time             // of the mails that a program may have written
	heard      time.Time               // when the last mail was read
	told       map[objection]time.Time // when the mail came that each was last the answer to
	subject    string
	references []string
}

// mayBeAutomatic leaves out what a person sends in bulk: forwards and files, unless they bring Errand's own mail back.
func (c *Channel) mayBeAutomatic(m mail.Message, message channels.Message) bool {
	isBulk := message.Forwarded || len(message.Files) > 0
	isErrands := func(id string) bool { return strings.HasPrefix(id, mail.AutomaticPrefix) }
	namesErrand := strings.Contains(strings.ToLower(message.Text+message.Quote), c.address)
	return !isBulk || namesErrand || slices.ContainsFunc(m.References, isErrands)
}

// mayBeLoop catches an answering program that does not declare itself. It holds for the whole hour that the sender is told of.
func (c *Channel) mayBeLoop(m mail.Message, message channels.Message) bool {
	if !c.mayBeAutomatic(m, message) {
		return false
	}
	return c.wasTold(m, tooMany) || c.arrivalsBefore(m) >= maxPerHour
}

// arrivalsBefore counts a sender's mails in the hour before this one.
func (c *Channel) arrivalsBefore(m mail.Message) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.senders[senderOf(m)]
	if s == nil {
		return 0
	}
	s.arrivals = slices.DeleteFunc(s.arrivals, func(at time.Time) bool { return m.Received.Sub(at) > time.Hour })
	return len(s.arrivals)
}

// wasTold reports whether a mail came within an hour of one that was answered with this objection.
func (c *Channel) wasTold(m mail.Message, why objection) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.senders[senderOf(m)]
	return s != nil && m.Received.Sub(s.told[why]) <= time.Hour
}

func (c *Channel) rememberTold(m mail.Message, why objection) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.hear(m).told[why] = m.Received
}

func (c *Channel) remember(m mail.Message, message channels.Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.hear(m)
	if c.mayBeAutomatic(m, message) {
		s.arrivals = append(s.arrivals, m.Received)
	}
}

// hear makes a mail the one that is being answered, and returns its sender. The caller holds the lock.
func (c *Channel) hear(m mail.Message) *sender {
	maps.DeleteFunc(c.senders, func(_ string, s *sender) bool { return time.Since(s.heard) > time.Hour })
	s := c.senders[senderOf(m)]
	if s == nil {
		s = &sender{told: map[objection]time.Time{}}
		c.senders[senderOf(m)] = s
	}
	s.heard = time.Now()
	s.subject = m.Subject
	s.references = append(slices.Clone(m.References), m.ID)
	return s
}

// thread returns the subject and the ids of what an address has just written, if it has.
func (c *Channel) thread(address string) (subject string, references []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if s := c.senders[address]; s != nil && time.Since(s.heard) < threadFor {
		return s.subject, s.references
	}
	return "", nil
}
