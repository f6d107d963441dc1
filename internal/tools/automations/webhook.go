package automations

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"errand/internal/tools/pick"
	"errand/internal/tools/replay"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

const (
	maxWebhooks    = 50 // of one person
	maxWebhookName = 60 // characters
)

// Webhooks is the tools for links by which another program sends a notice, or starts a stored plan.
type Webhooks struct {
	Allowlist *registry.Registry
	Address   func() string // Errand's own
}

// Tools returns the family.
func (f Webhooks) Tools() []*registry.Tool {
	return []*registry.Tool{createWebhookTool(), f.saveTool(), listWebhooksTool(), deleteWebhookTool()}
}

type webhookArgs struct {
	Name    string `json:"name"`
	Request string `json:"request,omitempty" jsonschema:"what Errand does each time; without it, what is posted is sent on"`
}

type saveWebhookArgs struct {
	Name    string `json:"name"`
	Request string `json:"request,omitempty"`
	Plan    string `json:"plan,omitempty" size:"long" jsonschema:"the plan, as JSON"`
}

func webhooksOf(env registry.Env) (pick.Set[store.Webhook], error) {
	rows, err := store.All[store.Webhook](env.Here().Order("id"))
	return pick.Set[store.Webhook]{
		Noun: "webhook", Kind: store.AboutWebhooks, Field: "webhook", Rows: rows,
		Item: func(w store.Webhook) pick.Item {
			line := w.Name + ": sends you what is posted"
			if w.Plan != "" {
				line = w.Name + ": " + words.Clip(w.Request, 80)
			}
			return pick.Item{ID: w.ID, Title: w.Name, Line: line, Outside: w.Outside}
		},
	}, err
}

// newWebhook returns a webhook of the speaker's, if there is room for one of that name.
func newWebhook(env registry.Env, name string) (store.Webhook, error) {
	w := store.Webhook{Owned: env.Owned(), Name: words.Clip(strings.TrimSpace(name), maxWebhookName)}
	set, err := webhooksOf(env)
	isTaken := slices.ContainsFunc(set.Rows, func(other store.Webhook) bool { return strings.EqualFold(other.Name, w.Name) })
	switch {
	case err != nil:
		return w, err
	case w.Name == "":
		return w, &registry.Ask{Question: "What should it be called?", Field: "name", Preview: "Make a webhook"}
	case isTaken:
		return w, registry.Refuse(`You have a webhook called "%s" already. For a new link, delete it first.`, w.Name)
	case len(set.Rows) >= maxWebhooks:
		return w, registry.Refuse("You have %d webhooks, which is the most. Delete one first.", maxWebhooks)
	}
	return w, nil
}

func createWebhookTool() *registry.Tool {
	return registry.Read(registry.Spec{
		Name: "webhooks.create", About: "Make a link by which a program sends a notice, or starts a request.", Level: registry.None,
		Examples: []string{"make a webhook called doorbell", "make a webhook called home that shows my tasks"},
	}, func(_ context.Context, env registry.Env, args webhookArgs) (registry.Prepared[webhookArgs], error) {
		_, err := newWebhook(env, args.Name)
		return registry.Prepared[webhookArgs]{Target: args}, err
	}, func(_ context.Context, _ registry.Env, args webhookArgs) (registry.Result, error) {
		save := registry.Do("webhooks.save", saveWebhookArgs{Name: args.Name, Request: args.Request})
		if args.Request == "" {
			return registry.Result{Next: &registry.Next{Actions: []registry.Action{*save}}}, nil
		}
		return registry.Result{Next: &registry.Next{Draft: &registry.Draft{Request: args.Request, For: *save}}}, nil
	})
}

func (f Webhooks) saveTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "webhooks.save", About: "Store a webhook, and give its link.", Level: registry.Hard, Traits: registry.Unlisted | registry.Secret,
	}, f.prepareSave, f.save)
}

