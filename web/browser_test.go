//go:build integration

package web

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os/exec"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func chromium(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.NoSandbox,
		// Every name and address but the test server's fails to resolve, so the browser reaches nothing else.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("disable-component-update", true))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

func TestIntegrationActivityInABrowser(t *testing.T) {
	s := newSite(t)
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	ctx := chromium(t)
	do := func(what string, steps ...chromedp.Action[chromedp.Void]) {
		t.Helper()
		if err := chromedp.Do(ctx, steps...); err != nil {
			t.Fatalf("%s: %v", what, err)
		}
	}
	holds := func(expression string) {
		t.Helper()
		if !must(chromedp.Run(ctx, chromedp.Evaluate[bool](expression)))(t) {
			t.Errorf("not true: %s", expression)
		}
	}
	do("start", chromedp.EmulateViewport(360, 740))

	listening, stop := context.WithCancel(ctx)
	console := chromedp.Console(listening)
	var listener sync.WaitGroup
	defer listener.Wait()
	defer stop()
	listener.Go(func() {
		for message, err := range console {
			if err == nil {
				t.Errorf("the console says %s", fmt.Sprint(message))
			}
		}
	})

	link := must(SignInLink(t.Context(), s.db, s.owner.ID, server.URL))(t)
	do("sign in", chromedp.Navigate(link), chromedp.Click(chromedp.CSS("button")), chromedp.WaitVisible(chromedp.CSS("#empty")),
		chromedp.WaitReady(chromedp.CSS("footer")))
	must(chromedp.Run(ctx, chromedp.Poll[bool](`document.readyState === "complete" && (window.neverReloaded = true)`)))(t)
	idle := chromedp.WaitNotPresent(chromedp.CSS("[aria-busy]"))
	do("press an example", chromedp.Click(chromedp.CSS(".chips button")), chromedp.WaitVisible(chromedp.CSS("#turn-1 .good")), idle)
	do("type a message", chromedp.SendKeys(chromedp.CSS("textarea"), "carve <b>oak</b>"+kb.Enter),
		chromedp.WaitVisible(chromedp.CSS("#question-1")), idle)
	do("approve", chromedp.Click(chromedp.CSS("#turn-2 summary")), chromedp.Click(chromedp.CSS("#question-1 .primary")),
		chromedp.WaitNotPresent(chromedp.CSS("#question-1")), chromedp.WaitVisible(chromedp.CSS("#turn-2 .undo")))
	if got := s.jots(); !slices.Equal(got, []string{"<b>oak</b>"}) {
		t.Errorf("jots: %q", got)
	}
	do("undo", chromedp.Click(chromedp.CSS("#turn-2 .undo button")), chromedp.WaitNotPresent(chromedp.CSS("#turn-2 .undo")),
		chromedp.SendKeys(chromedp.CSS("textarea"), "a draft"))
	if got := s.jots(); got != nil {
		t.Errorf("jots after the undo: %q", got)
	}

	s.remind(s.owner, "Take the pills", time.Now())
	do("see a reminder arrive", chromedp.WaitVisible(chromedp.CSS(".unprompted")))
	holds(`window.neverReloaded === true`)
	holds(`document.querySelector("#turn-2 details").open`)
	holds(`document.querySelector("textarea").value.trim() === "a draft"`) // the driver types Enter's line break even when it is prevented
	holds(`document.getElementById("announcer").textContent === "Take the pills"`)
	holds(`document.documentElement.scrollWidth <= innerWidth`)
}
