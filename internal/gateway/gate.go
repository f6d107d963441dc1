package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"strings"

	"errand/confirm"
	"errand/internal/trust"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

const switchedOff = "That is switched off in Settings or TOOL_LEVELS, or its server no longer offers it."

// gate is the third stage. It takes an action through the allowlist, has its tool prepare it, and asks
// package confirm how much consent that needs.
type gate struct {
	log              *slog.Logger
	dryRun           bool
	approveElsewhere string
}

// decision is what is to happen with an action.
type decision int

const (
	postpone     decision = iota // its turn has been interrupted
	run                          // exactly as it was prepared
	ask                          // for a yes, or for a missing detail
	refuse                       // and say why
	rehearse                     // say what would have happened, in a dry run
	prepareAgain                 // its target has changed since its yes
	leaveInDoubt                 // a crash cut its call short
)

// verdict is the gate's word on an action.
type verdict struct {
	decision decision
	tool     *registry.Tool
	step     *registry.Step // what the action comes to, if it has just been prepared
	level    registry.Level // the consent that the step needs, if preparing succeeded

	refusal  string
	question store.Question
	waiting  []preview // the actions behind the question
	note     string    // said before it

	replaced *store.Question // the question that it takes the place of
	dropped  trust.Text      // what was waiting behind that
}

// preview is a line about an action that has yet to be reached.
type preview struct {
	action *action
	text   trust.Text
}

// permit says why a tool may not be used at all in some situation, or returns nil.
func permit(tool *registry.Tool, env registry.Env, s confirm.Situation) error {
	if err := tool.Allowed(env); err != nil {
		return err
	}
	return confirm.Permit(tool, s)
}

// modelsTools returns the tools that a model may use in a turn.
func modelsTools(t *turn) []*registry.Tool {
	env := t.env()
	situation := t.situation(confirm.FromModel)
	var tools []*registry.Tool
	for _, tool := range t.tools.All() {
		if permit(tool, env, situation) == nil {
			tools = append(tools, tool)
		}
	}
	return tools
}

func (g gate) judge(ctx context.Context, t *turn, a *action) (verdict, error) {
	if a.Status == store.ActionStarted {
		return verdict{decision: leaveInDoubt}, nil
	}
	tool, err := t.tools.Find(ctx, a.Tool)
	if err != nil {
		return verdict{decision: refuse, refusal: t.lang().Text(switchedOff)}, nil
	}
	if t.Capped && !answersReminder(tool, json.RawMessage(a.Args)) {
		return verdict{decision: refuse, refusal: t.lang().Text(cappedRefusal)}, nil
	}
	situation := t.situationOf(a)
	if err := permit(tool, t.envOf(a), situation); err != nil {
		return verdict{decision: refuse, refusal: t.lang().Explain(err)}, nil
	}
	if a.approved {
		return g.judgeApproved(t, a, tool)
	}

	step, err := prepare(ctx, t, a, tool)
	if isBehind(err) {
		return verdict{}, err
	}
	v := verdict{tool: tool, step: &step}
	if missing, ok := errors.AsType[*registry.Ask](err); ok {
		return g.askDetail(ctx, t, a, v, missing), nil
	}
	if err != nil && ctx.Err() != nil {
		return v, nil
	}
	if err != nil {
		return v.refused(explain(t.lang(), g.log, a, err)), nil
	}

	v.level = confirm.Level(tool, step, situation)
	if a.isHard() && a.tries > 0 { // it had its yes, but for something that has changed
		v.level = registry.Hard
	}
	switch {
	case g.dryRun && (tool.Kind != registry.Reading || v.level == registry.Hard):
		v.decision = rehearse
	case v.level == registry.Hard:
		return supersede(t, g.askYes(ctx, t, a, v))
	case t.frameOf(a).Offered != nil:
		v = g.offer(ctx, t, a, v)
	default:
		v.decision = run
	}
	return v, nil
}

func (v verdict) refused(sentence string) verdict {
	v.decision = refuse
	v.refusal = sentence
	return v
}

