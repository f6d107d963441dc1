// Package browser drives Chromium in a profile of its own. It starts on demand, closes when idle, and reaches the
// network only through a dialer that it is given. Its errors are plain sentences, fit to show.
package browser

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"errand/internal/services/fetch"
)

const (
	idleLife = 10 * time.Minute
	// askedLife keeps a page open for as long as a question about it is.
	askedLife = 31 * time.Minute
	// stepLimit bounds anything that is asked of a page.
	stepLimit = 45 * time.Second
)

var (
	errNoPage = errors.New(`No page is open in the browser. Say "browse" and a link.`)
	errBusy   = errors.New("The browser is busy with something else. Try again in a moment.")
	errStuck  = errors.New(`The page doesn't respond. Say "close the browser", and open it again.`)
)

// Options set a browser up.
type Options struct {
	Path    string // of the program
	Profile string // a folder
	Dial    fetch.DialFunc
	Environ []string // all that the program is given
}

// Browser is safe for concurrent use. It does one thing at a time.
type Browser struct {
	options Options
	last    atomic.Pointer[Page] // the page in front, as of the last thing done
	turn    chan struct{}        // holds a token while something is being done, and guards the rest

	session   *session // nil unless Chromium is running
	idleTimer *time.Timer
	idleAt    time.Time
}

// New starts nothing.
func New(o Options) *Browser { return &Browser{options: o, turn: make(chan struct{}, 1)} }

// acquire waits for the browser's turn.
func (b *Browser) acquire(ctx context.Context) (release func(), err error) {
	select {
	case b.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, errBusy
	}
	if b.session != nil && b.session.hasCrashed() {
		b.stop()
	}
	return func() {
		b.keepFor(idleLife)
		b.last.Store(b.frontPage())
		<-b.turn
	}, nil
}

func (b *Browser) frontPage() *Page {
	if b.session == nil || b.session.front() == nil {
		return nil
	}
	return new(b.session.front().shown)
}

// Last returns the page that was last shown, or nil if none is open. Unlike Shown, it never waits for the browser.
func (b *Browser) Last() *Page { return b.last.Load() }

// running returns the session, which it starts if need be.
func (b *Browser) running() (s *session, err error) {
	if b.session == nil {
		b.session, err = startSession(b.options)
	}
	return b.session, err
}

// keepFor puts off the closing of a running browser.
func (b *Browser) keepFor(life time.Duration) {
	if b.session == nil || time.Until(b.idleAt) > life {
		return
	}
	b.idleAt = time.Now().Add(life)
	if b.idleTimer != nil {
		b.idleTimer.Stop()
	}
	b.idleTimer = time.AfterFunc(life, b.closeIfIdle)
}

func (b *Browser) closeIfIdle() {
	b.turn <- struct{}{}
	defer func() { <-b.turn }()
	if !time.Now().Before(b.idleAt) {
		b.stop()
	}
}

// Close ends Chromium, and reports whether that was running. The next use starts it again.
func (b *Browser) Close() (wasRunning bool) {
	b.turn <- struct{}{}
	defer func() { <-b.turn }()
	wasRunning = b.session != nil
	b.stop()
	return wasRunning
}

func (b *Browser) stop() {
	if b.session == nil {
		return
	}
	if b.idleTimer != nil {
		b.idleTimer.Stop()
	}
	b.session.end()
	b.session = nil
	b.last.Store(nil)
	b.idleAt = time.Time{}
}

// Check starts Chromium in a profile that is thrown away, so that it works beside a running Errand.
func (b *Browser) Check(context.Context) error {
	return inThrowawayProfile(b.options, func(o Options) error {
		s, err := startSession(o)
		if err == nil {
			s.end()
		}
		return err
	})
}

// Open loads an address in a new tab.
func (b *Browser) Open(ctx context.Context, link string) (Page, error) {
	link, err := Address(link)
	if err != nil {
		return Page{}, err
	}
	release, err := b.acquire(ctx)
	if err != nil {
		return Page{}, err
	}
	defer release()
	s, err := b.running()
	if err != nil {
		return Page{}, err
	}
	t, err := s.newTab()
	if err != nil {
		return Page{}, err
	}
	page, err := t.visit(ctx, link)
	if err != nil {
		t.close()
		return Page{}, err
	}
	s.add(t)
	return page, nil
}

// Render reads a page once its scripts have run. It does so signed out of everything, and leaves the tabs alone.
func (b *Browser) Render(ctx context.Context, link string) (fetch.Page, error) {
	link, err := Address(link)
	if err != nil {
		return fetch.Page{}, err
	}
	var page Page
	err = inThrowawayProfile(b.options, func(o Options) error {
		s, err := startSession(o)
		if err != nil {
			return err
		}
		defer s.end()
		t, err := s.newTab()
		if err != nil {
			return err
		}
		defer t.close()
		page, err = t.visit(ctx, link)
		return err
	})
	if err == nil && (page.Status >= 400 || page.Text == "") { // a watcher would take that for a change
		return fetch.Page{}, errors.New("That page shows an error, or no text.")
	}
	return fetch.Page{URL: page.URL, Title: page.Title, Text: page.Text}, err
}

// inFront does something with the tab in front.
func inFront[T any](ctx context.Context, b *Browser, do func(*tab) (T, error)) (result T, err error) {
	release, err := b.acquire(ctx)
	if err != nil {
		return result, err
	}
	defer release()
	if b.session == nil {
		return result, errNoPage
	}
	b.session.adoptPopups(ctx, time.Time{}) // behind the others
	t := b.session.front()
	if t == nil {
		return result, errNoPage
	}
	return do(t)
}

// Look reads the page in front as it is now, and numbers its targets afresh.
func (b *Browser) Look(ctx context.Context) (Page, error) {
	return inFront(ctx, b, func(t *tab) (Page, error) { return t.look(ctx) })
}

// Shown returns the page in front as it was last read.
func (b *Browser) Shown(ctx context.Context) (Page, error) {
	return inFront(ctx, b, func(t *tab) (Page, error) { return t.shown, nil })
}

// Screenshot returns a JPEG of the part of the page that is in view.
func (b *Browser) Screenshot(ctx context.Context) ([]byte, error) {
	return inFront(ctx, b, func(t *tab) ([]byte, error) { return t.screenshot(ctx) })
}

// Tabs lists those that are open, oldest first.
func (b *Browser) Tabs(ctx context.Context) ([]Tab, error) {
	return inFront(ctx, b, func(*tab) ([]Tab, error) { return b.session.list(), nil })
}

// Switch brings a tab to the front.
func (b *Browser) Switch(ctx context.Context, id string) (Page, error) {
	return inFront(ctx, b, func(*tab) (Page, error) {
		t, err := b.session.tab(id)
		if err != nil {
			return Page{}, err
		}
		t.usedAt = time.Now()
		return t.look(ctx)
	})
}

// CloseTab closes one.
func (b *Browser) CloseTab(ctx context.Context, id string) error {
	_, err := inFront(ctx, b, func(*tab) (*tab, error) {
		t, err := b.session.tab(id)
		if err == nil {
			b.session.remove(t)
		}
		return t, err
	})
	return err
}
