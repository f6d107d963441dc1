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

func (f Family) finders() []registry.Finder {
	return []registry.Finder{
		{Kind: registry.WebPageThing, Find: func(ctx context.Context, _ registry.Env, _ registry.Thing) error {
			_, err := f.shown(ctx)
			return err
		}},
		{Kind: registry.PageTargetThing, Find: func(ctx context.Context, _ registry.Env, thing registry.Thing) error {
			_, err := f.target(ctx, thing.Name, thing.State == "editable")
			return err
		}},
	}
}
