package english

import (
	"errors"

	"errand/internal/when"
	"errand/registry"
)

// Rule is how people word the requests of one tool.
type Rule struct {
	Tool string
	// Phrases are sentence templates, such as "(finish|tick off) [the] task {task}".
	Phrases []string
	// IfReady are phrases so loose that they count only once the tool's service is set up.
	IfReady []string
	// Slots are the kinds of slot that the phrases use, beyond the built-in ones.
	Slots []Slot
	// Keywords are other words that people use for this. They decide which tools a model is shown.
	Keywords string
	// CalledFor, if set, reports whether a message speaks of an unlisted tool so plainly that a model is shown it after all.
	CalledFor func(message string) bool

	// Check, if set, looks at a match with the whole message in view, and may rewrite its arguments. It
	// returns nil, errDeclined, errSeveral, a *registry.Ask or a *registry.Refusal.
	Check func(*Match) error
	// Target returns what a tentative phrase must find, or the zero Thing if Check has seen to that.
	// Without it, that is the thing named by the first argument that refers to one.
	Target func(*Match) registry.Thing
	// Amended, if set, is Check for the answer to a question about a missing detail. If it declines,
	// the message was no answer.
	Amended func(*Match) error
	// Supplement, if set, adds to a model's arguments those that it is not shown. It has the message, and no conversation.
	Supplement func(*Match)
}

var (
	// errDeclined hands the message to the next phrase, or to a model.
	errDeclined = errors.New("the phrase was not meant for this tool")
	// errSeveral ends the search: no one phrase can account for the message.
	errSeveral = errors.New("the message makes more than one request")
)

// declineIf is the result of a Check with one reason to decline.
func declineIf(unmeant bool) error {
	if unmeant {
		return errDeclined
	}
	return nil
}

// Conversation is what a reading may know beside the message, as things stood when that was sent.
// Asking changes nothing.
type Conversation interface {
	// Times is what times in the message count from.
	Times() when.Ref
	// Allows reports whether the sender may use a tool here.
	Allows(tool *registry.Tool) bool
	// Has reports whether a thing exists that a tool might be asked to use.
	Has(tool *registry.Tool, thing registry.Thing) bool
	// Describe returns the words and the time of a thing, if just one is meant and its words are the person's own.
	Describe(thing registry.Thing) (registry.Description, bool)
	// Changed reports whether the person's last message changed something, a moment ago.
	Changed() bool
	// AwaitsText reports whether Errand has asked for words of any kind, such as the text of a note.
	AwaitsText() bool
	// Quotes reports whether the message replies to another, or quotes one.
	Quotes() bool
	// Amends returns the tool whose question the message answers with a "yes but", or "".
	Amends() string
	// HasModel reports whether a model would get a message that no phrase takes.
	HasModel() bool
}

// Command is a request that a phrase accounts for.
type Command struct {
	Tool   *registry.Tool
	Action registry.Action
	// Tentative is set if its words alone would not have been enough.
	Tentative bool
	// Objection, if set, says why it cannot run as it was worded.
	Objection *Objection

	stated   bool   // it keeps a statement, which named no command
	verbatim string // the words that it keeps exactly as typed, if any
}

// Objection is a question about a command's wording, or else a refusal of it.
type Objection struct {
	Ask     *registry.Ask `json:"ask,omitempty"`
	Refusal string        `json:"refusal,omitempty"`
}

// objectionTo returns what a check's error says to the person, or nil if there is no error.
func objectionTo(err error) *Objection {
	if err == nil {
		return nil
	}
	if ask, ok := errors.AsType[*registry.Ask](err); ok {
		return &Objection{Ask: ask}
	}
	return &Objection{Refusal: err.Error()}
}

// Err returns the objection as the error that a tool would have given.
func (o *Objection) Err() error {
	if o.Ask != nil {
		return o.Ask
	}
	return registry.Refuse("%s", o.Refusal)
}
