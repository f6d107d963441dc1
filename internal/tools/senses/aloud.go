package senses

import (
	"context"

	"errand/internal/ticks"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

const (
	noVoice = "I can't answer aloud. The owner can name a speech server in TTS_BASE_URL or PIPER_URL."
)

// Aloud knows which replies are to be spoken.
type Aloud struct {
	HasVoice bool
	Speaks   func(channel string) bool
	// Allowlist says which replies hold a code.
	Allowlist *registry.Registry
}

// CanSpeak reports whether Errand has a voice at all.
func (a Aloud) CanSpeak() bool { return a.HasVoice }

// Excuse says why a reply on a channel cannot be spoken, or returns "".
func (a Aloud) Excuse(channel string) string {
	switch {
	case !a.HasVoice:
		return noVoice
	case !a.Speaks(channel):
		return "I can send voice notes only on Telegram and Discord, so here it is in writing."
	}
	return ""
}

// Tools returns the family.
func (a Aloud) Tools() []*registry.Tool {
	spec := registry.Spec{
		Name: "voice.repeat", About: "Say the last message again, aloud.", Level: registry.None, Traits: registry.Groups | registry.Unlisted,
		Examples: []string{"say that out loud"},
	}
	if !a.HasVoice {
		spec.Missing = noVoice
	}
	return []*registry.Tool{registry.Query(spec, a.repeat)}
}

func (a Aloud) repeat(_ context.Context, env registry.Env, _ struct{}) (r registry.Result, err error) {
	last, err := env.Quoted(env.Turn)
	if last == nil && err == nil {
		last, err = store.First[store.Outgoing](env.Here().Where("conversation_id = ?", env.Conversation.ID).Order("id DESC"))
	}
	if err != nil {
		return r, err
	}
	if last == nil {
		return r, registry.Refuse(`I haven't said anything here yet. Try "read me my tasks".`)
	}
	did, err := env.Did(last.TurnID)
	if err != nil {
		return r, err
	}
	for _, action := range did {
		tool, err := a.Allowlist.Tool(action.Tool)
		secret := err == nil && tool.Traits.Has(registry.Secret)
		unknown := err != nil && last.Kind == store.Reply
		if secret || unknown {
			return r, registry.Refuse("That may hold a code, so I won't say it aloud.")
		}
	}
	return registry.Result{Summary: ticks.Retell(words.WithoutTags(last.Text)), Outside: last.Outside, About: last.About, Aloud: true}, nil
}
