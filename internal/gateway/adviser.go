package gateway

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"errand/confirm"
	"errand/internal/locale"
	"errand/planner"
	"errand/registry"
)

// maxTurnCalls is how often a model may be called in one turn, with all its sub-agents.
const maxTurnCalls = 12

var errNoModel = locale.Errorf("That needs a model, and none is set up. The owner can name one in LLM_MODEL.")

// adviser is the part of interpreting that calls a model.
type adviser struct {
	model       *planner.Model // nil if there is none
	catalogue   *planner.Catalogue
	recallers   []registry.Recaller
	habits      Habits
	chats       Chats
	meter       *meter
	log         *slog.Logger
	deadline    time.Duration // of a turn
	speechStyle string
}

// advice is what a model made of a frame: a plan that may run here, words, or a failure.
type advice struct {
	plan   *registry.Plan
	words  string
	remark string // a tip to go with the plan's results

	wantsText bool // it has asked for the outside text in the conversation

	failure   error // fit to show
	forbidden bool  // policy turned the plan down, so no other wording would do better

	called          bool
	used            registry.Usage
	marked, private bool // what it has been shown, by now
}

// consult makes the model call that a frame waits on.
func (ad adviser) consult(ctx context.Context, t *turn, f *frame) (advice, error) {
	if err := ad.mayCall(t); err != nil {
		return advice{failure: err}, nil
	}
	if f.Brief != nil {
		t.job.detach(ctx)
	}
	defer t.job.awaiting()()
	req, err := ad.request(ctx, t, f)
	if err != nil {
		return advice{}, err
	}
	req.Draft = ad.showing(t, f)
	given := advice{called: true, marked: f.Marked || req.HoldsOutsideText(), private: f.Private || holdsPrivateData(t, req)}
	if f.Then == registry.Answer && !f.isQuiet() {
		words, used, err := ad.model.Answer(ctx, req)
		given.words = words
		given.used = used
		given.failure = err
		return given, nil
	}

	if f.Fallback != nil { // leave time to do without the model
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, ad.deadline/2)
		defer cancel()
	}
	if f.Brief == nil && f.Fallback == nil {
		req.Vet = func(plan registry.Plan) string { return vet(ctx, t, plan, given.marked) }
	}
	plan, used, err := ad.model.Plan(ctx, req)
	given.used = used
	wordsStand := err == nil && len(plan.Actions) == 0
	if req.Draft != nil && t.hasDraft && !wordsStand {
		req.Draft("")
	}
	if errors.Is(err, planner.ErrWantsText) {
		given.wantsText = true
		return given, nil
	}
	if err == nil {
		given.forbidden, err = checkPlan(t, f, plan, req.Allowed)
	}
	if err != nil {
		given.failure = err
		return given, nil
	}
	given.plan = &plan
	if ad.habits != nil && !given.marked && isWholeAnswer(f, plan) {
		given.remark = ad.habits.Remark(t.env(), plan)
	}
	return given, nil
}

// mayCall says why a turn may not call a model, in a sentence for the person, or returns nil.
func (ad adviser) mayCall(t *turn) error {
	switch {
	case ad.model == nil:
		return errNoModel
	case t.Capped:
		return locale.Errorf(cappedRefusal)
	case t.row.Rounds >= maxTurnCalls:
		return locale.Errorf(overBudget)
	}
	return ad.meter.allow(t.view, t.person, t.row.Rounds)
}

// checkPlan says why none of a model's plan may run, and whether policy is the reason.
func checkPlan(t *turn, f *frame, plan registry.Plan, allowed []*registry.Tool) (forbidden bool, err error) {
	if f.isQuiet() && t.endsQuietly(f, plan) {
		return false, nil
	}
	for _, action := range plan.Actions {
		tool, err := t.tools.Tool(action.Tool)
		if err != nil { // it has gone since the plan was validated
			return false, planner.ErrInvalid
		}
		if err := permit(tool, t.env(), t.situation(confirm.FromModel)); err != nil {
			return true, err
		}
		if !slices.ContainsFunc(allowed, func(other *registry.Tool) bool { return other.Name == tool.Name }) {
			return false, planner.ErrInvalid
		}
	}
	saysNothing := plan.Reply == "" && len(f.Seen) == 0
	switch {
	case t.exceedsBudget(plan.Actions) && f.Brief == nil:
		return false, locale.Errorf(overBudget)
	case len(plan.Actions) == 0 && (f.Fallback != nil || saysNothing):
		return false, locale.Errorf("I'm not sure what to do with that.")
	}
	return false, nil
}

// isWholeAnswer reports whether a plan does all that the person's message asks, so that it could be saved for the next time.
func isWholeAnswer(f *frame, plan registry.Plan) bool {
	if len(plan.Actions) == 0 || slices.ContainsFunc(plan.Actions, isMarked) {
		return false
	}
	return f.Brief == nil && f.Rounds == 0 && plan.Then != registry.Replan
}

// planAlone plans a request that is to be stored by a tool, which the plan may not use.
func (ad adviser) planAlone(ctx context.Context, t *turn, request, keeper string) advice {
	if err := ad.mayCall(t); err != nil {
		return advice{failure: err}
	}
	allowed := slices.DeleteFunc(modelsTools(t), func(tool *registry.Tool) bool { return tool.Name == keeper })
	written := locale.Detect(request, t.lang()).Language
	defer t.job.awaiting()()
	plan, used, err := ad.model.Plan(ctx, planner.Request{Text: request, Written: written, Now: t.sentAt(), Allowed: allowed})
	return advice{plan: &plan, failure: err, called: true, used: used}
}
