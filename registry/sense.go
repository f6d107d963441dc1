package registry

import (
	"context"

	"errand/store"
)

// Sense makes something of one kind of file that can come with a message. It changes nothing.
type Sense struct {
	Kind store.FileKind
	// Take reads env.Turn.Files[i]. A Refusal is shown to the person.
	Take func(ctx context.Context, env Env, i int) (Perception, error)
}

// Perception is what a file amounts to. One of its fields is set.
type Perception struct {
	Said   string  // the sender's own words, which are then handled as if typed
	Shown  string  // outside text, which the message quotes
	Action *Action // what to do with the file
}
