// Package ntfy is the channel for push notifications through an ntfy server. It only sends.
package ntfy

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"unicode"

	"errand/channels"
	"errand/channels/internal/wire"
)

// textLimit keeps a part under 4096 bytes, past which ntfy makes it a file. A UTF-16 unit takes at most three.
const textLimit = 4095 / 3

var errAccess = errors.New("the ntfy server refused access: set NTFY_TOKEN to a token that may write to the topic")

// Options are a topic's settings.
type Options struct {
	URL    string // the server; empty means https://ntfy.sh
	Topic  string // a secret: whoever knows it can read along
	Token  string
	Client *http.Client
}

// Channel is one topic.
type Channel struct {
	options Options
	host    string
	client  *http.Client
}

// New checks the options, without touching the network.
func New(o Options) (*Channel, error) {
	server, err := wire.ParseURL("NTFY_API_URL", cmp.Or(o.URL, "https://ntfy.sh"))
	if err != nil {
		return nil, err
	}
	if o.Topic == "" || len(o.Topic) > 64 || strings.Trim(strings.ToLower(o.Topic), "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
		return nil, errors.New("NTFY_TOPIC must be 1 to 64 letters, digits, hyphens or underscores: choose a name that is hard to guess")
	}
	if strings.ContainsFunc(o.Token, unicode.IsControl) {
		return nil, errors.New("NTFY_TOKEN holds a line break or the like: copy it again")
	}
	o.URL = server.String()
	client, err := wire.NewClient(o.Client, "", "")
	return &Channel{options: o, host: server.Host, client: client}, err
}

// Info describes the channel.
func (c *Channel) Info() channels.Info {
	return channels.Info{Name: "ntfy", Account: c.host, Format: channels.Format{Markup: channels.Plain, Limit: textLimit}}
}

// Listen has nothing to hear, and waits for ctx to end.
func (c *Channel) Listen(ctx context.Context, in channels.Inbox) {
	in.Report(nil)
	<-ctx.Done()
}

// Send tries once to publish a part to the topic, whatever its address.
func (c *Channel) Send(ctx context.Context, part channels.Part) (channels.Receipt, error) {
	ctx, cancel := context.WithTimeout(ctx, wire.Timeout)
	defer cancel()
	ctx, attempt := wire.Watch(ctx)
	id, err := c.publish(ctx, part.Text)
	switch {
	case err == nil:
		return channels.Receipt{ID: id}, nil
	case attempt.Status == http.StatusUnauthorized || attempt.Status == http.StatusForbidden:
		return channels.Receipt{}, &channels.SendError{Kind: channels.Transient, Err: errAccess}
	}
	return channels.Receipt{}, attempt.Failure("ntfy", err, c.options.Topic, c.options.Token)
}

func (c *Channel) publish(ctx context.Context, text string) (id string, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.options.URL+"/"+c.options.Topic, strings.NewReader(text))
	if err != nil {
		return "", err
	}
	request.Header.Set("Title", "Errand")
	if c.options.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.options.Token)
	}
	response, err := c.client.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	var answer struct{ ID, Error string }
	err = json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&answer)
	if response.StatusCode != http.StatusOK {
		return "", errors.New(cmp.Or(answer.Error, response.Status))
	}
	return answer.ID, err
}
