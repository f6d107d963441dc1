package stories

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"errand/internal/trust"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

// storyWords are those of which a message must have one, for any story to be looked up.
const storyWords = "story stories mystery mysteries tale adventure"

func recapTool() *registry.Tool {
	return registry.Read(registry.Spec{
		Name: "stories.recap", About: "Say what has happened in a story.", Level: registry.None, Traits: traits | registry.Outside,
		Examples: []string{"recap the story"},
	}, func(_ context.Context, env registry.Env, args storyRef) (registry.Prepared[store.Story], error) {
		return prepared(env, args.Story, "Recap TITLE")
	}, func(_ context.Context, env registry.Env, s store.Story) (registry.Result, error) {
		text, err := recap(env, s, 200)
		return registry.Result{Summary: SceneMark + text, About: about(s)}, err
	})
}

// recap is a story's memory, and the start of each later scene, in so many characters.
func recap(env registry.Env, s store.Story, length int) (string, error) {
	scenes, err := env.Scenes(s.ID, s.Remembered)
	lines := []string{quoted(s) + ", " + Kind(s) + "."}
	if s.Memory != "" {
		lines = append(lines, s.Memory)
	}
	for _, scene := range scenes[max(len(scenes)-foldAfter-1, 0):] {
		if scene.Move != "" {
			lines = append(lines, "> "+words.Clip(scene.Move, length/2))
		}
		lines = append(lines, words.Clip(scene.Text, length))
	}
	return strings.Join(lines, "\n"), err
}

// Recall tells a model of the story that a message speaks of: the one that it names, or else the one last played.
func Recall(_ context.Context, env registry.Env, message string, _ []*registry.Tool) ([]registry.Background, error) {
	said := wordsOf(message)
	if env.Space.Shared || !slices.ContainsFunc(said, func(word string) bool { return words.Among(word, storyWords) }) {
		return nil, nil
	}
	all, err := env.Stories()
	if len(all) == 0 {
		return nil, err
	}
	shared := func(s store.Story) (count int) {
		for _, word := range wordsOf(s.Title) {
			if len(word) > 3 && slices.Contains(said, word) {
				count++
			}
		}
		return count
	}
	text, err := recap(env, slices.MaxFunc(all, func(a, b store.Story) int { return shared(a) - shared(b) }), 600)
	return []registry.Background{{Heading: "A story that the person plays, which is fiction", Text: trust.Outside(text)}}, err
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}
