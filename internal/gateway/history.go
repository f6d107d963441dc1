package gateway

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"errand/internal/trust"
	"errand/internal/words"
	"errand/planner"
	"errand/planner/english"
	"errand/store"
)

const (
	// window is how many earlier turns and unprompted messages any model may be told of.
	window = 8
	// longestDay is the most of today's turns that a hosted model is told of.
	longestDay = 300
	// broughtLasts is how long a forward or a photo is taken to be what the next message is about.
	broughtLasts = 15 * time.Minute
)

// exchange is a turn and its reply, or something that Errand said unprompted.
type exchange struct {
	at    time.Time
	lines []planner.Line
	// brought is set if the person passed outside text on in it, which their next message is then about.
	brought bool
}

// retelling is the conversation in a turn's space, as a model is told it.
type retelling struct {
	recent, earlier []planner.Line
	withheld        bool // a line by code stands in for outside text among the recent ones
}

// historyOf is the recent conversation, and if wholeDay is set the rest of today's. A line by code stands in for
// outside text, which is how the mark wears off. The previous exchange keeps its own if the message refers to that, and
// all the recent ones do if a model has asked.
func historyOf(t *turn, wholeDay, askedFor bool) (h retelling, err error) {
	exchanges, err := exchangesOf(t, wholeDay)
	if err != nil || len(exchanges) == 0 {
		return h, err
	}
	last := exchanges[len(exchanges)-1]
	isReferredTo := !t.row.Forwarded && english.RefersBack(t.row.Text) || last.brought && t.row.CreatedAt.Sub(last.at) < broughtLasts
	for i, e := range exchanges {
		isRecent := i >= len(exchanges)-window
		isShown := isRecent && askedFor || i == len(exchanges)-1 && isReferredTo
		for _, line := range e.lines {
			if line.Text.IsOutside() && !isShown {
				line.Text = standIn(line)
				h.withheld = h.withheld || isRecent
			}
			if isRecent {
				h.recent = append(h.recent, line)
			} else if wholeDay {
				h.earlier = append(h.earlier, line)
			}
		}
	}
	return h, nil
}

func standIn(line planner.Line) trust.Text {
	if len(line.Tools) == 0 || !line.At.IsZero() {
		return trust.Own("(outside text, not shown)")
	}
	return trust.Own(fmt.Sprintf("(the result of %s, not shown)", words.List(line.Tools)))
}

// exchangesOf returns the last few, oldest first, and if wholeDay is set they are the last few before today and all of today's.
func exchangesOf(t *turn, wholeDay bool) ([]exchange, error) {
	limit := window
	now := t.sentAt()
	midnight := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	if wholeDay {
		today, err := t.view.TurnsSince(t.row, midnight)
		if err != nil {
			return nil, err
		}
		limit += min(today, longestDay)
	}
	exchanges, err := earlierTurns(t, limit)
	if err != nil {
		return nil, err
	}
	unprompted, err := unpromptedIn(t, wholeDay, midnight)
	for _, m := range unprompted {
		line := planner.Line{Text: trust.Of(m.Text, m.Outside), At: m.At, Tools: answeringTools(m.Outgoing)}
		exchanges = append(exchanges, exchange{at: m.At, lines: []planner.Line{line}})
	}
	slices.Reverse(exchanges)
	slices.SortStableFunc(exchanges, func(a, b exchange) int { return a.at.Compare(b.at) })
	return exchanges, err
}

// unpromptedIn returns what Errand has lately said to the person by itself, and they have seen, newest first.
func unpromptedIn(t *turn, wholeDay bool, midnight time.Time) ([]store.Showing, error) {
	showings, err := t.view.Showings(t.row, t.conversation.Channel, 3*window)
	if err != nil {
		return nil, err
	}
	if wholeDay && len(showings) == 3*window {
		oldest := slices.MinFunc(showings, func(a, b store.Showing) int { return cmp.Compare(a.ID, b.ID) })
		older, err := t.view.UnpromptedBefore(oldest.Outgoing, midnight, longestDay)
		if err != nil {
			return nil, err
		}
		showings = append(showings, older...)
	}
	return slices.DeleteFunc(showings, func(m store.Showing) bool {
		return !m.Seen || m.Kind == store.Reply || m.PersonID != t.person.ID
	}), nil
}

// answeringTools names what an unprompted message is answered by.
func answeringTools(m store.Outgoing) []string {
	if m.Kind == store.Alert {
		return []string{"reminders.done"}
	}
	return nil
}

// earlierTurns returns those of a turn's space, newest first.
func earlierTurns(t *turn, limit int) ([]exchange, error) {
	rows, err := t.view.EarlierForPrompt(t.row, limit)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	var actors []int64 // an answer's actions are those of the turn that asked
	for _, row := range rows {
		actors = append(actors, cmp.Or(row.Answers, row.ID))
	}
	all, err := t.view.Did(actors...)
	did := map[int64][]store.Action{}
	for _, a := range all {
		did[a.TurnID] = append(did[a.TurnID], a)
	}
	var exchanges []exchange
	for i, row := range rows {
		exchanges = append(exchanges, t.exchangeOf(row, did[actors[i]]))
	}
	return exchanges, err
}

func (t *turn) exchangeOf(row store.Turn, did []store.Action) exchange {
	theirs := row.PersonID != t.person.ID
	e := exchange{at: row.CreatedAt, brought: row.Forwarded || row.Quote != ""}
	message := planner.Line{Who: "Person", Text: t.textOf(row), At: row.CreatedAt}
	if theirs {
		message.Who = "Someone else"
		e.brought = false
	}
	e.lines = []planner.Line{message}

	reply := trust.Of(store.WithoutSecretLinks(row.Reply), row.Outside || theirs)
	if slices.ContainsFunc(did, t.givesSecret) {
		reply = trust.Of("(a one-time code, not shown)", theirs)
	}
	if row.Carrier == 0 && !reply.IsEmpty() { // otherwise the answer that carried it on has the reply
		e.lines = append(e.lines, planner.Line{Text: reply, Tools: toolsOf(did)})
	}
	return e
}

// textOf is an earlier message. In a group, what others typed is not the person's own words, and what was said in a mode was not meant.
func (t *turn) textOf(earlier store.Turn) trust.Text {
	isOthers := earlier.Forwarded || earlier.HiddenLinks || earlier.PersonID != t.person.ID
	return trust.Of(earlier.Text, isOthers || earlier.Reading == store.InMode)
}

// toolsOf names the tools of some actions, the last first.
func toolsOf(did []store.Action) (names []string) {
	for _, a := range slices.Backward(did) {
		if !slices.Contains(names, a.Tool) {
			names = append(names, a.Tool)
		}
	}
	return names
}
