// Package senses hears voice notes, looks at photos, and knows when a reply is wanted aloud.
package senses

import (
	"context"
	"slices"
	"strings"

	"errand/internal/services/speech"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

// maxRecording is the size of the largest voice note, in bytes.
const maxRecording = 20 << 20

const (
	maxMinutes    = 10
	maxTranscript = 20_000 // characters
	maxVocabulary = 500    // bytes: Whisper reads only the last 224 tokens of a prompt
	rambling      = 50     // words
)

// ReadFile downloads a message's file. Its error completes "I couldn't read that file: ...".
type ReadFile func(ctx context.Context, channel string, file store.File, limit int64) ([]byte, error)

// Hearing transcribes voice notes. With a nil server it fetches nothing, and names the setting.
func Hearing(server *speech.Whisper, read ReadFile) registry.Sense {
	return registry.Sense{Kind: store.VoiceFile, Take: func(ctx context.Context, env registry.Env, file registry.Attachment) (p registry.Perception, err error) {
		switch {
		case server == nil:
			return p, registry.Refuse("I can't listen to voice messages, so please type it. The owner can name a Whisper server in STT_BASE_URL.")
		case file.Seconds > maxMinutes*60:
			return p, registry.Refuse("That recording is over %d minutes long, so I didn't listen. Send it in shorter pieces.", maxMinutes)
		}
		recording, err := read(ctx, env.Conversation.Channel, file.File, maxRecording)
		if err != nil {
			return p, registry.Refuse("I couldn't listen to that: %v.", err)
		}
		names, err := Vocabulary(env)
		if err != nil {
			return p, err
		}
		if len(recording) > 0 {
			p.Said, err = server.Transcribe(ctx, recording, names)
			if err != nil {
				return p, registry.Refuse("I couldn't listen to that, so I did nothing. %v", err)
			}
		}
		switch {
		case p.Said == "":
			return p, registry.Refuse("I heard no request in that, so I did nothing. Say it again, or type it.")
		case len([]rune(p.Said)) > maxTranscript:
			return p, registry.Refuse("That recording says more than I can take at once. Send it in shorter pieces.")
		}
		p.Typed = Typed(p.Said)
		return p, nil
	}}
}

// Vocabulary is the names that the space knows, newest first. A group knows only its own, and the speaker's.
func Vocabulary(env registry.Env) (names []string, err error) {
	const each = 30
	var members, contacts, lists []string
	if !env.Space.Shared {
		var household []store.Person
		household, err = env.Household()
		for _, p := range household[:min(len(household), each)] {
			members = append(members, p.Name)
		}
	}
	if err == nil {
		err = env.Here().Model(&store.Contact{}).Where("NOT outside").Order("id DESC").Limit(each).Pluck("name", &contacts).Error
	}
	if err == nil {
		err = env.Here().Model(&store.Task{}).Where("list <> '' AND NOT outside").Group("list").Order("max(id) DESC").Limit(each/3).Pluck("list", &lists).Error
	}
	room := maxVocabulary
	for _, name := range slices.Concat([]string{env.Person.Name}, members, lists, contacts) {
		if name != "" && len(name) < room && !slices.Contains(names, name) {
			names = append(names, name)
			room = room - len(name) - len(", ")
		}
	}
	return names, err
}

// Typed is what the person would have typed. Nobody can say the colon of "note: ...", and a long
// ramble is a brain dump unless it says what else it is.
func Typed(said string) string {
	if at := strings.IndexAny(said, ",.;"); at > 0 && strings.HasPrefix(said[at+1:], " ") {
		heading := strings.Fields(strings.ToLower(said[:at]))
		if len(heading) > 0 && words.Among(heading[len(heading)-1], "note dump journal task todo to-do idea self") &&
			!slices.ContainsFunc(heading[:len(heading)-1], func(word string) bool { return !words.Among(word, "a new add take make brain note to") }) {
			return said[:at] + ":" + said[at+1:]
		}
	}
	fields := strings.Fields(strings.ToLower(said))
	if len(fields) < rambling || words.Among(strings.Trim(fields[0], ",.:"), "note journal dump brain email draft reply research answer") ||
		strings.HasSuffix(said, "?") {
		return said
	}
	return "dump: " + said
}
