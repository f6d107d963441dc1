// Package github reads an account's notifications and open pull requests. Its errors are plain sentences, fit to show.
package github

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"errand/internal/services/webapi"
)

// Client is one account, by a classic personal access token: GitHub gives notifications to no other kind.
type Client struct{ service webapi.Service }

// New returns nil without a token. An empty address is that of github.com.
func New(token, apiURL string, client *http.Client) *Client {
	if token == "" {
		return nil
	}
	return &Client{webapi.Service{
		Name: "GitHub", Setting: "that GITHUB_TOKEN is a classic token with the notifications scope",
		BaseURL: cmp.Or(apiURL, "https://api.github.com"), Client: client,
		Header: http.Header{"Authorization": {"Bearer " + token}, "Accept": {"application/vnd.github+json"}},
	}}
}

// Item is a notification or a pull request. Its text is outside text.
type Item struct {
	Title, Repository, Link string
	Reason                  string // why it concerns the account, such as "review requested"
}

type thread struct {
	Reason  string
	Subject struct {
		Title string
		URL   string // in the API, and null for some kinds
	}
	Repository struct {
		FullName string `json:"full_name"`
		Page     string `json:"html_url"`
	}
}

// page is that of an issue or a pull request, and for anything else the repository's.
func (t thread) page() string {
	for inAPI, onSite := range map[string]string{"/issues/": "/issues/", "/pulls/": "/pull/"} {
		if _, number, found := strings.Cut(t.Subject.URL, t.Repository.FullName+inAPI); found {
			return t.Repository.Page + onSite + number
		}
	}
	return t.Repository.Page
}

// Notifications returns the newest that are unread.
func (c *Client) Notifications(ctx context.Context, limit int) (items []Item, err error) {
	threads, err := webapi.Get[[]thread](ctx, c.service, "/notifications", url.Values{"per_page": {strconv.Itoa(limit)}})
	for _, t := range threads {
		items = append(items, Item{t.Subject.Title, t.Repository.FullName, t.page(), strings.ReplaceAll(t.Reason, "_", " ")})
	}
	return items, err
}

type searchResult struct {
	Items []struct {
		Title      string
		Number     int
		Page       string `json:"html_url"`
		Repository string `json:"repository_url"`
	}
}

// PullRequests returns the open ones that wait for the account's review, and then its own: up to limit of each.
func (c *Client) PullRequests(ctx context.Context, limit int) (items []Item, err error) {
	for _, kind := range []struct{ qualifier, reason string }{{"review-requested:@me", "review requested"}, {"author:@me", "yours"}} {
		query := url.Values{"q": {"is:pr is:open archived:false " + kind.qualifier}, "sort": {"updated"}, "per_page": {strconv.Itoa(limit)}}
		found, err := webapi.Get[searchResult](ctx, c.service, "/search/issues", query)
		if err != nil {
			return items, err
		}
		for _, pull := range found.Items {
			_, repository, _ := strings.Cut(pull.Repository, "/repos/")
			items = append(items, Item{pull.Title, fmt.Sprintf("%s#%d", repository, pull.Number), pull.Page, kind.reason})
		}
	}
	return items, nil
}

// Check reads one notification.
func (c *Client) Check(ctx context.Context) error {
	_, err := c.Notifications(ctx, 1)
	return err
}
