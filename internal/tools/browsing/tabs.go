package browsing

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/internal/services/browser"
	"errand/internal/words"
	"errand/registry"
)

func titleOf(tab browser.Tab) string { return words.Clip(cmp.Or(tab.Title, tab.URL), 80) }

func (f Family) tabsTool() *registry.Tool {
	return registry.Query(f.complete(registry.Spec{
		Name: "browser.tabs", About: "List the browser's tabs.", Examples: []string{"browser tabs"},
	}), func(ctx context.Context, _ registry.Env, _ struct{}) (registry.Result, error) {
		tabs, err := f.Browser.Tabs(ctx)
		var lines []string
		for i, tab := range tabs {
			line := fmt.Sprintf("Tab %d: %s (%s)", i+1, titleOf(tab), words.Clip(tab.URL, 80))
			if tab.InFront {
				line += ", in front"
			}
			lines = append(lines, line)
		}
		return registry.Result{Summary: strings.Join(lines, "\n"), Data: tabs}, refusal(err)
	})
}

// tab returns the one with a number, or the one in front for 0.
func (f Family) tab(ctx context.Context, number int) (browser.Tab, error) {
	tabs, err := f.Browser.Tabs(ctx)
	if err != nil {
		return browser.Tab{}, refusal(err)
	}
	if number == 0 {
		number = 1 + slices.IndexFunc(tabs, func(tab browser.Tab) bool { return tab.InFront })
	}
	if number < 1 || number > len(tabs) {
		return browser.Tab{}, registry.Refuse(`There is no tab %d. Say "browser tabs" to see them.`, number)
	}
	return tabs[number-1], nil
}

type switchArgs struct {
	Tab int `json:"tab"`
}

func (f Family) switchTool() *registry.Tool {
	return registry.Query(f.complete(registry.Spec{
		Name: "browser.switch", About: "Bring one of the browser's tabs to the front.", Examples: []string{"switch to tab 2"},
	}), func(ctx context.Context, _ registry.Env, args switchArgs) (registry.Result, error) {
		tab, err := f.tab(ctx, args.Tab)
		if err != nil {
			return registry.Result{}, err
		}
		page, err := f.Browser.Switch(ctx, tab.ID)
		return overview(page), refusal(err)
	})
}

type closeArgs struct {
	Tab int  `json:"tab,omitempty" jsonschema:"default: the one in front"`
	All bool `json:"all,omitempty" jsonschema:"the whole browser"`
}

// closing is a tab to close, or the whole browser if it has no id.
type closing struct{ ID, Title string }

func (f Family) closeTool() *registry.Tool {
	return registry.Remote(f.complete(registry.Spec{
		Name: "browser.close", About: "Close a tab, or the browser.", Examples: []string{"close tab 2", "close the browser"},
	}), func(ctx context.Context, _ registry.Env, args closeArgs) (registry.Prepared[closing], error) {
		if args.All {
			return registry.Prepared[closing]{Preview: "Close the browser"}, nil
		}
		tab, err := f.tab(ctx, args.Tab)
		return registry.Prepared[closing]{Target: closing{tab.ID, titleOf(tab)}, Preview: fmt.Sprintf("Close the tab %q", titleOf(tab)), Outside: true}, err
	}, func(ctx context.Context, _ registry.Env, c closing) (registry.Result, error) {
		if c.ID != "" {
			return registry.Result{Summary: fmt.Sprintf("Closed the tab %q.", c.Title)}, refusal(f.Browser.CloseTab(ctx, c.ID))
		}
		if !f.Browser.Close() {
			return registry.Result{Summary: "The browser isn't open.", NoChange: true}, nil
		}
		return registry.Result{Summary: "Closed the browser."}, nil
	})
}