func (f Webhooks) prepareSave(env registry.Env, args saveWebhookArgs) (p registry.Prepared[store.Webhook], err error) {
	p.Target, err = newWebhook(env, args.Name)
	if err != nil {
		return p, err
	}
	if args.Request == "" && args.Plan == "" {
		p.Preview = fmt.Sprintf(`Make a webhook, "%s", by which anyone with its link can send you a message`, p.Target.Name)
		return p, nil
	}
	p.Target.Request = words.Clip(args.Request, 500)
	p.Target.Plan = args.Plan
	if query, runsOne := automationRunBy(args.Plan); runsOne {
		// Its plan is copied, so that the link can never come to start what the yes was not for.
		found, err := find(env, query, "%s")
		if err != nil {
			return p, registry.Refuse(`I can't tell which automation that is. Say "my automations", and name it by its words.`)
		}
		p.Rows = found.Rows
		p.Target.Request = found.Target.Request
		p.Target.Plan = found.Target.Plan
		p.Target.Outside = p.Target.Outside || found.Target.Outside
	}
	steps, err := replay.Describe(env, f.Allowlist, p.Target.Plan)
	p.Preview = fmt.Sprintf("Make a webhook, \"%s\", by which anyone with its link can have me do this:\n%s", p.Target.Name, steps)
	return p, err
}

// automationRunBy returns the words for an automation, if running that is all that a plan does.
func automationRunBy(stored string) (query string, ok bool) {
	plan, err := registry.DecodePlan(stored)
	if err != nil || len(plan.Actions) != 1 || plan.Actions[0].Tool != "automations.run" {
		return "", false
	}
	var args oneArgs
	err = json.Unmarshal(plan.Actions[0].Args, &args)
	return args.Automation, err == nil
}

func (f Webhooks) save(env registry.Env, tx *store.SpaceTx, w store.Webhook) (registry.Result, error) {
	secret := rand.Text()
	w.SetSecret(env.Turn.ID, secret)
	err := tx.Insert(&w)
	return registry.Result{
		Summary: fmt.Sprintf(`Made the webhook "%s". POST to this link, of which I keep no copy.`, w.Name),
		Secret:  strings.TrimRight(f.Address(), "/") + store.WebhookPath + secret,
		Undone:  fmt.Sprintf(`The webhook "%s" no longer works.`, w.Name),
		About:   []store.Subject{{Kind: store.AboutWebhooks, IDs: []int64{w.ID}}},
	}, err
}

func listWebhooksTool() *registry.Tool {
	return registry.Query(registry.Spec{
		Name: "webhooks.list", About: "Show the webhooks.", Level: registry.None,
		Finders:  []registry.Finder{pick.Finder(registry.WebhookThing, webhooksOf)},
		Examples: []string{"my webhooks"},
	}, func(_ context.Context, env registry.Env, args pick.Paging) (registry.Result, error) {
		set, err := webhooksOf(env)
		if len(set.Rows) == 0 {
			return registry.Result{Summary: `You have no webhooks. Try "make a webhook called doorbell".`}, err
		}
		return set.Page("Webhooks:", args, func(p pick.Paging) *registry.Action { return registry.Do("webhooks.list", p) }), err
	})
}

type oneWebhookArgs struct {
	Webhook string `json:"webhook" jsonschema:"its name" ref:"webhook"`
}

func deleteWebhookTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "webhooks.delete", About: "Delete a webhook, so that its link stops working.", Level: registry.Soft,
		Examples: []string{"delete the doorbell webhook"},
	}, func(env registry.Env, args oneWebhookArgs) (p registry.Prepared[store.Webhook], err error) {
		set, err := webhooksOf(env)
		if err != nil {
			return p, err
		}
		w, err := set.One(env, args.Webhook)
		return registry.Prepared[store.Webhook]{Target: w, Rows: []store.Row{&w}, Preview: fmt.Sprintf(`Delete the webhook "%s"`, w.Name)}, err
	}, func(_ registry.Env, tx *store.SpaceTx, w store.Webhook) (registry.Result, error) {
		return registry.Result{
			Summary: fmt.Sprintf(`Deleted the webhook "%s". Its link no longer works.`, w.Name),
			Undone:  fmt.Sprintf(`The webhook "%s" works again.`, w.Name), Outside: w.Outside,
		}, tx.Remove(&w)
	})
}