// judgeApproved lets exactly what was approved run, unless its target has changed since the question.
func (g gate) judgeApproved(t *turn, a *action, tool *registry.Tool) (verdict, error) {
	unchanged, err := t.view.Unchanged(a.Pins)
	switch {
	case err != nil:
		return verdict{}, err
	case g.dryRun:
		return verdict{decision: prepareAgain}, nil
	case !unchanged:
		return verdict{decision: prepareAgain, note: t.lang().Text(changedSinceAsked)}, nil
	}
	return verdict{decision: run, tool: tool}, nil
}

// prepare has a tool resolve an action's arguments. Its error may say that the turn must wait for an earlier one.
func prepare(ctx context.Context, t *turn, a *action, tool *registry.Tool) (step registry.Step, err error) {
	args := json.RawMessage(a.Args)
	f := t.frameOf(a)
	if f.Objection != nil {
		return registry.Step{Preview: tool.Describe(args)}, f.Objection.Err()
	}
	env := t.envOf(a)
	env.MayProbe = confirm.MayProbe(tool, t.situationOf(a))
	if tool.Kind == registry.Calling {
		t.job.willChange(tool)
	}
	err = t.inOrder(tool, env, f.Origin, func(env registry.Env) (err error) {
		step, err = tool.Prepare(ctx, env, args)
		return err
	})
	if errors.Is(err, registry.ErrNotFound) && t.row.Rounds == 0 { // an earlier message may be about to make it
		if behind := t.behind(t.mayMake); behind != nil {
			return step, behind
		}
	}
	return step, err
}

// previewQueued words, in a line each, the actions that have yet to be reached, apart from one that may be nil.
func (g gate) previewQueued(ctx context.Context, t *turn, except *action) []preview {
	defer t.job.awaiting()()
	var previews []preview
	for _, a := range t.actions {
		tool, err := t.tools.Tool(a.Tool)
		if a == except || a.Status != store.ActionQueued || err != nil {
			continue
		}
		text := previewOf(ctx, t, a, tool).Map(func(s string) string { return strings.TrimRight(words.Clip(s, 120), ":") })
		previews = append(previews, preview{action: a, text: text})
	}
	return previews
}

// previewOf prepares a change, if that is quick or there is time, and otherwise words its arguments.
func previewOf(ctx context.Context, t *turn, a *action, tool *registry.Tool) trust.Text {
	args := json.RawMessage(a.Args)
	if a.Templated {
		args = registry.Action{Args: args}.Fill(func(int) string { return t.lang().Text("(an earlier result)") })
	}
	described := trust.Of(tool.Describe(args), a.Marked)
	worthPreparing := tool.Kind == registry.Applying || tool.Kind == registry.Calling && ctx.Err() == nil
	if !worthPreparing || confirm.Permit(tool, t.situationOf(a)) != nil {
		return described
	}
	step, err := tool.Prepare(ctx, t.envOf(a), args)
	if missing, ok := errors.AsType[*registry.Ask](err); ok && missing.Preview != "" {
		return trust.Of(missing.Preview, missing.Outside || a.Marked)
	}
	if err != nil {
		return described
	}
	return trust.Of(step.Preview, step.Outside || a.Marked)
}

// applyVerdict writes a verdict into an action's row, and does all that it calls for, short of running it.
func (t *turn) applyVerdict(a *action, v verdict) {
	a.approved = false
	t.frameOf(a).Objection = nil
	if v.step != nil {
		a.Preview = v.step.Preview
		a.Outside = v.step.Outside
	}
	if v.level != "" {
		a.Level = string(v.level)
		a.Items = v.step.Items
		a.Target = string(v.step.Target)
		a.Pins = v.step.Pins
	}

	switch v.decision {
	case ask:
		a.Status = store.ActionWaiting
		t.Files = append(t.Files, v.step.Files...)
		t.note(v.note)
		t.replace(v.replaced, v.dropped)
		t.setPreviews(v.waiting)
		t.ending = asking(v.question, "")
	case refuse:
		t.fail(a, v.refusal)
	case rehearse:
		a.Summary = t.lang().Sprintf("Dry run, so nothing changed. I would: %s", a.Preview)
		t.finish(a, store.ActionDryRun)
		t.top().keepResult(a, a.Summary)
	case prepareAgain:
		t.retry(a, v.note)
	case leaveInDoubt:
		t.leaveInDoubt(a)
	}
}

func (t *turn) setPreviews(previews []preview) {
	for _, p := range previews {
		p.action.Preview, p.action.Outside = p.text.Reveal()
	}
}
