package browser

import (
	"context"
	"errors"
	"iter"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	intercept "github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"errand/internal/services/fetch"
	"errand/internal/services/webapi"
)

const (
	maxLink = 4096
	// A page has settled when its text and its requests have been still for a while. One with next to no text is given longer.
	stillFor      = 500 * time.Millisecond
	bareStillFor  = 1500 * time.Millisecond
	bareText      = 100
	settleLimit   = 8 * time.Second
	settlePolling = 100 * time.Millisecond
)

var errUnreachable = errors.New("I couldn't load that page: check the link. I don't download files.")

// tab is a page of a session's.
type tab struct {
	session  *session
	id       target.ID
	ctx      context.Context
	cancel   context.CancelFunc
	handlers sync.WaitGroup

	usedAt     time.Time
	title, url string
	shown      Page  // what the numbers of its targets refer to
	refusals   int64 // the proxy's count, before the page was asked for

	stoppedForm atomic.Bool // since the hold began

	mu        sync.Mutex
	loading   map[network.RequestID]bool
	approving bool     // a step is under way that has had its yes
	said      []string // by its dialogs, since it was last read
}

// Address returns a link as the browser takes it. One with no scheme gets https.
func Address(link string) (string, error) {
	link = strings.Trim(link, "<> \t\r\n")
	if !strings.Contains(link, "://") {
		link = "https://" + link
	}
	u, err := url.Parse(link)
	if err != nil || !webapi.IsWebURL(u) || u.User != nil || len(link) > maxLink {
		return "", errors.New("The browser opens only http and https links, with no password in them.")
	}
	return u.String(), nil
}

func (s *session) newTab(options ...chromedp.ContextOption) (*tab, error) {
	t := &tab{session: s, usedAt: time.Now(), loading: map[network.RequestID]bool{}}
	t.ctx, t.cancel = chromedp.NewContext(s.root, append(options, chromedp.WithListener(t.track))...)
	defer time.AfterFunc(stepLimit, t.cancel).Stop()
	if err := chromedp.Do(t.ctx); err != nil {
		t.cancel()
		return nil, errStuck
	}
	t.id = chromedp.FromContext(t.ctx).Target.TargetID
	handle(t, chromedp.Events(t.ctx, page.JavascriptDialogOpening), t.answer)
	handle(t, chromedp.Events(t.ctx, intercept.RequestPaused), t.screen)
	return t, nil
}

// handle deals with some events of a tab until that is closed.
func handle[E any](t *tab, events iter.Seq2[E, error], do func(E)) {
	t.handlers.Go(func() {
		for event, err := range events {
			if err == nil {
				do(event)
			}
		}
	})
}

func (t *tab) close() {
	t.cancel()
	t.handlers.Wait()
}

// track keeps count of the requests that may change the page's text.
func (t *tab) track(event any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		switch e.Type {
		case network.ResourceTypeDocument, network.ResourceTypeScript, network.ResourceTypeXHR, network.ResourceTypeFetch:
			t.loading[e.RequestID] = true
		}
	case *network.EventLoadingFinished:
		delete(t.loading, e.RequestID)
	case *network.EventLoadingFailed:
		delete(t.loading, e.RequestID)
	}
}

// answer closes a dialog, which would hold the page up. "Are you sure?" gets its OK only during a step that has had its yes.
func (t *tab) answer(dialog page.EventJavascriptDialogOpening) {
	const maxSaid = 3
	t.mu.Lock()
	accept := dialog.Type == page.DialogTypeBeforeunload || dialog.Type == page.DialogTypeConfirm && t.approving
	if dialog.Message != "" && len(t.said) < maxSaid {
		t.said = append(t.said, dialog.Message)
	}
	t.mu.Unlock()
	_, _ = chromedp.Call(t.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: accept})
}

// visit loads an address, and reads the page.
func (t *tab) visit(caller context.Context, link string) (Page, error) {
	ctx, cancel := within(t.ctx, caller)
	defer cancel()
	t.expectPage()
	begun, err := chromedp.Call(ctx, page.Navigate, page.NavigateParams{URL: link})
	if err != nil {
		return Page{}, errors.New("That page took too long to load.")
	}
	if begun.ErrorText != "" {
		return Page{}, t.whyNotLoaded()
	}
	t.settle(ctx)
	return t.look(caller)
}

// expectPage forgets the requests of the page that is about to be left.
func (t *tab) expectPage() {
	t.refusals = t.session.proxy.refusals.Load()
	t.mu.Lock()
	defer t.mu.Unlock()
	clear(t.loading)
}

func (t *tab) whyNotLoaded() error {
	if t.session.proxy.refusals.Load() > t.refusals {
		return fetch.ErrPrivate
	}
	return errUnreachable
}

// settle waits for the page's scripts, but not for ever.
func (t *tab) settle(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, settleLimit)
	defer cancel()
	ticker := time.NewTicker(settlePolling)
	defer ticker.Stop()
	last := -1
	stillSince := time.Now()
	for {
		size, err := chromedp.Run(ctx, chromedp.Evaluate[int](`document.readyState === "loading" ? -1 : document.documentElement.innerText.length`))
		if err != nil || size < 0 || size != last || t.isLoading() {
			stillSince = time.Now()
		}
		last = size
		needed := stillFor
		if size < bareText {
			needed = bareStillFor
		}
		if time.Since(stillSince) >= needed {
			return
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

func (t *tab) isLoading() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.loading) > 0
}
