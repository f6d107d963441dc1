package gateway

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"errand/internal/ticks"
	"errand/internal/trust"
	"errand/registry"
	"errand/store"
)

// maxTries is how often an action is prepared again when its target changes under it.
const maxTries = 3

const changedSinceAsked = "That has changed since I asked."

// record writes an outcome into an action's audit row, and takes on what follows from it.
func (t *turn) record(a *action, o outcome) error {
	switch o.fate {
	case succeeded:
		return t.succeed(a, o)
	case refused:
		a.Outside = a.Outside || o.outside
		t.fail(a, o.refusal)
	case stale:
		t.retry(a, t.lang().Text(changedSinceAsked))
	case inDoubt:
		t.leaveInDoubt(a)
	}
	return nil
}

func (t *turn) succeed(a *action, o outcome) error {
	result := o.result
	if err := a.setResult(o); err != nil {
		return err
	}
	if t.Direct { // a program goes by ids, and never saw the numbers
		for i := range a.About {
			a.About[i].First = 0
		}
	}
	t.finish(a, store.ActionDone)
	if result.Erased != nil {
		t.beginErasure(a, *result.Erased)
	}
	t.Aloud = t.Aloud || result.Aloud
	t.buttons = result.Buttons
	if result.Secret != "" {
		t.Secrets = append(t.Secrets, result.Secret)
	}

	if !slices.ContainsFunc(t.Frames, (*frame).isQuiet) {
		t.Files = append(t.Files, result.Files...)
	}
	f := t.top()
	f.Sources = append(f.Sources, result.Sources...)
	if result.Next == nil || result.Next.Brief == nil { // a sub-agent's answer takes the place of the summary
		f.keepResult(a, cmp.Or(result.Detail, a.Summary))
	}
	if result.Next != nil {
		t.handOn(a, *result.Next)
	}
	return nil
}

func (a *action) setResult(o outcome) (err error) {
	result := o.result
	a.setSummary(trust.Of(result.Summary, result.Outside))
	if a.Outside {
		a.Summary = ticks.Spell(a.Summary)
	}
	a.About = result.About
	a.Undone = result.Undone
	a.Changes = o.changes
	a.Changed = o.tool.Kind != registry.Reading && !result.NoChange
	isBeyondJournal := o.tool.Kind == registry.Calling || result.Final
	leftTrace := isBeyondJournal || len(a.Changes) > 0 || len(result.Messages) > 0
	a.Undoable = a.Changed && a.Reverses == 0 && leftTrace

	a.Data, err = encode(&result.Data, result.Data != nil)
	if err != nil {
		return err
	}
	a.More, err = encode(result.More, result.More != nil)
	if err != nil {
		return err
	}
	a.Inverse, err = encode(result.Undo, result.Undo != nil)
	return err
}

func encode[T any](value *T, present bool) (string, error) {
	if !present {
		return "", nil
	}
	raw, err := json.Marshal(value)
	return string(raw), err
}

// setSummary keeps the mark of outside text that the row has already.
func (a *action) setSummary(text trust.Text) {
	summary, outside := text.Reveal()
	a.Summary = summary
	a.Outside = a.Outside || outside
}

// storeEffects queues the messages of an action's result, and notes what it has reversed.
func (t *turn) storeEffects(tx *store.Tx, a *action, result registry.Result) error {
	for _, message := range result.Messages {
		message.TurnID = t.row.ID
		message.Outside = message.Outside || a.Marked
		if err := tx.Send(&message); err != nil {
			return err
		}
	}
	if a.Reverses == 0 {
		return nil
	}
	return tx.RecordUndone(a.Reverses)
}

func (t *turn) finish(a *action, status store.ActionStatus) {
	t.finished++
	a.order = t.finished
	a.Status = status
	a.FinishedAt = new(time.Now())
	a.Target = ""
	a.Pins = nil
}

// fail ends the turn at an action that did not happen. A sub-agent is only told, and may try another way.
func (t *turn) fail(a *action, sentence string) {
	a.Summary = sentence
	if a.holdsOutsideText() {
		a.Summary = ticks.Spell(a.Summary)
	}
	t.finish(a, store.ActionFailed)
	f := t.top()
	dependent := func(other *action) bool { return other.Batch == a.Batch && other.Templated }
	if f.Brief == nil || slices.ContainsFunc(t.actions, dependent) {
		t.ending = failed("")
		return
	}
	f.keepResult(a, "Failed: "+a.Summary)
}

// retry leaves an action to be prepared and gated again. If it had its yes, the note says why it is asked anew.
func (t *turn) retry(a *action, note string) {
	a.tries++
	if a.tries > maxTries {
		t.fail(a, t.lang().Text("That keeps changing, so I left it alone. Try again."))
	} else if a.isHard() {
		t.note(note)
	}
}

// leaveInDoubt ends the turn at an outside call that may or may not have had its effect.
func (t *turn) leaveInDoubt(a *action) {
	a.Summary = t.lang().Sprintf("I can't tell whether this happened, and I won't repeat it unasked. Please check: %s", a.Preview)
	t.finish(a, store.ActionUnknown)
	t.ending = failed("")
}
