package browsing

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"errand/internal/secret"
	"errand/internal/services/browser"
	"errand/internal/words"
	"errand/registry"
)

const (
	maxTyped = 2000 // characters
	// maxPreview bounds the values in a question. A form with more is not sent, since a yes must be to all of it.
	maxPreview = 6000
)

type clickArgs struct {
	Target string `json:"target" jsonschema:"its number or label"`
}

type typeArgs struct {
	Target string `json:"target" jsonschema:"its number or label"`
	Text   string `json:"text" size:"long"`
	Enter  bool   `json:"enter,omitempty" jsonschema:"then press Enter"`
}

func (f Family) clickTool() *registry.Tool {
	return registry.Remote(f.complete(registry.Spec{
		Name: "browser.click", About: "Click a link, button or checkbox on the open page. All but a plain link waits for a yes.", Traits: registry.Leaks,
		Examples: []string{"click 3"},
	}), func(ctx context.Context, env registry.Env, args clickArgs) (registry.Prepared[browser.Step], error) {
		return f.propose(ctx, env, args.Target, browser.Request{})
	}, f.take)
}

func (f Family) typeTool() *registry.Tool {
	return registry.Remote(f.complete(registry.Spec{
		Name: "browser.type", About: "Type in a field of the open page, or choose from a menu. Never a password.", Traits: registry.Leaks,
		Examples: []string{"type in 2: blue socks"},
	}), func(ctx context.Context, env registry.Env, args typeArgs) (p registry.Prepared[browser.Step], err error) {
		switch {
		case len([]rune(args.Text)) > maxTyped:
			return p, registry.Refuse("I type up to %d characters.", maxTyped)
		case secret.Mask(args.Text) != args.Text, strings.Contains(args.Text, secret.Placeholder):
			return p, registry.Refuse("That looks like a password, a code or a card number, and I don't type those.")
		}
		return f.propose(ctx, env, args.Target, browser.Request{Types: true, Text: args.Text, Enter: args.Enter})
	}, f.take)
}

func (f Family) propose(ctx context.Context, env registry.Env, name string, r browser.Request) (p registry.Prepared[browser.Step], err error) {
	if env.Turn.Unattended {
		return p, registry.Refuse("That only runs when you ask for it.")
	}
	target, err := f.target(ctx, name, r.Types)
	if err != nil {
		return p, err
	}
	r.Number = target.Number
	proposal, err := f.Browser.Propose(ctx, r)
	if err != nil {
		return p, refusal(err)
	}
	p = registry.Prepared[browser.Step]{Target: proposal.Step, Preview: preview(proposal), Risky: proposal.MaySend(), Outside: true}
	if len(p.Preview) > maxPreview {
		return p, registry.Refuse("That form holds too much to show you, so I won't send it.")
	}
	if p.Risky {
		p.Files = enclose(proposal.Screenshot)
	}
	return p, nil
}

func nameOf(step browser.Step) string {
	if step.Label == "" {
		return fmt.Sprintf("number %d", step.Number)
	}
	return `"` + step.Label + `"`
}

func preview(p browser.Proposal) string {
	var lines []string
	switch {
	case p.Link != "":
		return fmt.Sprintf("Follow %s on %s, to:\n%s", nameOf(p.Step), p.Site, p.Link)
	case p.Enter:
		lines = append(lines, fmt.Sprintf("Type in %s on %s, and press Enter", nameOf(p.Step), p.Site))
	case p.Chooses:
		lines = append(lines, fmt.Sprintf("Choose %q in %s on %s", p.Text, nameOf(p.Step), p.Site))
	case p.Types:
		return fmt.Sprintf("Type in %s on %s:\n%s", nameOf(p.Step), p.Site, p.Text)
	default:
		lines = append(lines, fmt.Sprintf("Click %s on %s", nameOf(p.Step), p.Site))
	}
	if p.Destination != "" {
		lines = append(lines, fmt.Sprintf("It goes to another site: %s", p.Destination))
	}
	if len(p.Values) > 0 {
		lines = append(lines, "It may send:")
	}
	for _, v := range p.Values {
		lines = append(lines, fmt.Sprintf("- %s: %s", cmp.Or(words.Clip(v.Label, 60), "a field"), strings.Join(strings.Fields(v.Text), " ")))
	}
	return strings.Join(lines, "\n")
}

// take's receipt is for the click alone. What the site made of it, only its page can say.
func (f Family) take(ctx context.Context, _ registry.Env, step browser.Step) (registry.Result, error) {
	outcome, err := f.Browser.Take(ctx, step)
	if err != nil {
		return registry.Result{}, refusal(err)
	}
	receipt := fmt.Sprintf("Clicked %s on %s.", nameOf(step), step.Site)
	switch {
	case step.Enter:
		receipt = fmt.Sprintf("Typed in %s on %s, and pressed Enter.", nameOf(step), step.Site)
	case step.Chooses:
		receipt = fmt.Sprintf("Chose %q in %s on %s.", step.Text, nameOf(step), step.Site)
	case step.Types:
		receipt = fmt.Sprintf("%s now holds: %s", nameOf(step), words.Clip(outcome.Holds, 200))
		if outcome.Stopped {
			receipt += "\nThe page tried to send a form, and I stopped that. To send it, ask again and add \"and press enter\"."
		}
		return registry.Result{Summary: receipt}, nil
	}
	if outcome.Problem != "" {
		return registry.Result{Summary: fmt.Sprintf("%s I can't see what came of it. %s", receipt, outcome.Problem)}, nil
	}
	result := overview(outcome.Page)
	result.Summary = fmt.Sprintf("%s The page now:\n%s", receipt, result.Summary)
	result.Detail = receipt + "\n" + result.Detail
	return result, nil
}
