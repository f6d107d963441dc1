package email

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"errand/channels"
	"errand/internal/services/mail"
	"errand/internal/words"
	"errand/kb/eml"
)

// The openings of subjects, in the commoner languages.
const (
	forwardPrefix = `(?i)^\s*(fwd?|wg|tr|rv|enc|ilt|İlt|vs|vb|doorst|i|转发)\s*[:：]`
	replyPrefix   = `(?i)^\s*(re|aw|sv|antw|ynt|res|r|回复)\s*[:：]`
)

func matches(pattern, text string) bool { return regexp.MustCompile(pattern).MatchString(text) }

// envelope makes a message that has none of a mail's content.
func envelope(m mail.Message) channels.Message {
	from := senderOf(m)
	message := channels.Message{From: channels.Address{Chat: from}, ID: m.ID, Sender: from, SenderName: m.From[0].Name, Sent: m.Received}
	if m.ID == "" {
		message.ID = fmt.Sprintf("%x", sha256.Sum256([]byte(m.Header.Get("Date")+m.Subject+m.Body)))
	}
	return message
}

// read makes a message of a mail. raw is all of it, or nil if it is too large.
func (c *Channel) read(m mail.Message, raw []byte) channels.Message {
	message := envelope(m)
	var err error
	message.Files, err = filesOf(m, raw)
	if raw == nil || err != nil {
		message.Unreadable = "mail, which is damaged or over 40 MB"
		return message
	}
	isForward := matches(forwardPrefix, m.Subject)
	if len(m.References) > 0 && !isForward {
		message.ReplyTo = m.References[len(m.References)-1]
	}
	answersErrand := strings.HasPrefix(message.ReplyTo, mail.AutomaticPrefix) && strings.EqualFold(domainOf(message.ReplyTo), domainOf(c.address))

	text, enclosed := eml.Layers(raw)
	own, quoted := split(text)
	if answersErrand && own == "" {
		own = belowQuote(quoted)
	}
	quoted = strings.TrimSpace(quoted + "\n\n" + enclosed)
	switch {
	case answersErrand: // the quote is Errand's own, and may hold a question's code
		message.Text = own
	case isForward && quoted == "": // where the sender's words end cannot be told
		message.Text = words.Truncate(own, channels.MaxText)
		message.Forwarded = true
	case own == "" && !isForward && !matches(replyPrefix, m.Subject) && quoted == "":
		message.Text = m.Subject
	case own == "" && quoted != "":
		message.Text = words.Truncate(quoted, channels.MaxText)
		message.Forwarded = true
	default:
		message.Text = own
		message.Quote = quoted
	}
	if slices.ContainsFunc(slices.Concat(m.To, m.Cc), func(a eml.Address) bool { return !c.isOwn(a) }) {
		message.Forwarded = true // it was written to others too, so it need not be a request
	}
	return message
}
