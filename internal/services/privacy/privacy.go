// Package privacy makes, reads and closes single-use cards at Privacy.com. Its errors are sentences, and hold no number.
package privacy

import (
	"cmp"
	"context"
	"net/http"
	"net/url"

	"errand/internal/services/webapi"
)

// Client is the owner's account.
type Client struct{ service webapi.Service }

// New returns a client. An empty baseURL is the real service.
func New(key, baseURL string, client *http.Client) *Client {
	return &Client{webapi.Service{
		Name: "Privacy.com", Setting: "PRIVACY_API_KEY", BaseURL: cmp.Or(baseURL, "https://api.privacy.com"),
		Header: http.Header{"Authorization": {"api-key " + key}}, Client: client,
	}}
}

// Card is what may be kept of a card.
type Card struct {
	Token    string `json:"token"`
	LastFour string `json:"last_four"`
}

// Number is what it takes to pay with a card. It must never be stored or logged.
type Number struct {
	PAN   string `json:"pan"` // empty for an account that may not read it
	CVV   string `json:"cvv"`
	Month string `json:"exp_month"`
	Year  string `json:"exp_year"`
}

type newCard struct {
	Type     string `json:"type"`
	Memo     string `json:"memo"`
	Limit    int64  `json:"spend_limit"`
	Duration string `json:"spend_limit_duration"`
	State    string `json:"state"`
}

// Create makes a card that closes after one charge. Its limit is in cents, and must be whole dollars above zero, which is no limit.
func (c *Client) Create(ctx context.Context, memo string, limit int64) (Card, error) {
	card, err := webapi.Post[Card](ctx, c.service, "/v1/cards", newCard{Type: "SINGLE_USE", Memo: memo, Limit: limit, Duration: "FOREVER", State: "OPEN"})
	if err == nil && card.Token == "" {
		err = c.service.Unreadable()
	}
	return card, err
}

// Number reads a card's number.
func (c *Client) Number(ctx context.Context, token string) (Number, error) {
	return webapi.Get[Number](ctx, c.service, path(token), nil)
}

// Close closes a card for good, unless a charge has done that.
func (c *Client) Close(ctx context.Context, token string) error {
	type status struct {
		State string `json:"state"`
	}
	now, err := webapi.Get[status](ctx, c.service, path(token), nil)
	if err != nil || now.State == "CLOSED" {
		return err
	}
	_, err = c.service.Call(ctx, http.MethodPatch, path(token), []byte(`{"state":"CLOSED"}`))
	return err
}

// Check reports whether the key is accepted.
func (c *Client) Check(ctx context.Context) error {
	_, err := webapi.Get[struct{}](ctx, c.service, "/v1/cards", url.Values{"page_size": {"1"}})
	return err
}

func path(token string) string { return "/v1/cards/" + url.PathEscape(token) }
