package gateway

import (
	"slices"

	"errand/confirm"
	"errand/planner/english"
	"errand/registry"
	"errand/store"
)

// A conversation may have a mode, such as a story, in which all that is said goes to one tool. The mode is
// in the conversation's row, which every turn has read already.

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

// interpretInMode hands a message to the mode's tool, unless it is the phrase that leaves.
func (in interpreter) interpretInMode(t *turn, m message) (intent, error) {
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

	args, err := registry.WithText(mode.Args, "text", t.row.Text)
	action := registry.Action{Tool: mode.Tool, Args: args}.Literal()
	wanted := intent{work: []work{{frame: frame{Origin: confirm.FromPhrase}, actions: []registry.Action{action}}}, reading: store.InMode}
	if slices.ContainsFunc(commands, func(c english.Command) bool { return !c.Tentative }) { // they may have forgotten where they are
		wanted.tip = mode.Hint
	}
	return wanted, err
}
