package browser

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// maxTabs is how many stay open. Past it, the one that was used longest ago is closed.
const maxTabs = 8

// session is one run of Chromium.
type session struct {
	*launch
	root    context.Context // of a blank tab, which keeps the browser open
	release context.CancelFunc
	key     string // makes the seals of its steps worthless to any other, and to anyone who reads one
	tabs    []*tab
}

// Tab is an open page.
type Tab struct {
	ID      string `json:"-"`
	Title   string `json:"title"`
	URL     string `json:"url"`
	InFront bool   `json:"in_front"`
}

func startSession(o Options) (*session, error) {
	l, err := prepareLaunch(o)
	if err != nil {
		return nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(l.program), chromedp.NoInheritEnv, chromedp.Env(o.Environ...),
		chromedp.WindowSize(1024, 900), chromedp.Flag("disable-popup-blocking", false), chromedp.Flag("disable-prompt-on-repost", false))
	for _, f := range l.flags() {
		options = append(options, chromedp.Flag(f.name, f.setting()))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	quiet := func(string, ...any) {} // its own log would quote pages
	root, closeRoot := chromedp.NewContext(allocator, chromedp.WithLogf(quiet), chromedp.WithErrorf(quiet))
	s := &session{launch: l, root: root, release: release, key: rand.Text()}

	defer time.AfterFunc(stepLimit, closeRoot).Stop()
	err = chromedp.Do(root)
	if err == nil {
		_, err = chromedp.CallBrowser(root, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorDeny})
	}
	if err != nil {
		s.end()
		return nil, fmt.Errorf("The browser didn't start: check that BROWSER_PATH is Chromium or Chrome (%.200s).", err.Error())
	}
	return s, nil
}

func (s *session) hasCrashed() bool { return s.root.Err() != nil }

// end closes Chromium politely, so that it saves its cookies.
func (s *session) end() {
	for _, t := range s.tabs {
		t.close()
	}
	closing, cancel := context.WithTimeout(s.root, 10*time.Second)
	defer cancel()
	_ = chromedp.Cancel(closing) // release kills one that will not go
	s.release()
	s.finish()
}

func (s *session) add(t *tab) {
	s.tabs = append(s.tabs, t)
	if len(s.tabs) > maxTabs {
		s.remove(slices.MinFunc(s.tabs, byUse))
	}
}

func (s *session) remove(t *tab) {
	t.close()
	s.tabs = slices.DeleteFunc(s.tabs, func(other *tab) bool { return other == t })
}

func byUse(a, b *tab) int { return a.usedAt.Compare(b.usedAt) }

// front returns the tab that was used last, or nil.
func (s *session) front() *tab {
	if len(s.tabs) == 0 {
		return nil
	}
	return slices.MaxFunc(s.tabs, byUse)
}

func (s *session) tab(id string) (*tab, error) {
	at := slices.IndexFunc(s.tabs, func(t *tab) bool { return string(t.id) == id })
	if at < 0 {
		return nil, errors.New("That tab is closed.")
	}
	return s.tabs[at], nil
}

func (s *session) list() (tabs []Tab) {
	front := s.front()
	for _, t := range s.tabs {
		tabs = append(tabs, Tab{ID: string(t.id), Title: withoutSecrets(t.title), URL: withoutSecrets(t.url), InFront: t == front})
	}
	return tabs
}

// adoptPopups takes in the tabs that pages have opened, as if they were used at some time, and drops those that have closed themselves.
func (s *session) adoptPopups(ctx context.Context, usedAt time.Time) {
	asking, cancel := within(s.root, ctx)
	defer cancel()
	open, err := chromedp.Targets(asking)
	if err != nil {
		return
	}
	for _, t := range slices.Clone(s.tabs) {
		at := slices.IndexFunc(open, func(info *target.Info) bool { return info.TargetID == t.id })
		if at < 0 {
			s.remove(t)
			continue
		}
		t.title = open[at].Title
		t.url = open[at].URL
	}
	for _, info := range open {
		_, unknown := s.tab(string(info.TargetID))
		if unknown == nil || info.Type != "page" || info.OpenerID == "" {
			continue
		}
		t, err := s.newTab(chromedp.WithTargetID(info.TargetID))
		if err != nil {
			continue
		}
		t.usedAt = usedAt
		t.title = info.Title
		t.url = info.URL
		s.add(t)
	}
}

// within returns a context of chromedp's that also ends with a caller's, or after stepLimit.
func within(driver, caller context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(driver, stepLimit)
	stop := context.AfterFunc(caller, cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}
