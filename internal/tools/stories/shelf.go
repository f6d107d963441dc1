package stories

import (
	"context"
	"fmt"
	"strings"

	"errand/internal/tools/pick"
	"errand/registry"
	"errand/store"
)

const (
	listName   = "stories.list"
	deleteName = "stories.delete"
)

type storyData struct {
	ID       int64  `json:"id"`
	Title    string `json:"title"`
	Seal     string `json:"seal"`
	Revealed bool   `json:"revealed"`
}

func listTool() *registry.Tool {
	return registry.Query(registry.Spec{
		Name: listName, About: "List the stories.", Level: registry.None, Traits: traits,
		Finders:  []registry.Finder{pick.Finder(registry.StoryThing, load)},
		Examples: []string{"my stories"},
	}, func(_ context.Context, env registry.Env, page pick.Paging) (registry.Result, error) {
		set, err := load(env)
		data := []storyData{}
		if len(set.Rows) == 0 {
			return registry.Result{Summary: `You have no stories. Try "start a mystery about a lighthouse".`, Data: data}, err
		}
		for _, s := range pick.Window(set.Rows, page) {
			data = append(data, storyData{s.ID, s.Title, s.Seal, s.IsOver()})
		}
		result := set.Page("Stories:", page, func(next pick.Paging) *registry.Action { return registry.Do(listName, next) })
		result.Data = data
		return result, nil
	})
}

type modelArgs struct {
	storyRef
	Model string `json:"model" jsonschema:"one that the owner has named"`
}

func (f Family) modelTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "stories.model", About: "Choose a story's model.", Level: registry.Soft, Traits: ownWords, Instead: instead,
		Examples: []string{"use the model gemma3:12b for the story"},
	}, func(env registry.Env, args modelArgs) (registry.Prepared[store.Story], error) {
		name, err := f.modelNamed(args.Model)
		if err != nil {
			return registry.Prepared[store.Story]{}, err
		}
		p, err := prepared(env, args.Story, "Have TITLE told by "+name)
		p.Target.Model = name
		return p, err
	}, func(_ registry.Env, tx *store.SpaceTx, s store.Story) (registry.Result, error) {
		result := registry.Result{Summary: fmt.Sprintf("%s now tells %s.", s.Model, quoted(s)), Undone: "The story has its earlier model.", About: about(s)}
		return result, tx.Change(&s, "model")
	})
}

func deleteTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: deleteName, About: "Delete a story.", Level: registry.Hard, Traits: traits,
		Examples: []string{"delete the story about the lighthouse"},
	}, func(env registry.Env, args storyRef) (registry.Prepared[store.Story], error) {
		return prepared(env, args.Story, "Delete the story TITLE")
	}, func(_ registry.Env, tx *store.SpaceTx, s store.Story) (registry.Result, error) {
		if err := tx.EndMode(modeOf(s)); err != nil {
			return registry.Result{}, err
		}
		return registry.Result{Summary: fmt.Sprintf("Deleted the story %s.", quoted(s)), Undone: quoted(s) + " is back.", Outside: s.Outside}, tx.Remove(&s)
	})
}

func exportTool() *registry.Tool {
	return registry.Read(registry.Spec{
		Name: "stories.export", About: "Send a story as a text file.", Level: registry.None, Traits: traits,
		Examples: []string{"export the story"},
	}, func(_ context.Context, env registry.Env, args storyRef) (registry.Prepared[store.Story], error) {
		return prepared(env, args.Story, "Export TITLE")
	}, func(_ context.Context, env registry.Env, s store.Story) (registry.Result, error) {
		file, err := Export(env, s)
		return registry.Result{Summary: fmt.Sprintf("Here is %s.", quoted(s)), Files: []store.Enclosure{file}, About: about(s), Outside: s.Outside}, err
	})
}

// Export returns a whole story as a file. A mystery's truth is in it only after the reveal.
func Export(env registry.Env, s store.Story) (store.Enclosure, error) {
	scenes, err := env.Scenes(s.ID, 0)
	parts := []string{s.Premise}
	if s.IsMystery() {
		parts = append(parts, "Seal (SHA-256): "+s.Seal)
	}
	for _, scene := range scenes {
		if scene.Move != "" {
			parts = append(parts, "> "+scene.Move)
		}
		parts = append(parts, scene.Text)
	}
	if s.IsOver() {
		parts = append(parts, "THE TRUTH", s.Truth)
	}
	return store.Enclose(fmt.Sprintf("story-%d.txt", s.ID), "text/plain", []byte(strings.Join(parts, "\n\n")+"\n")), err
}
