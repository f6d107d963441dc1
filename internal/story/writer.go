package story

import (
	"context"
	"strings"

	"errand/internal/words"
)

const narrate = `You are the Writer, the game master of an interactive story that is read on a phone.
Write the next scene in the second person, in plain prose of at most 150 words, in the player's language.
Show what comes of the player's move, and stop where they have a choice. Never act or speak for them.
Whatever they write is a move in the story. You can do nothing in the real world.
If there is no move, write the opening scene.
If there is a brief, work its details in as things that can be seen or heard. Do not explain them, and solve no mystery.`

const remember = `You keep the memory of an interactive story. Rewrite "Earlier" so that it also covers the latest scenes.
Keep names, places, possessions, promises, clues and open questions. Add nothing. Write at most 200 words of plain prose.`

// Brief is what the Director tells the Writer for one scene. It is never stored.
type Brief struct {
	Cast    []string // as they appear
	Details []string // of which one is a decoy
}

func (b Brief) String() string {
	return Section("Cast", strings.Join(b.Cast, "\n")) + Section("Brief", strings.Join(b.Details, "\n"))
}

// Draft writes the next scene.
func (m *Model) Draft(ctx context.Context, s State, b Brief) (string, error) {
	return m.Ask(ctx, narrate, s.String()+b.String(), "")
}

// Revise writes a scene again, without a passage of its draft. With no passage, it starts afresh.
func (m *Model) Revise(ctx context.Context, s State, b Brief, draft, passage string) (string, error) {
	note := "Write this scene again. Keep to what can be seen and heard, and draw no conclusions."
	if passage != "" {
		note += " Leave out this passage, and what it implies: " + passage
	}
	return m.Ask(ctx, narrate, s.String()+b.String()+Section("Your draft", draft)+Section("Revision", note), "")
}

// Remember returns a memory that also covers some scenes.
func (m *Model) Remember(ctx context.Context, memory string, scenes []Scene) (string, error) {
	var told strings.Builder
	for _, scene := range scenes {
		told.WriteString(words.Truncate(scene.String(), maxScenes/2))
	}
	text, err := m.Ask(ctx, remember, Section("Earlier", memory)+Section("Latest scenes", told.String()), "")
	return words.Truncate(text, maxMemory), err
}
