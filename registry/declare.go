package registry

import (
	"context"
	"encoding/json"
	"reflect"

	"errand/store"
)

// Query declares a tool that has no effect and nothing to prepare.
func Query[A any](spec Spec, read func(context.Context, Env, A) (Result, error)) *Tool {
	return declare(spec, Reading, reflect.Value{}, reflect.ValueOf(read))
}

// Read declares a tool that has no effect.
func Read[A, T any](spec Spec, prepare func(context.Context, Env, A) (Prepared[T], error),
	read func(context.Context, Env, T) (Result, error)) *Tool {
	return declare(spec, Reading, reflect.ValueOf(prepare), reflect.ValueOf(read))
}

// Local declares a tool that changes the database. What it writes with the transaction's Insert,
// Change and Remove, undo can reverse.
func Local[A, T any](spec Spec, prepare func(Env, A) (Prepared[T], error), apply func(Env, *store.SpaceTx, T) (Result, error)) *Tool {
	return declare(spec, Applying, reflect.ValueOf(prepare), reflect.ValueOf(apply))
}

// Remote declares a tool with an effect outside. If it is soft, its result must carry Undo. Its call
// returns a Refusal when nothing happened; after any other error, the outcome is unknown.
func Remote[A, T any](spec Spec, prepare func(context.Context, Env, A) (Prepared[T], error),
	call func(context.Context, Env, T) (Result, error)) *Tool {
	return declare(spec, Calling, reflect.ValueOf(prepare), reflect.ValueOf(call))
}

// Placed is the target of a tool that is declared with Either.
type Placed interface {
	// IsLocal reports whether acting on it changes only the database.
	IsLocal() bool
}

// Either declares a tool that runs as Local for some targets, and as Remote for the others. If all are
// local, call may be nil: the tool is then a Local that may use the network while it prepares.
func Either[A any, T Placed](spec Spec, prepare func(context.Context, Env, A) (Prepared[T], error),
	apply func(Env, *store.SpaceTx, T) (Result, error), call func(context.Context, Env, T) (Result, error)) *Tool {
	t := Remote(spec, prepare, call)
	t.apply = function{reflect.ValueOf(apply)}
	return t
}

// KindFor is the tool's kind for one prepared target.
func (t *Tool) KindFor(target json.RawMessage) Kind {
	if !t.apply.value.IsValid() {
		return t.Kind
	}
	decoded := reflect.New(t.apply.input()).Interface()
	if json.Unmarshal(target, decoded) == nil && decoded.(Placed).IsLocal() {
		return Applying
	}
	return t.Kind
}

func declare(spec Spec, kind Kind, prepare, run reflect.Value) *Tool {
	t := &Tool{Spec: spec, Kind: kind, prepare: function{prepare}, run: function{run}}
	if prepare.IsValid() {
		t.args = describe(t.prepare.input(), spec)
	} else {
		t.args = describe(t.run.input(), spec)
	}
	return t
}

// function is one of a tool's functions, whose type its declaration has checked. It is called by
// reflection, since generic wrappers are compiled anew for each tool and add over a megabyte.
type function struct{ value reflect.Value }

// input is the type of its last parameter: the arguments, or the target.
func (f function) input() reflect.Type { return f.value.Type().In(f.value.Type().NumIn() - 1) }

func (f function) call(input json.RawMessage, first ...reflect.Value) (reflect.Value, error) {
	decoded := reflect.New(f.input())
	if err := json.Unmarshal(input, decoded.Interface()); err != nil {
		return reflect.Zero(f.value.Type().Out(0)), err
	}
	out := f.value.Call(append(first, decoded.Elem()))
	err, _ := reflect.TypeAssert[error](out[1])
	return out[0], err
}

func (t *Tool) resolve(ctx context.Context, env Env, args json.RawMessage) (step Step, err error) {
	if !t.prepare.value.IsValid() {
		return Step{Target: args, Items: 1}, nil
	}
	first := []reflect.Value{reflect.ValueOf(ctx), reflect.ValueOf(env)}
	if t.Kind == Applying {
		first = first[1:]
	}
	typed, err := t.prepare.call(args, first...)
	if err != nil {
		return step, err
	}
	var p Prepared[any]
	for i := range typed.NumField() {
		reflect.ValueOf(&p).Elem().Field(i).Set(typed.Field(i))
	}
	step = Step{
		Preview: p.Preview, Due: p.Due, Items: max(p.Items, 1), Risky: p.Risky, Shares: p.Shares, Harmless: p.Harmless, ForUndo: p.ForUndo,
		Outside: p.Outside, Replaces: p.Replaces, Files: p.Files,
	}
	for _, row := range p.Rows {
		pin, err := env.Pin(row)
		if err != nil {
			return step, err
		}
		step.Pins = append(step.Pins, pin)
		step.Outside = step.Outside || store.Marked(row) || store.IsSharedByOther(row, env.Person.ID)
	}
	step.Target, err = json.Marshal(p.Target)
	return step, err
}

func (t *Tool) perform(ctx context.Context, env Env, tx *store.Tx, target json.RawMessage) (Result, error) {
	first := []reflect.Value{reflect.ValueOf(ctx), reflect.ValueOf(env)}
	run := t.run
	if t.KindFor(target) == Applying {
		if t.apply.value.IsValid() {
			run = t.apply
		}
		confined := tx.Like(env.SpaceView)
		env.SpaceView = confined.SpaceView
		env.AwaitSend = nil // no send can be recorded while this transaction is open
		first = []reflect.Value{reflect.ValueOf(env), reflect.ValueOf(confined)}
	}
	result, err := run.call(target, first...)
	return result.Interface().(Result), err
}
