// Package gateway runs a turn from start to finish: it takes a message from the inbox, plans, passes
// each action through the gate, runs it, and puts the reply in the outbox. Start with turn.go.
package gateway

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"errand/internal/crash"
	"errand/planner"
	"errand/registry"
	"errand/store"
)

const defaultDeadline = 2 * time.Minute

// Chats is what a turn needs of the channels, beyond the outbox.
type Chats interface {
	// Typing shows that Errand is at work.
	Typing(ctx context.Context, conversationID int64)
	// Draft shows a model's wording so far for a turn on a channel, or withdraws it if that is "". It does not wait.
	Draft(turn store.Turn, channel, text string)
	// EndDraft is for when a turn that had a draft has stopped.
	EndDraft(ctx context.Context, turn store.Turn)
	// Flushed waits until a send that is under way has been recorded.
	Flushed(ctx context.Context, conversationID int64)
	// Capped reports whether a channel may send no more replies today.
	Capped(ctx context.Context, channel string) (bool, error)
}

// Habits is what a person asks for again and again.
type Habits interface {
	// Known returns the action for a message that no phrase matches, or nil.
	Known(env registry.Env, text string) *registry.Action
	// Remark may add a line to the reply to a model's plan.
	Remark(env registry.Env, plan registry.Plan) string
}

// Voice is what speaks replies, beside writing them.
type Voice interface {
	// CanSpeak reports whether a speech service is set up.
	CanSpeak() bool
	// Excuse is the sentence that says why a reply on a channel cannot be spoken, or "".
	Excuse(channel string) string
}

// Options are a gateway's parts and limits.
type Options struct {
	DB        *store.DB
	Tools     *registry.Registry
	Reader    *planner.Reader
	Catalogue *planner.Catalogue
	Model     *planner.Model // nil if there is none
	Recallers []registry.Recaller
	Senses    []registry.Sense
	Voice     Voice // nil if no reply is ever spoken
	Chats     Chats
	Log       *slog.Logger
	Habits    Habits     // nil if there are none
	Crashes   *crash.Log // nil if none is kept

	DryRun   bool
	Deadline time.Duration // of one turn
	Limits   Limits
	// ApproveElsewhere names a channel on which a hard action cannot be both asked for and approved.
	ApproveElsewhere string
	// SpeechStyle tells a model how to word a reply that will be spoken. It is never stored.
	SpeechStyle string
}

// Gateway is the one way to run a tool.
type Gateway struct {
	Options

	intake      intake
	interpreter interpreter
	adviser     adviser
	gate        gate
	executor    executor
	replier     replier
	underway    underway
}

// New returns a gateway, which does nothing until it is run.
func New(o Options) *Gateway {
	o.Deadline = cmp.Or(o.Deadline, defaultDeadline)
	meter := newMeter(o.Limits)
	return &Gateway{
		Options:     o,
		intake:      intake{senses: o.Senses, voice: o.Voice, chats: o.Chats, meter: meter, log: o.Log},
		interpreter: interpreter{reader: o.Reader, catalogue: o.Catalogue, habits: o.Habits, chats: o.Chats},
		adviser: adviser{
			model: o.Model, catalogue: o.Catalogue, recallers: o.Recallers, habits: o.Habits, chats: o.Chats, meter: meter, log: o.Log, deadline: o.Deadline,
			speechStyle: o.SpeechStyle,
		},
		gate:     gate{log: o.Log, dryRun: o.DryRun, approveElsewhere: o.ApproveElsewhere},
		executor: executor{meter: meter, log: o.Log},
		replier:  replier{voice: o.Voice},
	}
}
