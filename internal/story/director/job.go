package director

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"errand/internal/story"
	"errand/internal/words"
)

const (
	scenesInAct = 6
	maxDetails  = 3
	maxLine     = 240 // characters
)

const (
	briefInstructions = `You are the Director of a mystery, and you alone know its truth. A Writer, who must never learn it, narrates.
Brief the Writer for the next scene. Answer in JSON: {"behaviour": [two or three short lines], "decoy": one short line}.
Each line of behaviour is something that the player could see or hear now, which fits the truth, the act and their move. Give a clue when they have earned it.
The decoy reads like the others, and means nothing. Give no reasons, motives, thoughts or true identities.`
	briefSchema = `{"type":"object","additionalProperties":false,"required":["behaviour","decoy"],"properties":{` +
		`"behaviour":{"type":"array","items":{"type":"string"}},"decoy":{"type":"string"}}}`

	reviewInstructions = `You are the Director of a mystery, and you alone know its truth. Review the Writer's draft.
Ask for a revision only if it contradicts the truth or states it outright. Clues are welcome.
Answer in JSON: {"revise": true or false, "passage": the words at fault, copied exactly from the draft, or ""}.`
	reviewSchema = `{"type":"object","additionalProperties":false,"required":["revise","passage"],"properties":{` +
		`"revise":{"type":"boolean"},"passage":{"type":"string"}}}`
)

func (j job) do(ctx context.Context) answer {
	model := &story.Model{Options: j.Model}
	a, err := j.perform(ctx, model)
	if err != nil {
		a = answer{Refusal: err.Error()}
	}
	a.Used = model.Used
	return a
}

func (j job) perform(ctx context.Context, model *story.Model) (a answer, err error) {
	if j.Task == sealing {
		t, err := writeTruth(ctx, model, j.State)
		if err != nil {
			return a, err
		}
		a.Sealed, err = seal(j.KeyFile, t)
		return a, err
	}
	t, err := unseal(j.KeyFile, j.Sealed)
	if err != nil {
		return a, err
	}
	switch j.Task {
	case briefing:
		a.Brief, err = j.brief(ctx, model, t)
	case reviewing:
		a.Verdict, err = j.review(ctx, model, t)
	case revealing:
		a.Document = t.Document
	}
	return a, err
}

func (j job) material(t truth) string {
	act := min(1+j.State.Played/scenesInAct, 3)
	return story.Section("The truth", t.Document) + j.State.String() + story.Section("Now", fmt.Sprintf("Act %d of 3.", act))
}

// brief passes on only lines that the guard lets through, in an order that does not show which is the decoy.
// An answer in any other form may be the Director's reasoning, so none of it is passed on.
func (j job) brief(ctx context.Context, model *story.Model, t truth) (b story.Brief, err error) {
	text, err := model.Ask(ctx, briefInstructions, j.material(t), briefSchema)
	if err != nil {
		return b, err
	}
	said, _ := decode[struct {
		Behaviour []string `json:"behaviour"`
		Decoy     string   `json:"decoy"`
	}](text)
	guard := newGuard(t, j.State)
	for _, c := range t.Characters {
		b.Cast = append(b.Cast, guard.pass(c.Name+": "+c.Appears))
	}
	for _, line := range said.Behaviour[:min(len(said.Behaviour), maxDetails)] {
		b.Details = append(b.Details, guard.pass(line))
	}
	b.Details = append(b.Details, guard.pass(said.Decoy))
	isEmpty := func(line string) bool { return line == "" }
	b.Cast = slices.DeleteFunc(b.Cast, isEmpty)
	b.Details = slices.DeleteFunc(b.Details, isEmpty)
	slices.Sort(b.Cast) // a model tends to start or end with the culprit
	rand.Shuffle(len(b.Details), func(i, k int) { b.Details[i], b.Details[k] = b.Details[k], b.Details[i] })
	return b, nil
}

// review clears a draft if the answer cannot be read, since whoever wrote that draft knew nothing.
func (j job) review(ctx context.Context, model *story.Model, t truth) (Verdict, error) {
	text, err := model.Ask(ctx, reviewInstructions, j.material(t)+story.Section("The draft", j.Draft), reviewSchema)
	v, _ := decode[Verdict](text)
	if !v.Revise || !strings.Contains(j.Draft, v.Passage) {
		v.Passage = ""
	}
	v.Passage = words.Clip(v.Passage, 2*maxLine)
	return v, err
}

// decode reads the JSON object in a model's answer, whatever stands around it.
func decode[T any](text string) (T, bool) {
	var value, zero T
	start := strings.Index(text, "{")
	if start < 0 || json.NewDecoder(strings.NewReader(text[start:])).Decode(&value) != nil {
		return zero, false
	}
	return value, true
}
