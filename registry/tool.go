package registry

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"errand/store"
)

// Kind is what running a tool does, which decides what a crash in the middle of it means.
type Kind int

// The kinds of tool.
const (
	Reading  Kind = iota // no effect: safe to repeat
	Applying             // a change inside one transaction
	Calling              // an effect outside: never repeated unasked
)

// Tool is a declared tool, with its types erased.
type Tool struct {
	Spec
	Kind Kind

	chosen       atomic.Pointer[Level] // the owner's choice, if any
	args         *arguments
	prepare, run function // a Query has no prepare
	apply        function // for the local targets of a tool declared with Either
}

// Level is the tool's level as it stands: the owner's choice, or else the one that it was declared with.
func (t *Tool) Level() Level {
	if chosen := t.chosen.Load(); chosen != nil {
		return *chosen
	}
	return t.Spec.Level
}

// SetLevel applies the owner's choice of level, at once. One that the tool does not take leaves it hard.
func (t *Tool) SetLevel(level Level) {
	if !t.Takes(level) {
		level = Hard
	}
	t.chosen.Store(&level)
}

// Takes reports whether the owner may choose a level for the tool.
func (t *Tool) Takes(level Level) bool {
	lowers := level == None || level == Soft
	return !lowers || !t.Traits.Has(AlwaysHard)
}

// Prepared is what a tool's prepare function makes of the person's words. Preparing changes nothing.
type Prepared[T any] struct {
	// Target is exactly what to act on. It is stored as JSON while it waits for a yes.
	Target T
	// Preview says what will happen, in the imperative and with no full stop: Delete task "dentist".
	Preview string
	// Rows are the stored rows that it acts on. If one changes before the yes, the person is asked again.
	Rows []store.Row
	// Due is the resolved instant, if the action has one.
	Due time.Time
	// Items counts what it will change, if that is more than one thing.
	Items int
	// Risky makes this one use of the tool hard.
	Risky bool
	// Shares is set when it lets other people see what was private. From a model it needs a yes.
	Shares bool
	// Harmless is set when it only creates a note, a task or a plain reminder, which outside text may cause.
	Harmless bool
	// ForUndo is set for a use that is meant as the inverse of another. From a model it needs a yes.
	ForUndo bool
	// Outside is set when the preview quotes outside text that is in none of the Rows.
	Outside bool
	// Replaces is an open question of the person's, which dies when this action's own is asked.
	Replaces int64
	// Files go with the question, if there is one.
	Files []store.Enclosure
}

// Step is a prepared action, with its types erased.
type Step struct {
	Target          json.RawMessage
	Preview         string
	Pins            []store.Pin
	Due             time.Time
	Items           int
	Risky, Harmless bool
	Shares          bool
	ForUndo         bool
	Outside         bool // the preview holds outside text
	Replaces        int64
	Files           []store.Enclosure
}

// Prepare checks that the tool may be used here and with these arguments, and resolves them.
func (t *Tool) Prepare(ctx context.Context, env Env, args json.RawMessage) (step Step, err error) {
	defer t.contain(&err)
	if err := t.Allowed(env); err != nil {
		return step, err
	}
	if err := t.Check(args); err != nil {
		return step, Refuse("I couldn't use that: %v.", err)
	}
	step, err = t.resolve(ctx, env, orEmpty(args))
	if step.Preview == "" {
		step.Preview = t.Describe(args)
	}
	return step, err
}

// Run carries out a prepared target. Only an Applying tool is given a transaction.
func (t *Tool) Run(ctx context.Context, env Env, tx *store.Tx, target json.RawMessage) (result Result, err error) {
	defer t.contain(&err)
	result, err = t.perform(ctx, env, tx, target)
	result.Outside = result.Outside || t.Traits.Has(Outside)
	return result, err
}

// Look asks a finder whether a thing exists that the tool might be given.
func (t *Tool) Look(ctx context.Context, env Env, finder Finder, thing Thing) (err error) {
	defer t.contain(&err)
	return finder.Find(ctx, env, thing)
}

// contain makes a tool's panic the failure of its action alone.
func (t *Tool) contain(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w: %s: %v", errPanic, t.Name, cause)
	}
}

// Allowed says why a person may not use the tool in a chat, whoever plans it, or returns nil.
func (t *Tool) Allowed(env Env) error {
	switch {
	case t.Level() == Off:
		return Refuse("That is switched off. The owner can switch it on in Settings, or in TOOL_LEVELS.")
	case env.Person.Role == store.Guest && !t.Traits.Has(Guests):
		return Refuse("Guests can only use this group's lists.")
	case env.Space.IsRoom() && !roomMayUse(t):
		return RoomRefusal()
	case env.Space.Shared && !env.Space.IsRoom() && !t.Traits.Has(Groups):
		return Refuse("That's personal, so ask me in a private chat.")
	case t.Traits.Has(OwnerOnly) && env.Person.Role != store.Owner:
		return Refuse("Only the owner can do that.")
	case env.Conversation.Channel == store.MCP && !agentMayUse(env.Conversation.Thread, t):
		return Refuse("That is outside this agent's scopes.")
	case t.Missing != "":
		return Refuse("%s", t.Missing)
	}
	return nil
}

// RefersToThings reports whether any of the tool's arguments names something that is stored.
func (t *Tool) RefersToThings() bool {
	return slices.ContainsFunc(t.Fields(), func(f Field) bool { return f.Refers != "" })
}
