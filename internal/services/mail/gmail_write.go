package mail

import (
	"context"
	"encoding/base64"
	"net/http"
	"net/url"
)

type gmailLabels struct {
	IDs    []string `json:"ids"`
	Add    []string `json:"addLabelIds,omitempty"`
	Remove []string `json:"removeLabelIds,omitempty"`
}

type gmailLetter struct {
	Raw      string `json:"raw"`
	ThreadID string `json:"threadId,omitempty"`
}

type gmailDraft struct {
	Message gmailLetter `json:"message"`
}

// Archive takes the inbox label off, for up to 1,000 messages.
func (g *Gmail) Archive(ctx context.Context, keys []string) ([]string, error) {
	_, err := post(ctx, g, "messages/batchModify", gmailLabels{IDs: keys, Remove: []string{inbox}})
	return keys, err
}

// Restore puts it on again.
func (g *Gmail) Restore(ctx context.Context, tickets []string) (int, error) {
	_, err := post(ctx, g, "messages/batchModify", gmailLabels{IDs: tickets, Add: []string{inbox}})
	return len(tickets), err
}

func (g *Gmail) compose(ctx context.Context, l Letter) (gmailLetter, error) {
	profile, _, err := get[gmailProfile](ctx, g, "profile")
	if err != nil {
		return gmailLetter{}, err
	}
	raw, _, err := l.compose(profile.EmailAddress)
	return gmailLetter{base64.URLEncoding.EncodeToString(raw), l.Thread}, err
}

// Draft creates a draft.
func (g *Gmail) Draft(ctx context.Context, l Letter) (string, error) {
	letter, err := g.compose(ctx, l)
	if err != nil {
		return "", err
	}
	draft, err := post(ctx, g, "drafts", gmailDraft{letter})
	return draft.ID, err
}

// Discard deletes it.
func (g *Gmail) Discard(ctx context.Context, ticket string) error {
	_, status, err := call[gmailMessage](ctx, g, http.MethodDelete, "drafts/"+url.PathEscape(ticket), nil)
	if status == http.StatusNotFound {
		return Failure("That draft has been sent or removed already.")
	}
	return err
}

// Send sends a letter, which Gmail files itself.
func (g *Gmail) Send(ctx context.Context, l Letter) error {
	letter, err := g.compose(ctx, l)
	if err == nil {
		_, err = post(ctx, g, "messages/send", letter)
	}
	return err
}
