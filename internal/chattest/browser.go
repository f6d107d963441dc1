package chattest

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"

	"errand/internal/services/browser"
	"errand/internal/services/fetch"
)

var errNoPage = errors.New("No page is open in the browser.")

// Browser stands in for Chromium where time is simulated. Every address shows the same shop.
type Browser struct {
	mu    sync.Mutex
	links []string // of its tabs
	front int
	sent  []browser.Step
}

func shop(link string) browser.Page {
	return browser.Page{URL: link, Title: "Sock shop", Text: "Blue socks, 4.00", Status: 200, Targets: []browser.Target{
		{Number: 1, Kind: browser.Link, Label: "Sizes"}, {Number: 2, Kind: browser.Field, Label: "Search"},
		{Number: 3, Kind: browser.Button, Label: "Buy blue"}, {Number: 4, Kind: browser.Button, Label: "Buy red"},
	}}
}

// Sent returns the steps that were taken and may have sent something.
func (b *Browser) Sent() []browser.Step {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.sent)
}

// Open adds a tab.
func (b *Browser) Open(_ context.Context, link string) (browser.Page, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.front = len(b.links)
	b.links = append(b.links, link)
	return shop(link), nil
}

// Render shows the shop.
func (b *Browser) Render(_ context.Context, link string) (fetch.Page, error) {
	return fetch.Page{URL: link, Text: shop(link).Text}, nil
}

// Look shows the tab in front.
func (b *Browser) Look(context.Context) (browser.Page, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.links) == 0 {
		return browser.Page{}, errNoPage
	}
	return shop(b.links[b.front]), nil
}

// Shown is Look, since the shop never changes.
func (b *Browser) Shown(ctx context.Context) (browser.Page, error) { return b.Look(ctx) }

// Last is Look too.
func (b *Browser) Last() *browser.Page {
	page, err := b.Look(context.Background())
	if err != nil {
		return nil
	}
	return &page
}

// Screenshot returns the first bytes of a JPEG.
func (b *Browser) Screenshot(ctx context.Context) ([]byte, error) {
	_, err := b.Look(ctx)
	return []byte("\xff\xd8\xff"), err
}

// Tabs gives each its place as its id.
func (b *Browser) Tabs(ctx context.Context) (tabs []browser.Tab, err error) {
	_, err = b.Look(ctx)
	b.mu.Lock()
	defer b.mu.Unlock()
	for i, link := range b.links {
		tabs = append(tabs, browser.Tab{ID: strconv.Itoa(i), Title: shop(link).Title, URL: link, InFront: i == b.front})
	}
	return tabs, err
}

// Switch brings a tab to the front.
func (b *Browser) Switch(ctx context.Context, id string) (browser.Page, error) {
	b.mu.Lock()
	b.front, _ = strconv.Atoi(id)
	b.mu.Unlock()
	return b.Look(ctx)
}

// CloseTab brings the first that is left to the front.
func (b *Browser) CloseTab(_ context.Context, id string) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	at, err := strconv.Atoi(id)
	b.links = slices.Delete(b.links, at, at+1)
	b.front = 0
	return err
}

// Propose takes the shop's link for a plain one.
func (b *Browser) Propose(ctx context.Context, r browser.Request) (browser.Proposal, error) {
	picture, err := b.Screenshot(ctx)
	target := shop("").Targets[r.Number-1]
	step := browser.Step{Request: r, Label: target.Label, Site: "shop.test"}
	if target.Kind == browser.Link && !r.Types {
		step.Link = "https://shop.test/sizes"
	}
	return browser.Proposal{Step: step, Values: []browser.Value{{Label: "Pairs", Text: "2"}}, Screenshot: picture}, err
}

// Take records a step that may send.
func (b *Browser) Take(ctx context.Context, step browser.Step) (browser.Outcome, error) {
	page, err := b.Look(ctx)
	b.mu.Lock()
	defer b.mu.Unlock()
	if step.MaySend() {
		b.sent = append(b.sent, step)
	}
	return browser.Outcome{Page: page, Holds: step.Text}, err
}

// Check finds nothing wrong.
func (b *Browser) Check(context.Context) error { return nil }

// Close closes every tab.
func (b *Browser) Close() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	wasRunning := len(b.links) > 0
	b.links = nil
	return wasRunning
}
