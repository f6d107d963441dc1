package browsing

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/internal/services/browser"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

// The characters of a page's text that are shown at once.
const (
	glimpse   = 600 // on opening it
	textPage  = 2500
	modelText = 12_000
)

// Likewise for its targets.
const (
	fewTargets   = 12
	targetsPage  = 40
	modelTargets = 120
)

type openArgs struct {
	URL string `json:"url"`
}

func (f Family) openTool() *registry.Tool {
	return registry.Read(f.complete(registry.Spec{
		Name: "browser.open", About: "Open a page that needs scripts or a sign-in, in a new tab of the browser.", Traits: registry.Leaks | registry.Slow,
		Examples: []string{"browse https://example.com"}, Finders: f.finders(),
	}), prepareOpen, func(ctx context.Context, _ registry.Env, link string) (registry.Result, error) {
		page, err := f.Browser.Open(ctx, link)
		return overview(page), refusal(err)
	})
}

// prepareOpen asks about any link that outside text may have chosen: in a profile that is signed in, opening one can be enough to act.
func prepareOpen(_ context.Context, env registry.Env, args openArgs) (p registry.Prepared[string], err error) {
	if strings.TrimSpace(args.URL) == "" {
		return p, &registry.Ask{Question: "What's the link?", Field: "url"}
	}
	link, err := browser.Address(args.URL)
	return registry.Prepared[string]{Target: link, Preview: fmt.Sprintf("Open this in my browser:\n%s", link), Risky: env.Marked}, refusal(err)
}

// overview shows the start of a page, and its first targets.
func overview(page browser.Page) registry.Result {
	summary := describe(page, words.Clip(page.Text, glimpse), fewTargets)
	if len(page.Targets) > fewTargets {
		summary += fmt.Sprintf("\nSay \"page links\" for all %d.", len(page.Targets))
	}
	return registry.Result{Summary: summary, Detail: describe(page, words.Truncate(page.Text, modelText), modelTargets), Data: page, Sources: []string{page.URL}}
}

func describe(page browser.Page, text string, targets int) string {
	lines := []string{words.Clip(page.Title, 150), words.Clip(page.URL, 200)}
	if page.Status >= 400 {
		lines = append(lines, fmt.Sprintf("The site answered with error %d.", page.Status))
	}
	for _, said := range page.Dialogs {
		lines = append(lines, fmt.Sprintf("A pop-up said: %s", words.Clip(said, 200)))
	}
	lines = append(lines, text, list(page.Targets[:min(len(page.Targets), targets)]))
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

func list(targets []browser.Target) string {
	lines := make([]string, len(targets))
	for i, t := range targets {
		lines[i] = strings.TrimSpace(fmt.Sprintf("[%d] %s %s", t.Number, t.Kind, t.Label))
	}
	return strings.Join(lines, "\n")
}

type readArgs struct {
	From int `json:"from,omitempty" jsonschema:"the character to start at"`
}

func (f Family) readTool() *registry.Tool {
	return registry.Query(f.complete(registry.Spec{
		Name: "browser.read", About: "Read the page that is open in the browser.", Examples: []string{"read the browser page"},
	}), func(ctx context.Context, _ registry.Env, args readArgs) (registry.Result, error) {
		read := f.Browser.Look
		if args.From > 0 {
			read = f.Browser.Shown
		}
		page, err := read(ctx)
		if err != nil {
			return registry.Result{}, refusal(err)
		}
		text := []rune(page.Text)
		from := min(max(args.From, 0), len(text))
		to := min(from+textPage, len(text))
		page.Text = string(text[from:])
		result := overview(page)
		if to == len(text) {
			result.Summary = describe(page, page.Text, fewTargets)
			return result, nil
		}
		result.Summary = describe(page, string(text[from:to]), 0) + "\nSay \"more\" for the rest."
		result.More = registry.Do("browser.read", readArgs{From: to})
		return result, nil
	})
}

type targetsArgs struct {
	Matching string `json:"matching,omitempty" jsonschema:"words in their labels"`
	Skip     int    `json:"skip,omitempty"`
}

func (f Family) targetsTool() *registry.Tool {
	return registry.Query(f.complete(registry.Spec{
		Name: "browser.targets", About: "List the numbered links, buttons and fields of the open page.", Examples: []string{"page links"},
	}), func(ctx context.Context, _ registry.Env, args targetsArgs) (registry.Result, error) {
		page, err := f.shown(ctx)
		if err != nil {
			return registry.Result{}, err
		}
		targets := labelled(page.Targets, args.Matching)
		targets = targets[min(max(args.Skip, 0), len(targets)):]
		result := registry.Result{Summary: list(targets[:min(len(targets), targetsPage)]), Data: targets}
		switch {
		case len(targets) == 0:
			result.Summary = "I see nothing like that to click or type in."
		case len(targets) > targetsPage:
			result.Summary += "\nSay \"more\" for the rest."
			result.More = registry.Do("browser.targets", targetsArgs{Matching: args.Matching, Skip: max(args.Skip, 0) + targetsPage})
		}
		return result, nil
	})
}

func (f Family) screenshotTool() *registry.Tool {
	return registry.Query(f.complete(registry.Spec{
		Name: "browser.screenshot", About: "Send a picture of the page that is open in the browser.", Examples: []string{"screenshot the page"},
	}), func(ctx context.Context, _ registry.Env, _ struct{}) (registry.Result, error) {
		picture, err := f.Browser.Screenshot(ctx)
		return registry.Result{Summary: "Here is the page.", Files: enclose(picture)}, refusal(err)
	})
}

func enclose(picture []byte) []store.Enclosure {
	return []store.Enclosure{store.Enclose("page.jpg", "image/jpeg", picture)}
}
