// Package email is the channel for mail to a mailbox of Errand's own. It reads over IMAP and answers over SMTP.
package email

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"

	"errand/channels"
	"errand/internal/services/mail"
)

const (
	usualInterval = 30 * time.Second
	textLimit     = 100_000
)

// Options are a mailbox's settings.
type Options struct {
	Mailbox mail.Options
	// AuthServID is the name with which the mailbox's server starts its Authentication-Results.
	AuthServID string
	Interval   time.Duration // between looks at the inbox; 0 is 30 seconds
	Log        *slog.Logger
}

// Channel is one mailbox.
type Channel struct {
	account    *mail.Account
	address    string
	authServID string
	interval   time.Duration
	log        *slog.Logger

	withheld      mail.Position // of the last mail that the server would not hand over; only Listen uses it
	timesWithheld int

	mu      sync.Mutex
	senders map[string]*sender // by address; only those who wrote in the last hour
}

// New checks the options, without touching the network.
func New(o Options) (*Channel, error) {
	if o.AuthServID == "" {
		return nil, errors.New("EMAIL_AUTHSERV_ID is missing: without it no sender can be trusted")
	}
	o.Mailbox.Names = mail.Names{
		Address: "EMAIL_BOT_ADDRESS", Password: "EMAIL_BOT_PASSWORD", IMAPHost: "EMAIL_BOT_IMAP_HOST", SMTPHost: "EMAIL_BOT_SMTP_HOST",
	}
	account, err := mail.New(o.Mailbox)
	if err != nil {
		return nil, err
	}
	return &Channel{
		account: account, address: strings.ToLower(o.Mailbox.Address), authServID: strings.ToLower(o.AuthServID),
		interval: cmp.Or(o.Interval, usualInterval), log: cmp.Or(o.Log, slog.New(slog.DiscardHandler)), senders: map[string]*sender{},
	}, nil
}

// Info describes the channel.
func (c *Channel) Info() channels.Info {
	return channels.Info{Name: "email", Account: c.address, Format: channels.Format{Markup: channels.Plain, Limit: textLimit}}
}

// Check signs in to both servers.
func (c *Channel) Check(ctx context.Context) error { return c.account.Check(ctx) }
