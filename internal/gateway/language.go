package gateway

import (
	"slices"

	"errand/internal/locale"
	"errand/planner"
	"errand/registry"
	"errand/store"
)

// languageMemory is how many of a person's messages are searched for the language of the one before.
const languageMemory = 20

// isOwnWriting reports whether a person wrote or spoke the turn's message.
func (t *turn) isOwnWriting() bool {
	isCanned := t.row.Button || t.Direct || t.row.Unattended
	return !isCanned && !t.row.Forwarded && !t.isAgents()
}

// writtenIn is the language that its message is read in. Buttons speak English.
func (t *turn) writtenIn() locale.Language {
	if t.row.Button {
		return locale.English
	}
	return t.lang()
}

// inEnglish is its message, or the English for that if it is a short reply.
func (t *turn) inEnglish() string {
	if short, ok := t.writtenIn().InEnglish(t.row.Text); ok {
		return short
	}
	return t.row.Text
}

// newLanguage returns the language that a message changes its writer's to, or nil. It must be clearly in that, and so
// must the last of theirs that told anything, so that one pasted text changes nothing.
func newLanguage(t *turn) (*locale.Language, error) {
	isOwnWriting := t.isOwnWriting() && !t.isRooms()
	if t.person.LanguageFixed || t.row.Plan != "" || !isOwnWriting {
		return nil, nil
	}
	guess := locale.Detect(t.row.Text, t.lang())
	if guess.Certainty != locale.Clear || guess.Language == t.lang() {
		return nil, nil
	}
	earlier, err := t.view.WrittenBefore(t.row, languageMemory)
	if err != nil {
		return nil, err
	}
	for _, text := range earlier {
		before := locale.Detect(text, t.lang())
		if before.Certainty == locale.Unknown {
			continue
		}
		if before.Language != guess.Language {
			return nil, nil
		}
		break
	}
	return &guess.Language, nil
}

// replyLanguage is the one for words that only answer the message, which is in some language. Unless the person
// has chosen theirs, that is the message's own where it is clear.
func (t *turn) replyLanguage() locale.Language {
	guess := locale.Detect(t.row.Text, t.lang())
	if t.person.LanguageFixed || !t.isOwnWriting() || guess.Certainty != locale.Clear {
		return t.lang()
	}
	return guess.Language
}

// replyIn names the language that a model is to answer in, or is "" if it may follow the message.
func (t *turn) replyIn() string {
	lang := t.replyLanguage()
	isFree := lang.IsEnglish() && !t.person.LanguageFixed
	if isFree || t.row.IsCheck() { // code reads the answer to a check
		return ""
	}
	return lang.Name()
}

func needsModel(t *turn, reading planner.Reading) *ending {
	const sentence = `I need a model to understand %s, and none is set up. The owner can name one in LLM_MODEL. ` +
		`Until then, write to me in English: "commands" shows how.`
	lang := t.replyLanguage()
	name := reading.Foreign.Name()
	if lang == reading.Foreign {
		name = lang.OwnName()
	}
	return failed(lang.Sprintf(sentence, name))
}

// replannedQuestions returns the open questions for a detail whose tool a plan uses anew. In another language it is a
// model that reads the answer to one, and the question must not be left to expire as though nothing had been done.
func replannedQuestions(t *turn, plan registry.Plan) (replanned []store.Question, err error) {
	if t.lang().IsEnglish() || !t.isOwnWriting() {
		return nil, nil
	}
	open, err := t.view.OpenQuestions(t.person.ID)
	if err != nil {
		return nil, err
	}
	for _, q := range open {
		if q.Field == "" || q.SpaceID != t.space.ID {
			continue
		}
		waiting, err := store.Get[store.Action](t.view, q.ActionID)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(plan.Actions, func(a registry.Action) bool { return a.Tool == waiting.Tool }) {
			replanned = append(replanned, q)
		}
	}
	return replanned, nil
}
