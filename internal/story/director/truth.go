package director

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"

	"errand/internal/story"
	"errand/internal/ticks"
)

const (
	truthInstructions = `You are the Director of a new interactive mystery. Invent its hidden truth, which nothing may later change.
Write in the language of the premise, and keep each text to a sentence or two. Answer in JSON:
{"characters": [three to five of {"name", "appears": what anybody can see of them, "really": who they really are, and what they have done}],
"acts": [exactly three, each what happens and what can be found out],
"clues": [three to six of {"clue": something to see or hear, "reveals": what it shows}],
"giveaways": [a few words or phrases that would spoil it at once]}
The player is not among the characters.`
	truthSchema = `{"type":"object","additionalProperties":false,"required":["characters","acts","clues","giveaways"],"properties":{` +
		`"characters":{"type":"array","items":{"type":"object","additionalProperties":false,"required":["name","appears","really"],` +
		`"properties":{"name":{"type":"string"},"appears":{"type":"string"},"really":{"type":"string"}}}},` +
		`"acts":{"type":"array","minItems":3,"maxItems":3,"items":{"type":"string"}},` +
		`"clues":{"type":"array","items":{"type":"object","additionalProperties":false,"required":["clue","reveals"],` +
		`"properties":{"clue":{"type":"string"},"reveals":{"type":"string"}}}},` +
		`"giveaways":{"type":"array","items":{"type":"string"}}}}`
)

// plot is a truth as the model gives it.
type plot struct {
	Characters []character `json:"characters"`
	Acts       []string    `json:"acts"`
	Clues      []clue      `json:"clues"`
	Giveaways  []string    `json:"giveaways"`
}

type character struct {
	Name    string `json:"name"`
	Appears string `json:"appears"`
	Really  string `json:"really"`
}

type clue struct {
	Clue    string `json:"clue"`
	Reveals string `json:"reveals"`
}

// truth is what is encrypted.
type truth struct {
	plot
	Prose    string // in place of the plot, from a server that ignored the schema
	Document string // all of it for people, which is what the seal is of
}

func writeTruth(ctx context.Context, model *story.Model, s story.State) (t truth, err error) {
	text, err := model.Ask(ctx, truthInstructions, s.String(), truthSchema)
	if err != nil {
		return t, err
	}
	t.plot, _ = decode[plot](text)
	if len(t.Characters) == 0 {
		t = truth{Prose: text}
	}
	t.Document = t.write(rand.Text())
	return t, nil
}

// write words the document. Its salt keeps anyone from testing a guess against the seal. It has no tick, so a reply shows it unchanged.
func (t truth) write(salt string) string {
	var characters, acts, clues []string
	for _, c := range t.Characters {
		characters = append(characters, fmt.Sprintf("%s\nSeems: %s\nReally: %s", c.Name, c.Appears, c.Really))
	}
	for i, act := range t.Acts {
		acts = append(acts, fmt.Sprintf("Act %d: %s", i+1, act))
	}
	for _, c := range t.Clues {
		clues = append(clues, fmt.Sprintf("Clue: %s\nShows: %s", c.Clue, c.Reveals))
	}
	var document strings.Builder
	for _, part := range []string{t.Prose, strings.Join(characters, "\n\n"), strings.Join(acts, "\n"), strings.Join(clues, "\n\n")} {
		if part != "" {
			document.WriteString(part + "\n\n")
		}
	}
	return strings.TrimSpace(ticks.Drop(document.String()) + "Salt: " + salt)
}
