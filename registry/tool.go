package registry

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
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

	args    *arguments
	prepare func(context.Context, Env, json.RawMessage) (Step, error)
	run     func(context.Context, Env, *store.Tx, json.RawMessage) (Result, error)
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
	// Harmless is set when it only creates a note, a task or a plain reminder, which outside text may cause.
	Harmless bool
	// Outside is set when the preview quotes outside text that is in none of the Rows.
	Outside bool
}

// Step is a prepared action, with its types erased.
type Step struct {
	Target          json.RawMessage
	Preview         string
	Pins            []store.Pin
	Due             time.Time
	Items           int
	Risky, Harmless bool
	Outside         bool // the preview holds outside text
}

// Query declares a tool that has no effect and nothing to prepare.
func Query[A any](spec Spec, read func(context.Context, Env, A) (Result, error)) *Tool {
	return Read(spec, func(_ context.Context, _ Env, args A) (Prepared[A], error) { return Prepared[A]{Target: args}, nil }, read)
}

// Read declares a tool that has no effect.
func Read[A, T any](spec Spec, prepare func(context.Context, Env, A) (Prepared[T], error),
	read func(context.Context, Env, T) (Result, error)) *Tool {
	return declare(spec, Reading, describe(reflect.TypeFor[A](), spec), prepare, func(ctx context.Context, env Env, _ *store.Tx, target T) (Result, error) {
		return read(ctx, env, target)
	})
}

// Local declares a tool that changes the database. What it writes with the transaction's Insert,
// Change and Remove, undo can reverse.
func Local[A, T any](spec Spec, prepare func(Env, A) (Prepared[T], error), apply func(Env, *store.Tx, T) (Result, error)) *Tool {
	return declare(spec, Applying, describe(reflect.TypeFor[A](), spec),
		func(_ context.Context, env Env, args A) (Prepared[T], error) { return prepare(env, args) },
		func(_ context.Context, env Env, tx *store.Tx, target T) (Result, error) {
			env.View = tx.View
			return apply(env, tx, target)
		})
}

// Remote declares a tool with an effect outside. If it is soft, its result must carry Undo. Its call
// returns a Refusal when nothing happened; after any other error, the outcome is unknown.
func Remote[A, T any](spec Spec, prepare func(context.Context, Env, A) (Prepared[T], error),
	call func(context.Context, Env, T) (Result, error)) *Tool {
	return declare(spec, Calling, describe(reflect.TypeFor[A](), spec), prepare, func(ctx context.Context, env Env, _ *store.Tx, target T) (Result, error) {
		return call(ctx, env, target)
	})
}

func declare[A, T any](spec Spec, kind Kind, args *arguments, prepare func(context.Context, Env, A) (Prepared[T], error),
	run func(context.Context, Env, *store.Tx, T) (Result, error)) *Tool {
	return &Tool{
		Spec: spec, Kind: kind, args: args,
		prepare: func(ctx context.Context, env Env, raw json.RawMessage) (Step, error) {
			var args A
			if err := json.Unmarshal(raw, &args); err != nil {
				return Step{}, err
			}
			prepared, err := prepare(ctx, env, args)
			if err != nil {
				return Step{}, err
			}
			return prepared.step(env)
		},
		run: func(ctx context.Context, env Env, tx *store.Tx, raw json.RawMessage) (Result, error) {
			var target T
			if err := json.Unmarshal(raw, &target); err != nil {
				return Result{}, err
			}
			return run(ctx, env, tx, target)
		},
	}
}

func (p Prepared[T]) step(env Env) (step Step, err error) {
	step = Step{Preview: p.Preview, Due: p.Due, Items: max(p.Items, 1), Risky: p.Risky, Harmless: p.Harmless, Outside: p.Outside}
	for _, row := range p.Rows {
		pin, err := env.Pin(row)
		if err != nil {
			return step, err
		}
		step.Pins, step.Outside = append(step.Pins, pin), step.Outside || store.Marked(row)
	}
	step.Target, err = json.Marshal(p.Target)
	return step, err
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
	if step, err = t.prepare(ctx, env, orEmpty(args)); step.Preview == "" {
		step.Preview = t.Describe(args)
	}
	return step, err
}

// Run carries out a prepared target. Only an Applying tool is given a transaction.
func (t *Tool) Run(ctx context.Context, env Env, tx *store.Tx, target json.RawMessage) (result Result, err error) {
	defer t.contain(&err)
	result, err = t.run(ctx, env, tx, target)
	result.Outside = result.Outside || t.Traits.Has(Outside)
	return result, err
}

// contain makes a tool's panic the failure of its action alone.
func (t *Tool) contain(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w: %s: %v", errPanic, t.Name, cause)
	}
}

// Allowed says why the tool may not be used in a turn, or returns nil.
func (t *Tool) Allowed(env Env) error {
	switch {
	case t.Level == Off:
		return Refuse("That is switched off. The owner can switch it on in TOOL_LEVELS.")
	case env.Person.Role == store.Guest && (!t.Traits.Has(Guests) || env.Origin != FromPhrase):
		return Refuse("Guests can only use this group's lists.")
	case env.Space.Shared && !t.Traits.Has(Groups):
		return Refuse("That's personal, so ask me in a private chat.")
	case t.Traits.Has(OwnerOnly) && env.Person.Role != store.Owner:
		return Refuse("Only the owner can do that.")
	case env.Turn.Unattended && env.Origin != FromProgram && !t.Traits.Has(Unattended):
		return Refuse("That only runs when you ask for it.")
	case env.Conversation.Channel == store.MCP && !t.ForAgents():
		return Refuse("Agents can't do that.")
	case t.Missing != "":
		return Refuse("%s", t.Missing)
	}
	return nil
}
