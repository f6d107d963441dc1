package gateway

import (
	"context"
	"errors"
	"slices"

	"errand/confirm"
	"errand/internal/locale"
	"errand/internal/ticks"
	"errand/internal/trust"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

// ending is why a turn ends before its plan does, or with no plan.
type ending struct {
	status   store.TurnStatus
	text     trust.Text
	question *store.Question // what it waits on
	others   *store.Question // somebody else's question, which is put again
}

func done(sentence string) *ending {
	return &ending{status: store.TurnDone, text: trust.Own(sentence)}
}

func failed(sentence string) *ending {
	return &ending{status: store.TurnFailed, text: trust.Own(sentence)}
}

func cancelled(sentence string) *ending {
	return &ending{status: store.TurnCancelled, text: trust.Own(sentence)}
}

// asking ends a turn on a question, after a sentence that may be empty.
func asking(q store.Question, sentence string) *ending {
	status := store.TurnConfirming
	if q.Field != "" || q.Offer {
		status = store.TurnNeedsInput
	}
	return &ending{status: status, text: trust.Own(sentence), question: &q}
}

// abandoned is the ending of a turn that has failed too often.
func abandoned(lang locale.Language, row store.Turn) *ending {
	return failed(lang.Sprintf(`I failed three times on "%s", so I've given up on it. Send it again, or in other words.`, excerpt(row)))
}

// interrupted is the ending of a turn whose context has ended. In a shutdown it has none: the next start takes it up.
func interrupted(ctx context.Context, lang locale.Language) (*ending, error) {
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, errParked):
		return nil, errParked
	case errors.Is(cause, errStopped):
		return cancelled(""), nil
	}
	return failed(lang.Text("That took too long, so I gave up. Try again, or ask for less at once.")), nil
}

// excerpt is the start of a turn's message, to quote it back.
func excerpt(row store.Turn) string { return ticks.Spell(words.Clip(row.Text, 80)) }

// close gives a finished turn its ending: it stores the question that it waits on, or else drops what it never reached.
func (t *turn) close(tx *store.Tx) error {
	if t.ending == nil {
		t.ending = done(t.Tip)
		return t.learn(tx)
	}
	t.silenceQuietWork()
	q := t.ending.question
	if q == nil {
		t.ending.text = trust.Lines(t.ending.text, t.skipRest(), t.wayOut())
		return nil
	}
	if q.ID != 0 { // it is being asked again
		return nil
	}
	if err := t.saveActions(tx); err != nil {
		return err
	}
	q.ActionID = t.nextAction().ID
	return confirm.Open(tx, q)
}

// silenceQuietWork takes the words and the question out of an ending that cut a quiet brief short. The
// cause goes in the audit row of the action that handed the brief on. Changes are still reported.
func (t *turn) silenceQuietWork() {
	i := slices.IndexFunc(t.Frames, (*frame).isQuiet)
	if i < 0 {
		return
	}
	cause := t.ending.text
	status := t.ending.status
	if q := t.ending.question; q != nil {
		cause = trust.Fill(t.lang().Text("Not done, since it needs a person: %s"), trust.Of(q.Preview, q.Outside))
		status = store.TurnDone
	}
	t.at(t.Frames[i].Parent).setSummary(cause)
	t.skipRest()
	for _, a := range t.actions {
		a.Reported = a.Reported || !a.Changed
	}
	t.ending = &ending{status: status}
}

// skipRest drops the actions that were never reached, and names the changes among them.
func (t *turn) skipRest() trust.Text {
	var skipped []trust.Text
	for _, a := range t.actions {
		if a.isFinished() {
			continue
		}
		a.Reported = true
		preview := trust.Of(a.Preview, a.holdsOutsideText())
		if a.Status == store.ActionStarted {
			skipped = append(skipped, trust.Fill(t.lang().Text("possibly %s"), preview))
			t.finish(a, store.ActionUnknown)
			continue
		}
		if tool, err := t.tools.Tool(a.Tool); err == nil && tool.Kind != registry.Reading {
			skipped = append(skipped, preview)
		}
		t.finish(a, store.ActionSkipped)
	}
	if len(skipped) == 0 {
		return trust.Text{}
	}
	return trust.Fill(t.lang().Text("Not done: %s."), trust.Join("; ", skipped...))
}
