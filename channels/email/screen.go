package email

import (
	"errors"
	"slices"
	"strings"
	"time"

	"errand/internal/services/mail"
	"errand/kb/eml"
)

// maxTransit is how long before its arrival a mail may have been written. An older one may be a copy, sent again by someone else.
const maxTransit = 5 * 24 * time.Hour

func senderOf(m mail.Message) string {
	if len(m.From) != 1 || !mail.IsAddress(m.From[0].Email) {
		return ""
	}
	return strings.ToLower(m.From[0].Email)
}

func domainOf(address string) string { return address[strings.LastIndex(address, "@")+1:] }

// screen says why a mail is neither read nor answered, or returns nil.
func (c *Channel) screen(m mail.Message) error {
	from := senderOf(m)
	// A signature covers the last of each, and a reader takes the first.
	isRepeated := func(name string) bool { return len(m.Header.Values(name)) > 1 }
	signed := []string{"From", "To", "Subject", "Date", "Message-Id", "Content-Type", "Content-Transfer-Encoding"}
	switch {
	case from == "" || !m.Header.Has("From") || slices.ContainsFunc(signed, isRepeated):
		return errors.New("it has no single sender, or a header comes twice")
	case from == c.address || isAutomatic(m):
		return errors.New("it is an automatic reply, a bounce or from a list")
	}
	return authenticate(m.Header.Get("Authentication-Results"), c.authServID, domainOf(from))
}

// objection is why a trusted sender's mail is not acted on, in words for them.
type objection string

const (
	notInTo objection = "I did nothing with that mail, as I act only on mail that has my address in To. I say this at most once an hour."
	tooOld  objection = "I did nothing with that mail, as I act on none that is dated over 5 days before it came. " +
		"Check your clock, and send it again. I say this at most once an hour."
	tooMany objection = "That makes over 30 mails from you within an hour, so a program may be answering mine. " +
		"I did nothing with it, and will skip your mail for an hour from when it came, apart from new files and forwards. " +
		"Send it again after that, or use another channel."
)

// objectToReplay objects to a mail that its sender may have written to anybody, and someone else sent on with its signature.
func (c *Channel) objectToReplay(m mail.Message) objection {
	switch {
	case !slices.ContainsFunc(m.To, c.isOwn):
		return notInTo
	case !m.Date.IsZero() && m.Received.Sub(m.Date) > maxTransit:
		return tooOld
	}
	return ""
}

func (c *Channel) isOwn(a eml.Address) bool { return strings.EqualFold(a.Email, c.address) }

func isAutomatic(m mail.Message) bool {
	name, _, _ := strings.Cut(senderOf(m), "@")
	isDaemon := slices.Contains([]string{"mailer-daemon", "postmaster", "noreply", "no-reply", "donotreply", "do-not-reply"}, name)
	isBounce := strings.TrimSpace(m.Header.Get("Return-Path")) == "<>"
	isJunk := strings.EqualFold(m.Header.Get("Precedence"), "junk")
	isFromServer := isDaemon || isBounce
	isMassMail := m.Bulk || isJunk
	return m.Robotic || isFromServer || isMassMail
}
