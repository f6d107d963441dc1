// Package watchers is the tools for standing conditions that a person wants to be told of. The sentinel evaluates them.
package watchers

import (
	"context"
	"fmt"
	"strings"

	"errand/internal/services/fetch"
	"errand/internal/tools/pick"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

// Family is the watcher tools.
type Family struct {
	// Allowed says why a person may not use the service behind a kind of watcher, or returns nil.
	Allowed    func(registry.Env, store.WatcherKind) error
	Contacts   func(env registry.Env, name string) ([]store.Contact, error)
	Page       func(context.Context, store.Watcher) (fetch.Page, error)
	HasBrowser bool
	// Device finds the one entity that a name means. Its error is a refusal.
	Device func(ctx context.Context, name string) (id, title string, err error)
	// Home refuses if it is not known where the person lives.
	Home func(registry.Env) error
	// Tomorrow shows the forecast. It follows a new rain watcher, since "tell me if it will rain" is also a question.
	Tomorrow registry.Action
}

// Tools returns the family.
func (f Family) Tools() []*registry.Tool {
	return []*registry.Tool{f.createTool(), listTool(), deleteTool()}
}

func all(env registry.Env) (pick.Set[store.Watcher], error) {
	rows, err := store.All[store.Watcher](env.Here().Omit("seen").Order("id"))
	return pick.Set[store.Watcher]{Noun: "watcher", Kind: store.AboutWatchers, Field: "watcher", Rows: rows, Item: func(w store.Watcher) pick.Item {
		return pick.Item{ID: w.ID, Title: w.Label + " " + string(w.Kind), Line: w.Label, Outside: w.Outside}
	}}, err
}

type entry struct {
	ID   int64             `json:"id"`
	Kind store.WatcherKind `json:"kind"`
	When string            `json:"when"`
}

func listTool() *registry.Tool {
	return registry.Query(registry.Spec{
		Name: "watchers.list", About: "Show the watchers.", Level: registry.None,
		Finders:  []registry.Finder{pick.Finder(registry.WatcherThing, all)},
		Examples: []string{"my watchers"},
	}, func(_ context.Context, env registry.Env, args pick.Paging) (registry.Result, error) {
		set, err := all(env)
		result := registry.Result{Summary: `You have no watchers. Try "tell me when mail from the school arrives".`}
		if len(set.Rows) > 0 {
			result = set.Page("I'll tell you when:", args, func(p pick.Paging) *registry.Action { return registry.Do("watchers.list", p) })
		}
		entries := []entry{}
		for _, w := range pick.Window(set.Rows, args) {
			entries = append(entries, entry{w.ID, w.Kind, w.Label})
		}
		result.Data = entries
		return result, err
	})
}

type deleteArgs struct {
	Watcher string `json:"watcher" jsonschema:"words of it" ref:"watcher"`
}

func deleteTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "watchers.delete", About: "Delete a watcher.", Level: registry.Soft,
		Examples: []string{"delete watcher 1"},
	}, func(env registry.Env, args deleteArgs) (p registry.Prepared[store.Watcher], err error) {
		set, err := all(env)
		if err != nil {
			return p, err
		}
		args.Watcher = strings.TrimSpace(args.Watcher)
		if args.Watcher == "" || words.IsThat(args.Watcher) {
			that, err := env.That(store.AboutWatchers)
			if err != nil {
				return p, err
			}
			if that != nil {
				args.Watcher = "that"
			} else if len(set.Rows) == 1 {
				args.Watcher = pick.ByID(set.Rows[0].ID)
			}
		}
		w, err := set.One(env, args.Watcher)
		return registry.Prepared[store.Watcher]{Target: w, Rows: []store.Row{&w}, Preview: fmt.Sprintf("No longer tell you when %s", w.Label)}, err
	}, func(_ registry.Env, tx *store.SpaceTx, w store.Watcher) (registry.Result, error) {
		return registry.Result{
			Summary: fmt.Sprintf("I'll no longer tell you when %s.", w.Label), Undone: "That watcher is back.", Outside: w.Outside,
		}, tx.Remove(&w)
	})
}
