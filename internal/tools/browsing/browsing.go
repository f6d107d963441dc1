// Package browsing is the tools that work a browser. They are the owner's alone, since its profile may be signed in
// anywhere. All that they show of a page is outside text.
package browsing

import (
	"context"
	"errors"

	"errand/internal/services/browser"
	"errand/internal/services/fetch"
	"errand/registry"
)

// Browser is what browser.Browser does.
type Browser interface {
	Open(ctx context.Context, link string) (browser.Page, error)
	Render(ctx context.Context, link string) (fetch.Page, error)
	Look(ctx context.Context) (browser.Page, error)
	Shown(ctx context.Context) (browser.Page, error)
	Last() *browser.Page
	Screenshot(ctx context.Context) ([]byte, error)
	Tabs(ctx context.Context) ([]browser.Tab, error)
	Switch(ctx context.Context, id string) (browser.Page, error)
	CloseTab(ctx context.Context, id string) error
	Propose(ctx context.Context, r browser.Request) (browser.Proposal, error)
	Take(ctx context.Context, step browser.Step) (browser.Outcome, error)
	Check(ctx context.Context) error
	Close() (wasRunning bool)
}

// Family is the browser's tools.
type Family struct {
	Browser Browser // nil if there is none
}

// Tools returns the family.
func (f Family) Tools() []*registry.Tool {
	return []*registry.Tool{f.openTool(), f.readTool(), f.targetsTool(), f.screenshotTool(), f.clickTool(), f.typeTool(), f.tabsTool(), f.switchTool(), f.closeTool()}
}

// complete adds what all the specs share.
func (f Family) complete(spec registry.Spec) registry.Spec {
	spec.Level = registry.None
	spec.Traits |= registry.OwnerOnly | registry.Outside | registry.Extra
	if f.Browser == nil {
		spec.Missing = "I have no browser. The owner can set BROWSER_PATH to Chromium or Chrome."
	}
	return spec
}

// refusal shows the person an error that means that nothing happened.
func refusal(err error) error {
	if err == nil || errors.Is(err, browser.ErrInDoubt) {
		return err
	}
	return registry.Refuse("%v", err)
}

// shown returns the page in front, as the person last saw it.
func (f Family) shown(ctx context.Context) (browser.Page, error) {
	page, err := f.Browser.Shown(ctx)
	if err != nil {
		return page, registry.NotFound("%v", err)
	}
	return page, nil
}

// finders never wait for the browser, since everyday requests such as "pick up milk from the shop" consult them too.
func (f Family) finders() []registry.Finder {
	return []registry.Finder{
		{Kind: registry.WebPageThing, Stored: true, Find: f.find},
		{Kind: registry.PageTargetThing, Stored: true, Find: f.find},
	}
}

func (f Family) find(_ context.Context, _ registry.Env, thing registry.Thing) error {
	if f.Browser == nil {
		return registry.ErrNotFound
	}
	page := f.Browser.Last()
	if page == nil {
		return registry.ErrNotFound
	}
	if thing.Kind == registry.PageTargetThing && len(named(page.Targets, thing.Name, thing.State == "editable")) == 0 {
		return registry.ErrNotFound
	}
	return nil
}
