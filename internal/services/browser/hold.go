package browser

import (
	"context"
	"net/http"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// hold stops the page from sending, since many a form submits itself once it is filled in, at once or later.
func (t *tab) hold(ctx context.Context) error {
	t.stoppedForm.Store(false)
	// What a service worker takes over is not paused.
	if _, err := chromedp.Call(ctx, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true}); err != nil {
		return errStuck
	}
	if _, err := chromedp.Call(ctx, fetch.Enable, fetch.EnableParams{}); err != nil {
		return errStuck
	}
	return nil
}

// letSend ends a hold, if there is one.
func (t *tab) letSend(ctx context.Context) error {
	if _, err := chromedp.Call(ctx, fetch.Disable, struct{}{}); err != nil {
		return errStuck
	}
	if _, err := chromedp.Call(ctx, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{}); err != nil {
		return errStuck
	}
	return nil
}

// screen lets a held page look things up, but neither post nor go elsewhere.
func (t *tab) screen(paused fetch.EventRequestPaused) {
	isPage := paused.ResourceType == network.ResourceTypeDocument
	if paused.Request.Method == http.MethodGet && !isPage {
		_, _ = chromedp.Call(t.ctx, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: paused.RequestID})
		return
	}
	if isPage && string(paused.FrameID) == string(t.id) { // a tab's top frame has its id
		t.stoppedForm.Store(true)
	}
	_, _ = chromedp.Call(t.ctx, fetch.FailRequest, fetch.FailRequestParams{RequestID: paused.RequestID, ErrorReason: network.ErrorReasonAborted})
}
