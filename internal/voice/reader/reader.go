// Package reader finds what is to be said of a reply, and speaks it a sentence at a time. It keeps no audio: a take
// lives in the page that asked for it.
package reader

import (
	"context"
	"errors"
	"slices"

	"errand/internal/services/speech"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

// The reasons why a reply is not read.
var (
	ErrNotFound = errors.New("you have no such reply: reload the page")
	ErrSecret   = errors.New("that may hold a code or a private link, so it is not read aloud")
)

// Kind says which of a person's texts is meant.
type Kind string

// The kinds. Each goes with the id of a turn, except Message.
const (
	Reply   Kind = "turn"
	Asked   Kind = "asked"   // the question that was a turn's first reply
	Message Kind = "message" // what Errand sent unprompted
)

// Line is a sentence.
type Line struct {
	Text   string // as it is shown
	Script string // as it is given to the voice, which may be with delivery tags
}

// Lines cuts a text, which may have delivery tags, into sentences.
func Lines(text string) (lines []Line) {
	for _, sentence := range speech.Sentences(text) {
		lines = append(lines, Line{Text: words.WithoutTags(sentence), Script: sentence})
	}
	return lines
}

// Reader reads replies aloud.
type Reader struct {
	DB       *store.DB
	Tools    *registry.Registry
	Voice    *speech.Voice
	Priority *speech.Priority
}

// Find returns the sentences of one of a person's replies.
func (r *Reader) Find(ctx context.Context, person store.Person, kind Kind, id int64) ([]Line, error) {
	v := r.DB.Read(ctx)
	if kind == Message {
		m, err := store.Lookup[store.Outgoing](v, id)
		if err != nil {
			return nil, err
		}
		if m == nil || m.PersonID != person.ID || m.Kind == store.Reply {
			return nil, ErrNotFound
		}
		return Lines(m.Text), r.checkSecrets(v, m.TurnID)
	}
	turn, err := store.Lookup[store.Turn](v, id)
	if err != nil {
		return nil, err
	}
	if turn == nil || turn.PersonID != person.ID {
		return nil, ErrNotFound
	}
	if kind == Reply {
		return r.LinesOf(ctx, *turn)
	}
	asked, err := v.QuestionsAsSent([]int64{id})
	if err != nil {
		return nil, err
	}
	if kind != Asked || len(asked) == 0 {
		return nil, ErrNotFound
	}
	return Lines(asked[0].Text), nil
}

// LinesOf returns the sentences of a turn's reply.
func (r *Reader) LinesOf(ctx context.Context, turn store.Turn) ([]Line, error) {
	v := r.DB.Read(ctx)
	if err := r.checkSecrets(v, turn.ID, turn.Answers); err != nil {
		return nil, err
	}
	var lines []Line
	for _, sentence := range speech.Sentences(turn.Reply) {
		lines = append(lines, Line{Text: sentence, Script: sentence})
	}
	if r.Voice == nil || !r.Voice.Performs {
		return lines, nil
	}
	// The turn keeps no delivery tags, but the messages that were made of it do.
	messages, err := v.RepliesIn(turn.ConversationID, []int64{turn.ID, turn.Answers})
	tagged := map[string]string{}
	for _, m := range messages {
		for _, line := range Lines(m.Text) {
			tagged[line.Text] = line.Script
		}
	}
	for i, line := range lines {
		if script, found := tagged[line.Text]; found {
			lines[i].Script = script
		}
	}
	return lines, err
}

// checkSecrets keeps sign-in links and pairing codes from the speech server, and from the room.
func (r *Reader) checkSecrets(v store.View, turnIDs ...int64) error {
	did, err := v.ActionsToShow(turnIDs...)
	givesSecret := func(a store.Action) bool {
		tool, err := r.Tools.Tool(a.Tool)
		return a.Status == store.ActionDone && (err != nil || tool.Traits.Has(registry.Secret))
	}
	if slices.ContainsFunc(did, givesSecret) {
		return ErrSecret
	}
	return err
}

// Say speaks a sentence, after any live speech and before background work. Its error is fit to show.
func (r *Reader) Say(ctx context.Context, line Line) (speech.PCM, error) {
	if err := r.Priority.Wait(ctx); err != nil {
		return speech.PCM{}, err
	}
	defer r.Priority.Hold()()
	return r.Voice.Say(ctx, line.Script)
}
