// Package registry says what a tool and a plan are, and holds the allowlist. A tool is declared once,
// with Query, Read, Local, Remote or Either; its schema, decoding and help all come from that.
package registry

import "encoding/json"

// Level is how much consent an action needs.
type Level string

// The levels. Off takes a tool out of the allowlist.
const (
	None Level = "none" // runs
	Soft Level = "soft" // runs, sends a receipt and can be undone
	Hard Level = "hard" // waits for a yes
	Off  Level = "off"
)

// Trait is a set of facts about a tool that policy acts on.
type Trait uint

// The traits.
const (
	Outside    Trait = 1 << iota // it returns text that the person did not type
	Groups                       // it is allowed in a group, so it shows nothing personal there
	Guests                       // a group's guests may use it, by phrases
	Unattended                   // a model may choose it with no person present
	OwnerOnly                    // members may not use it
	Leaks                        // it sends its arguments to an outside service
	Secret                       // its reply holds a code, which no prompt may see
	ModelFirst                   // a model fills its arguments better than its phrases do
	Everyday                     // it is offered to a model when the message gives few clues
	Slow                         // it may take long, so later messages do not wait for it
	Unlisted                     // no model is offered it, unless its rule finds that a message calls for it
	// Irrevocable is for a local tool or a read whose effect leaves Errand or cannot be undone.
	Irrevocable
	// AnswersReminder lets it run even when no reply can be sent.
	AnswersReminder
	// DirectOnly keeps it for a dashboard form, or a signed-in caller of the API, who asks for this very tool.
	DirectOnly
	// AskedOnly keeps it from models and schedules.
	AskedOnly
	// HardUnlessTyped makes it wait for a yes, unless the person asked for it in their own words.
	HardUnlessTyped
	// HardUnlessProgram makes it wait for a yes, unless a program asked for it. Words may be misread.
	HardUnlessProgram
	// AlwaysHard lets no setting lower its level. It can still be switched off.
	AlwaysHard
	// Probes lets its prepare fetch what the arguments name, when Env.MayProbe says so.
	Probes
	// Revisable keeps its question open after a "yes but", until another such tool asks in its place.
	Revisable
	// TakesFiles lets a caption that asks for it use the message's documents, which are then not added to the knowledge base.
	TakesFiles
	// Metered is for a read that calls a model itself. The limits on spending apply, and its result says what it Used.
	Metered
	// Translatable is for a read whose summary is Errand's own English, and no stored text. A model may translate that.
	Translatable
	// Extra keeps its examples out of help.
	Extra
)

// Has reports whether t includes other.
func (t Trait) Has(other Trait) bool { return t&other == other }

// Spec is a tool's manual entry.
type Spec struct {
	Name   string // namespace.verb
	About  string // one line
	Level  Level
	Traits Trait

	// Examples are messages that its phrases, in planner/english, match. Help shows them, and a miss suggests the nearest.
	Examples []string

	// Finders say whether the kinds of thing exist that this family's phrases and ref tags name. Any one
	// tool of the family declares each.
	Finders []Finder
	// Domains are those of the arguments whose values a phrase needs to recognise.
	Domains []Domain
	// Instead says how to go about it, to someone whom DirectOnly or AskedOnly turns away.
	Instead string

	// AnyOf names optional arguments of which at least one must be given.
	AnyOf []string
	// Stops, if set, reports whether some arguments only make a reminder stop. Such a use counts as AnswersReminder.
	Stops func(args json.RawMessage) bool
	// Missing, if set, says which setting the tool lacks. It is not offered, and asking for it gets this sentence.
	Missing string
	// Server names the program that a foreign tool belongs to. Its description is outside text.
	Server string
	// Digest stands for the whole definition of a foreign tool. A lowered level holds only while it is the same.
	Digest string
}
