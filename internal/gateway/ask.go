package gateway

import (
	"cmp"
	"context"

	"errand/confirm"
	"errand/internal/ticks"
	"errand/registry"
	"errand/store"
)

// askYes completes the verdict on a hard action.
func (g gate) askYes(ctx context.Context, t *turn, a *action, v verdict) verdict {
	if t.isAgents() {
		if err := mayAskForAgent(t); err != nil {
			return v.refused(explain(t.lang(), g.log, a, err))
		}
	}
	if t.isRooms() {
		if err := mayAskForRoom(t); err != nil {
			return v.refused(explain(t.lang(), g.log, a, err))
		}
	}
	v = g.pause(ctx, t, a, v)
	q := &v.question
	var waiting []string
	for _, p := range v.waiting {
		line, outside := p.text.Reveal()
		waiting = append(waiting, line)
		q.Outside = q.Outside || outside
	}
	q.Text = confirm.Word(t.lang(), q.Preview, waiting)
	q.Offer = t.frameOf(a).Offered != nil
	q.NeedsCode = confirm.NeedsCode(v.tool) || t.isAgents()
	isHard := !q.Offer || v.tool.Level() == registry.Hard
	if isHard && confirm.AlwaysNeedsCode(t.conversation.Channel) {
		q.NeedsCode = true
	}
	if t.conversation.Channel == g.approveElsewhere {
		q.NotOn = g.approveElsewhere
	}
	if t.isAgents() {
		q.Text = t.lang().Sprintf("An agent asks, over MCP:\n%s", q.Text)
		q.NotOn = store.MCP
	}
	if t.isRooms() {
		q.Text = t.lang().Sprintf("Someone asks, on a voice device:\n%s", q.Text)
		q.NotOn = store.Room
	}
	if t.situationOf(a).Doubtful {
		v.note = t.lang().Text("I'm not sure that this is the time you meant.")
	}
	return v
}

// offer completes the verdict on an action that needs a yes only because its reading is unsure.
func (g gate) offer(ctx context.Context, t *turn, a *action, v verdict) verdict {
	v = g.pause(ctx, t, a, v)
	v.question.Text = confirm.Word(t.lang(), v.question.Preview, nil)
	offered := t.frameOf(a).Offered
	if offered.Meaning != "" && v.tool.Kind == registry.Reading { // that says more than its preview
		v.question.Text = confirm.Word(t.lang(), t.lang().Sprintf(`Did you mean "%s"`, ticks.Spell(offered.Meaning)), nil)
	}
	v.question.Offer = true
	v.question.Suggestion = t.frameOf(a).Parent != 0
	return v
}

// askDetail completes the verdict on an action that lacks a detail.
func (g gate) askDetail(ctx context.Context, t *turn, a *action, v verdict, missing *registry.Ask) verdict {
	v.step.Preview = cmp.Or(missing.Preview, v.step.Preview)
	if t.isAgents() {
		return v.refused(refuseAsk(t.lang(), missing))
	}
	v = g.pause(ctx, t, a, v)
	q := &v.question
	q.Text = missing.Question
	q.Field = missing.Field
	q.Slot = missing.Slot
	q.Stem = missing.Stem
	q.Choices = missing.Choices
	q.Outside = q.Outside || missing.Outside
	return v
}

// pause begins a question about a prepared action.
func (g gate) pause(ctx context.Context, t *turn, a *action, v verdict) verdict {
	v.decision = ask
	v.waiting = g.previewQueued(ctx, t, a)
	v.question = store.Question{
		TurnID: t.row.ID, SpaceID: t.space.ID, PersonID: t.person.ID,
		Preview: v.step.Preview, Outside: a.Marked || v.step.Outside,
	}
	return v
}
