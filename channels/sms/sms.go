// Package sms is the channel for text messages, through Twilio.
package sms

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	twilio "github.com/twilio/twilio-go/client"

	"errand/channels"
	"errand/channels/internal/wire"
	"errand/store"
)

const (
	apiURL        = "https://api.twilio.com"
	textLimit     = 1600
	maxAnswerSize = 16 << 20
)

// Options are a Twilio number's settings.
type Options struct {
	AccountSID    string
	AuthToken     string
	Number        string // such as +15551234567
	APIURL        string // replaces Twilio's scheme and host
	PublicURL     string // the base address that webhooks are signed for; empty means the request's own
	DailySegments int    // 0 is no cap
	Client        *http.Client
}

// Channel is one Twilio number.
type Channel struct {
	options Options
	client  *http.Client
	heard   heard
}

var (
	_ channels.Fetcher   = (*Channel)(nil)
	_ channels.Webhooked = (*Channel)(nil)
)

// New checks the options, without touching the network.
func New(o Options) (*Channel, error) {
	const digits, letters = "0123456789", "abcdefghijklmnopqrstuvwxyz"
	madeOf := func(value, alphabet string) bool {
		return value != "" && strings.Trim(strings.ToLower(value), alphabet) == ""
	}
	switch number, international := strings.CutPrefix(o.Number, "+"); {
	case !madeOf(o.AccountSID, digits+letters):
		return nil, errors.New("TWILIO_ACCOUNT_SID must be letters and digits: copy it from the Twilio Console")
	case !madeOf(o.AuthToken, digits+letters):
		return nil, errors.New("TWILIO_AUTH_TOKEN must be letters and digits: copy it from the Twilio Console")
	case !international || !madeOf(number, digits):
		return nil, errors.New("TWILIO_PHONE_NUMBER must be a plus sign and digits: write it like +15551234567")
	}
	if o.PublicURL != "" {
		base, err := wire.ParseURL("PUBLIC_URL", o.PublicURL)
		if err != nil {
			return nil, err
		}
		o.PublicURL = base.String()
	}
	client, err := wire.NewClient(o.Client, "TWILIO_API_URL", o.APIURL)
	if err != nil {
		return nil, err
	}
	return &Channel{options: o, client: client, heard: heard{dropped: make(chan struct{}, 1), at: map[string]time.Time{}}}, nil
}

// Info describes the channel.
func (c *Channel) Info() channels.Info {
	return channels.Info{
		Name: "sms", Account: c.options.Number, DailyCost: c.options.DailySegments,
		Format: channels.Format{Markup: channels.GSM, Limit: textLimit},
	}
}

// record is Twilio's record of a text, sent or received.
type record struct {
	SID       string
	From      string
	Body      string
	Direction string
	Created   string       `json:"date_created"`
	Sent      string       `json:"date_sent"`
	Segments  json.Number  `json:"num_segments"`
	Media     json.Number  `json:"num_media"`
	files     []store.File // a webhook names them, and a list does not
}

// seq is the record's time by Twilio's clock, in Unix seconds, or 0.
func (r record) seq() int64 {
	for _, date := range []string{r.Sent, r.Created} {
		if t, err := time.Parse(time.RFC1123Z, date); err == nil {
			return t.Unix()
		}
	}
	return 0
}

func (r record) message() channels.Message {
	m := channels.Message{From: channels.Address{Chat: r.From}, ID: r.SID, Seq: r.seq(), Sender: r.From, Text: r.Body, Files: r.files}
	if m.Seq != 0 {
		m.Sent = time.Unix(m.Seq, 0)
	}
	if media, _ := r.Media.Int64(); media > 0 && r.files == nil && strings.TrimSpace(r.Body) == "" {
		m.Unreadable = "picture or file"
	}
	return m
}

func (c *Channel) messagesPath() string {
	return "/2010-04-01/Accounts/" + c.options.AccountSID + "/Messages.json"
}

// request makes one call. Its error is a *channels.SendError that holds no secret.
func request[T any](ctx context.Context, c *Channel, method, path string, form url.Values) (T, error) {
	answer, _, err := exchange[T](ctx, c, method, path, form)
	return answer, err
}

// exchange is request, and also gives the HTTP status, which is 0 if there was no answer.
func exchange[T any](ctx context.Context, c *Channel, method, path string, form url.Values) (answer T, status int, err error) {
	ctx, cancel := context.WithTimeout(ctx, wire.Timeout)
	defer cancel()
	ctx, attempt := wire.Watch(ctx)
	api := twilio.Client{Credentials: twilio.NewCredentials(c.options.AccountSID, c.options.AuthToken), HTTPClient: wire.Bind(ctx, c.client)}
	response, err := api.SendRequest(method, apiURL+path, form, map[string]any{"Content-Type": "application/x-www-form-urlencoded"})
	if err == nil {
		defer response.Body.Close()
		err = json.NewDecoder(io.LimitReader(response.Body, maxAnswerSize)).Decode(&answer)
		if err == nil && attempt.Status < 300 {
			return answer, attempt.Status, nil
		}
		err = errors.Join(errors.New(response.Status), err)
	}
	var refusal *twilio.TwilioRestError
	code := 0
	if errors.As(err, &refusal) {
		code = refusal.Code
		err = fmt.Errorf("error %d: %s", refusal.Code, refusal.Message)
	}
	if failure := explain(code, attempt.Status, c.options.Number); failure != nil {
		return answer, attempt.Status, failure
	}
	return answer, attempt.Status, attempt.Failure("Twilio", err, c.options.AuthToken)
}
