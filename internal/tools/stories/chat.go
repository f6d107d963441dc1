package stories

import (
	"fmt"

	"errand/internal/tools/pick"
	"errand/registry"
	"errand/store"
)

const (
	leaveName = "stories.leave"
	playing   = `All that you say here is now part of it, until you say "leave the story". Reminders still arrive.`
)

// modeOf makes all that is said in a chat a move in a story.
func modeOf(s store.Story) store.Mode {
	return store.Mode{
		Tool: playName, Args: registry.Do(playName, storyRef{pick.ByID(s.ID)}).Args, Exit: leaveName,
		Hint: `You're in a story, so that did nothing for real. To get out, say "leave the story".`,
	}
}

func resumeTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "stories.resume", About: "Play a story in this chat.", Level: registry.None, Traits: traits | registry.Outside,
		Examples: []string{"continue the story"},
	}, func(env registry.Env, args storyRef) (registry.Prepared[store.Story], error) {
		p, err := prepared(env, args.Story, "Play TITLE in this chat")
		if err != nil {
			return p, err
		}
		p.Shares = true // all that is said next, with the story's model
		return p, checkPlayable(p.Target)
	}, func(env registry.Env, tx *store.SpaceTx, s store.Story) (registry.Result, error) {
		last, err := env.LatestScenes(s.ID, 0, 1)
		if err != nil {
			return registry.Result{}, err
		}
		summary := fmt.Sprintf("You're back in %s. %s", quoted(s), playing)
		if len(last) > 0 {
			summary += "\n" + SceneMark + last[0].Text
		}
		return registry.Result{Summary: summary, About: about(s), NoChange: true}, tx.SetMode(env.Conversation.ID, new(modeOf(s)))
	})
}

func leaveTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: leaveName, About: "Stop playing a story in this chat. It is kept.", Level: registry.None, Traits: traits | registry.AnswersReminder,
		Examples: []string{"leave the story"},
	}, func(registry.Env, struct{}) (registry.Prepared[struct{}], error) {
		return registry.Prepared[struct{}]{Preview: "Leave the story"}, nil
	}, func(env registry.Env, tx *store.SpaceTx, _ struct{}) (registry.Result, error) {
		if env.Conversation.Mode == nil {
			return registry.Result{Summary: "You aren't in a story here.", NoChange: true}, nil
		}
		return registry.Result{Summary: `You've left the story, and commands work again. To go back, say "continue the story".`},
			tx.SetMode(env.Conversation.ID, nil)
	})
}
