package registry

import (
	"context"

	"errand/store"
)

// Result is what came of an action.
type Result struct {
	// Summary is literal text for the person. The gateway puts the receipt mark before that of a change.
	Summary string
	// Data is for programs, and is stored as JSON.
	Data any
	// Detail, if set, is what a model is shown in place of the summary.
	Detail string
	// Secret is a code or a link for the person alone. It is sent as a message of its own, and is no part
	// of the action's record. The tool must have the trait of that name.
	Secret string
	// Sources are the addresses that were really fetched for it.
	Sources []string
	// Outside is set when the summary holds outside text, such as that of a marked row.
	Outside bool

	// About is what the summary speaks of, so that "that" and "the second one" find it next.
	About []store.Subject
	// Aloud asks for the reply to be spoken as well.
	Aloud bool
	// Files go with the reply. Each is at most store.MaxOriginal bytes.
	Files []store.Enclosure
	// Buttons are canned replies to offer.
	Buttons []store.Button
	// More is the action that shows the next page.
	More *Action

	// Used is what the model calls of a Metered tool cost. It counts even beside an error.
	Used []Usage

	// NoChange is set when a writing tool found nothing to do. It gets no receipt mark.
	NoChange bool
	// Erased is set by a local change that erased something for good.
	Erased *Erased
	// Final is set for a local change that was written out of the reach of undo, which then says so, or runs Undo.
	Final bool
	// Undo is the inverse of an effect outside. A local change needs none.
	Undo *Action
	// Undone is what to say once the change is undone: Task "dentist" is back.
	Undone string

	// Committed, if set, is called once a local change is on disk. A crash may come first, so a start must do the same.
	Committed func(context.Context)
	// Messages go to the outbox with the action's audit row.
	Messages []store.Outgoing
	// Next is more work, which passes through the same gate.
	Next *Next
}

// Erased is what the gateway has yet to do for a change that erased something.
type Erased struct {
	// Tells reports whether another action of the same turn gives it away, and so must be blanked.
	Tells func(store.Action) bool
	// Purge clears the copies in files, after the commit. Its error says what is left, and takes the receipt's place.
	Purge func(context.Context) error
}

// Next is work that an action hands on. One of its fields is set.
type Next struct {
	Actions []Action
	Plan    *Plan // a stored plan, which is valid, to replay with no planning
	Brief   *Brief
	Draft   *Draft
	// Offer is put as a question that lapses with the next message. It is dropped if no person would be there
	// to answer, or if it would hold up other work.
	Offer *Action
}

// Draft asks for a request to be planned but not run.
type Draft struct {
	Request string `json:"request"`
	// For is the action that is then given the encoded plan, in its argument "plan".
	For Action `json:"for"`
}

// Brief is a sub-agent's job. It sees nothing of the conversation. Its answer takes the place of the
// action's summary; if no model answers, a summary that is not empty stands.
type Brief struct {
	Instructions string   `json:"instructions"`
	Question     string   `json:"question"`
	Material     string   `json:"material,omitempty"` // outside text to work from
	Tools        []string `json:"tools,omitempty"`    // all that it may use
	Strong       bool     `json:"strong,omitempty"`   // prefer the stronger model
	// Open lets it use any tool that the person may. It is shown those that fit its instructions.
	Open bool `json:"open,omitempty"`
	// Steps says that the instructions may be messages, one to a line. If phrases match them all, no model is needed.
	Steps bool `json:"steps,omitempty"`
	// Quiet is for a job that nobody waits on. Only a plan that Speaks is heard, beside the receipts of
	// changes: a failure is only recorded, and an action that needs a person is dropped.
	Quiet bool `json:"quiet,omitempty"`
	// Until names a tool whose success completes the job, so that no further model call is spent on it.
	Until string `json:"until,omitempty"`
}
