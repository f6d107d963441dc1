package gateway

import (
	"context"
	"slices"

	"errand/confirm"
	"errand/internal/trust"
	"errand/planner"
	"errand/planner/english"
	"errand/registry"
	"errand/store"
)

// A conversation may have a mode, such as a story, in which all that is said goes to one tool. The mode is
// in the conversation's row, which every turn has read already.

const (
	// reminderLasts is how many of Errand's latest messages a reminder must be among, for a "done" in a mode to be meant for it.
	reminderLasts = 3
	howToAnswer   = `That didn't answer the reminder. To do that, say "done" or "snooze".`
)

// isInMode reports whether a message is its conversation's mode's. A button is not, nor a "stop" that has cut
// something short, nor a reply to a reminder, a notice or a question. A mode that cannot be left does not hold.
func (t *turn) isInMode() (bool, error) {
	mode := t.conversation.Mode
	if mode == nil || t.row.Button || t.row.Unattended || t.job.stops {
		return false, nil
	}
	if _, err := t.tools.Tool(mode.Exit); err != nil {
		return false, nil //nolint:nilerr // it is switched off
	}
	quoted, err := t.view.Quoted(t.row)
	answersErrand := quoted != nil && (quoted.Kind != store.Reply || quoted.QuestionID != 0)
	return !answersErrand, err
}

// interpretInMode hands a message to the mode's tool, unless it is the phrase that leaves or an answer to Errand.
func (in interpreter) interpretInMode(ctx context.Context, t *turn, m message) (intent, error) {
	if behind := t.behind(t.isOwn); behind != nil { // or leaving could turn an earlier message into a command
		return intent{}, behind
	}
	mode := t.conversation.Mode
	isPlainWords := len(m.actions) == 0 && m.shown.IsEmpty() && !m.text.IsOutside() && t.row.Edits == ""
	if !isPlainWords {
		return intent{ending: failed(mode.Hint), reading: store.InMode}, nil
	}
	phrases, err := in.reader.Phrases()
	if err != nil {
		return intent{}, err
	}
	commands := phrases.Fitting(t.row.Text)
	if at := slices.IndexFunc(commands, func(c english.Command) bool { return c.Tool.Name == mode.Exit }); at >= 0 {
		return intent{work: []work{forCommands(t, commands[at:at+1])}, reading: store.ByPhrase}, nil
	}
	sinceReminder, err := messagesSinceReminder(t)
	if err != nil {
		return intent{}, err
	}
	isAnswer, err := in.answersErrand(ctx, t, sinceReminder >= 0)
	if err != nil {
		return intent{}, err
	}
	if isAnswer {
		return in.interpretWords(ctx, t, m)
	}

	args, err := registry.WithText(mode.Args, "text", t.row.Text)
	action := registry.Action{Tool: mode.Tool, Args: args}.Literal()
	wanted := intent{work: []work{{frame: frame{Origin: confirm.FromPhrase}, actions: []registry.Action{action}}}, reading: store.InMode}
	isCommand := slices.ContainsFunc(commands, func(c english.Command) bool { return !c.Tentative })
	switch {
	case isCommand, english.SeeksWayOut(t.row.Text): // they may have forgotten where they are
		wanted.tip = mode.Hint
	case sinceReminder == 0:
		wanted.tip = howToAnswer
	}
	return wanted, err
}

// messagesSinceReminder counts what the person has been sent since a reminder, or returns -1 if none is recent.
func messagesSinceReminder(t *turn) (int, error) {
	showings, err := t.view.Showings(t.row, t.conversation.Channel, reminderLasts)
	seen := slices.DeleteFunc(showings, func(m store.Showing) bool { return !m.Seen })
	return slices.IndexFunc(seen, func(m store.Showing) bool { return m.Kind == store.Alert }), err
}

// answersErrand reports whether a message plainly answers a reminder or a question, as one must where there are no
// buttons or quotes. "I took it" does not: it may be about a lantern, and must not pass for a dose.
func (in interpreter) answersErrand(ctx context.Context, t *turn, hasReminder bool) (bool, error) {
	c, err := in.conversation(ctx, t)
	if err != nil || !hasReminder && len(c.open) == 0 {
		return false, err
	}
	reading := in.reader.ReadFrom(t.writtenIn(), t.row.Text, c)
	isForMode := func(command english.Command) bool {
		return command.Tentative && reading.Kind == planner.Command || !answersReminder(command.Tool, command.Action.Args)
	}
	isAnswer := false
	switch reading.Kind {
	case planner.Answer:
		isAnswer = reading.Answer.Code != "" || reading.Answer.IsPlain() && c.judge(reading.Answer).Standing == confirm.Counts
	case planner.Command, planner.Detail:
		isAnswer = hasReminder && !reading.Loose && !slices.ContainsFunc(reading.Commands, isForMode)
	}
	return isAnswer, c.err
}

// wayOut follows the failure of a mode's tool, since every message may fail alike until the person leaves.
func (t *turn) wayOut() trust.Text {
	hasFailed := t.row.Reading == store.InMode && t.ending.status == store.TurnFailed && len(t.actions) > 0
	if !hasFailed || t.conversation.Mode == nil {
		return trust.Text{}
	}
	return trust.Own(t.conversation.Mode.Hint)
}
