package stories

import (
	"context"
	"fmt"
	"slices"

	"errand/internal/secret"
	"errand/internal/ticks"
	"errand/internal/tools/pick"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

const (
	maxDocuments = 10  // of lore, for one story
	maxPassages  = 3   // in one prompt
	searchDepth  = 200 // passages of the whole knowledge base, among which those of the lore are looked for
)

type loreArgs struct {
	storyRef
	Document string `json:"document" ref:"document"`
	Remove   bool   `json:"remove,omitempty"`
}

type loreChange struct {
	Story   store.Story
	Summary string
	Outside bool
}

func loreTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "stories.lore", About: "Let a story draw on a document, or stop it.", Level: registry.Soft, Traits: ownWords, Instead: instead,
		Examples: []string{"use the atlas as lore for the story"},
	}, prepareLore, func(_ registry.Env, tx *store.SpaceTx, c loreChange) (registry.Result, error) {
		result := registry.Result{Summary: c.Summary, Undone: "The story's lore is as it was.", About: about(c.Story), Outside: c.Outside}
		return result, tx.Change(&c.Story, "lore")
	})
}

func prepareLore(env registry.Env, args loreArgs) (p registry.Prepared[loreChange], err error) {
	s, err := find(env, args.Story)
	if err != nil {
		return p, err
	}
	document, err := findDocument(env, args.Document)
	if err != nil {
		return p, err
	}
	title := `"` + ticks.Spell(words.Clip(document.Title, 60)) + `"`
	s.Lore = slices.DeleteFunc(s.Lore, func(id int64) bool { return id == document.ID })
	p.Preview = fmt.Sprintf("Take %s out of the lore of %s", title, quoted(s))
	summary := fmt.Sprintf("%s is no longer lore for %s.", title, quoted(s))
	if !args.Remove {
		s.Lore = append(s.Lore, document.ID)
		p.Preview = fmt.Sprintf("Use %s as lore for %s", title, quoted(s))
		summary = fmt.Sprintf("%s is now lore for %s.", title, quoted(s))
	}
	if len(s.Lore) > maxDocuments {
		return p, registry.Refuse("A story can have %d documents as lore. Take one out first.", maxDocuments)
	}
	p.Target = loreChange{s, summary, document.Outside}
	p.Rows = []store.Row{&s, &document}
	return p, nil
}

// Documents returns those that could be lore.
func Documents(env registry.Env) ([]store.Document, error) {
	return store.All[store.Document](env.Here().Where("space_id = ? AND NOT draft", env.Space.ID).Order("title"))
}

func findDocument(env registry.Env, name string) (store.Document, error) {
	rows, err := Documents(env)
	if err != nil {
		return store.Document{}, err
	}
	return pick.Set[store.Document]{Noun: "document", Kind: string(registry.DocumentThing), Field: "document", Rows: rows, Item: func(d store.Document) pick.Item {
		return pick.Item{ID: d.ID, Title: d.Title, Outside: d.Outside}
	}}.One(env, name)
}

// loreFor returns the passages of a story's own documents that best fit some words, or else their openings.
func (f Family) loreFor(ctx context.Context, env registry.Env, s store.Story, query string) (lore []string, err error) {
	if len(s.Lore) == 0 {
		return nil, nil
	}
	hits, err := f.Lore.Search(ctx, s.SpaceID, query, searchDepth)
	for _, hit := range hits {
		if slices.Contains(s.Lore, hit.DocumentID) && len(lore) < maxPassages {
			lore = append(lore, secret.Mask(hit.Text))
		}
	}
	if err != nil || len(lore) > 0 {
		return lore, err
	}
	documents, err := store.All[store.Document](env.Here().Where("id IN ? AND NOT draft", s.Lore).Limit(maxPassages))
	for _, d := range documents {
		opening, err := env.PassagesOf(d, 0, 0)
		if err != nil {
			return nil, err
		}
		for _, passage := range opening {
			lore = append(lore, secret.Mask(passage.Text))
		}
	}
	return lore, err
}
