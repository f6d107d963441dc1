// Package stories has the tools that start, play, reveal and export a story.
package stories

import (
	"context"
	"log/slog"
	"slices"
	"strings"

	"errand/internal/story"
	"errand/internal/story/director"
	"errand/internal/ticks"
	"errand/internal/tools/pick"
	"errand/internal/words"
	"errand/kb"
	"errand/registry"
	"errand/store"
)

const (
	traits = registry.Unlisted | registry.Extra
	// ownWords keeps a tool from the model that plans, which has seen the rest of the person's life and could bring it into a story.
	ownWords = traits | registry.AskedOnly
	instead  = `Ask for that in your own words, such as "start a story about a lighthouse" or "continue the story".`

	// SceneMark starts every scene, so that none passes for Errand's own words.
	SceneMark = "📖 "
)

// Family is what the tools work with.
type Family struct {
	// Models are those that the owner has named. The first is the default.
	Models []string
	// Connect returns one of them, for one turn.
	Connect  func(name string) *story.Model
	Director director.Director
	Lore     *kb.Base
	// DB takes what a model has written, since no tool may hold a transaction while it waits for one.
	DB     *store.DB
	Log    *slog.Logger
	DryRun bool
}

// Tools returns the family.
func (f Family) Tools() []*registry.Tool {
	tools := []*registry.Tool{f.startTool(), f.openTool(), f.playTool(), resumeTool(), f.modelTool()}
	if len(f.Models) == 0 {
		for _, tool := range tools {
			tool.Missing = "A story needs a model. The owner can set LLM_MODEL or STORY_MODELS."
		}
	}
	return append(tools, leaveTool(), f.revealTool(), listTool(), recapTool(), loreTool(), exportTool(), deleteTool())
}

type storyRef struct {
	Story string `json:"story,omitempty" jsonschema:"words, or the id; the default is the one last played" ref:"story"`
}

func load(env registry.Env) (pick.Set[store.Story], error) {
	rows, err := env.Stories()
	return pick.Set[store.Story]{Noun: "story", Kind: store.AboutStories, Field: "story", Rows: rows, NewestFirst: true, Item: func(s store.Story) pick.Item {
		return pick.Item{ID: s.ID, Title: s.Title, Line: s.Title + " (" + Kind(s) + ")", Outside: s.Outside}
	}}, err
}

// find returns the story that is named, or else the one that was last played.
func find(env registry.Env, name string) (store.Story, error) {
	set, err := load(env)
	switch {
	case err != nil:
		return store.Story{}, err
	case len(set.Rows) == 0:
		return store.Story{}, registry.NotFound(`You have no stories. Try "start a mystery about a lighthouse".`)
	case name == "":
		return set.Rows[0], nil
	}
	return set.One(env, name)
}

// prepared finds a story, and words what is to be done with it. The preview has TITLE in place of its name.
func prepared(env registry.Env, name, preview string) (registry.Prepared[store.Story], error) {
	s, err := find(env, name)
	return registry.Prepared[store.Story]{Target: s, Preview: strings.Replace(preview, "TITLE", quoted(s), 1), Rows: []store.Row{&s}}, err
}

// Kind says what sort of story it is.
func Kind(s store.Story) string {
	switch {
	case s.IsOver():
		return "a mystery, revealed"
	case s.IsMystery():
		return "a mystery"
	}
	return "a story"
}

func quoted(s store.Story) string { return `"` + s.Title + `"` }

func titleOf(premise string) string { return ticks.Spell(words.Capitalize(words.Clip(premise, 60))) }

func about(s store.Story) []store.Subject {
	return []store.Subject{{Kind: store.AboutStories, IDs: []int64{s.ID}}}
}

func sealed(s store.Story) director.Sealed {
	return director.Sealed{Seal: s.Seal, Encrypted: s.Encrypted}
}

// modelNamed returns the full name of one of the owner's models, which may be given without its provider. "" is the default.
func (f Family) modelNamed(name string) (string, error) {
	at := slices.IndexFunc(f.Models, func(full string) bool {
		_, short, _ := strings.Cut(full, "/")
		return name == "" || strings.EqualFold(name, full) || strings.EqualFold(name, short)
	})
	if at < 0 {
		const sentence = `The owner hasn't named the model %s in STORY_MODELS. Say "use the model NAME for the story", with one of: %s.`
		return "", registry.Refuse(sentence, ticks.Spell(words.Clip(name, 60)), strings.Join(f.Models, ", "))
	}
	return f.Models[at], nil
}

func usage(m *story.Model) (used []registry.Usage) {
	for _, u := range m.Used {
		used = append(used, registry.Usage(u))
	}
	return used
}

// write is not cut short with its turn, since the model has been paid for. If it fails, nothing has happened.
func (f Family) write(ctx context.Context, env registry.Env, change func(*store.SpaceTx) error) error {
	err := f.DB.Write(context.WithoutCancel(ctx), func(tx *store.Tx) error { return change(tx.Like(env.SpaceView)) })
	if err != nil {
		f.Log.Error("a story could not be saved", "turn", env.Turn.ID, "error", err)
		return registry.Refuse("I couldn't save that, so the story is as it was. Try again.")
	}
	return nil
}
