//go:build integration

package dashboard_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"errand/store"
)

// browser is Chromium on a phone's screen, signed in to a dashboard. Whatever reaches its console fails the test, but for a refused form.
type browser struct {
	dashboard
	ctx context.Context
}

func newBrowser(t *testing.T, dark bool, environ ...string) browser {
	return newBrowserWith(t, chromedp.Flag("force-dark-mode", dark), environ...)
}

func newBrowserWith(t *testing.T, flag chromedp.ExecAllocatorOption, environ ...string) browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	t.Parallel()
	d := newDashboard(t, environ...)
	ctx, cancel := context.WithTimeout(context.Background(), 8*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.NoSandbox, flag,
		// Every name and address but the test server's fails to resolve, so the browser reaches nothing else.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("use-fake-device-for-media-stream", true), chromedp.Flag("use-fake-ui-for-media-stream", true), // a microphone
		chromedp.Flag("disable-component-update", true))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	b := browser{d, ctx}
	b.Must(chromedp.Do(ctx, chromedp.EmulateViewport(360, 740)))

	listening, stop := context.WithCancel(ctx)
	console := chromedp.Console(listening)
	var listener sync.WaitGroup
	t.Cleanup(func() { stop(); listener.Wait() })
	listener.Go(func() {
		for message, err := range console {
			isRefusal := strings.Contains(fmt.Sprint(message), "status of 400")
			if err == nil && !isRefusal {
				t.Errorf("the console says %s", fmt.Sprint(message))
			}
		}
	})
	_, link, _ := strings.Cut(d.Say("dashboard"), "\n")
	b.do(chromedp.Navigate(link), chromedp.Click(chromedp.CSS("button")), chromedp.WaitVisible(chromedp.CSS("footer")))
	b.until(`document.readyState === "complete"`)
	return b
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, 40*time.Second)
	defer cancel()
	b.Must(chromedp.Do(ctx, steps...))
}

// until waits for an expression to be true.
func (b browser) until(expression string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, 30*time.Second)
	defer cancel()
	if _, err := chromedp.Run(ctx, chromedp.Poll[bool](expression)); err != nil {
		b.snap("failed-" + b.t.Name())
		text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](`document.querySelector("main").innerText`))
		b.t.Fatalf("never true: %s (%v)\n%s", expression, err, text)
	}
}

func (b browser) open(path string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.URL + path))
	b.until(`document.readyState === "complete"`)
}

func (b browser) shows(selector, text string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`!document.querySelector("[aria-busy]") && !!document.querySelector(%q)?.textContent.includes(%q)`, selector, text))
}

func (b browser) fill(selector, keys string) {
	b.t.Helper()
	b.do(chromedp.SendKeys(chromedp.CSS(selector), keys))
}

// press activates a control by keyboard, and checks Errand's reply.
func (b browser) press(selector, reply string) {
	b.t.Helper()
	b.fill(selector, kb.Enter)
	b.shows("#outcome", reply)
}

// snap saves a picture, if SCREENSHOTS names a folder.
func (b browser) snap(name string) {
	if dir := os.Getenv("SCREENSHOTS"); dir != "" {
		picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		b.Must(err)
		b.Must(os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o600))
	}
}

// set replaces what a field holds, as typing would.
func (b browser) set(selector, value string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`(document.querySelector(%q).value = %q, true)`, selector, value))
}

func (b browser) holds(selector, value string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`document.querySelector(%q)?.value === %q`, selector, value))
}

// centre scrolls a control into view, and returns where a finger would land on it.
func (b browser) centre(selector string) (x, y float64) {
	b.t.Helper()
	b.until(fmt.Sprintf(`!!document.querySelector(%q)`, selector))
	point, err := chromedp.Run(b.ctx, chromedp.Evaluate[[2]float64](fmt.Sprintf(`((control) => {
		control.scrollIntoView({ block: "center" });
		const box = control.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(document.querySelector(%q))`, selector)))
	b.Must(err)
	return point[0], point[1]
}

func (b browser) tap(selector string) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(b.centre(selector)))
}

// turns counts the owner's.
func (b browser) turns() int {
	b.t.Helper()
	all, err := b.DB.Read(b.t.Context()).History(store.Search{Person: b.Owner(), Limit: 1000})
	b.Must(err)
	return len(all)
}
