package gateway

import (
	"context"
	"encoding/json"

	"errand/registry"
	"errand/store"
)

// A turn is one message and all that comes of it. It passes five stages:
//
//	intake     what was sent?        the inbox's row and its files  ->  message   (intake.go)
//	interpret  what does it mean?    message                        ->  intent    (interpret.go)
//	gate       may this action run?  one action of the plan         ->  verdict   (gate.go)
//	execute    what came of it?      that action, if it may run     ->  outcome   (execute.go)
//	reply      what is there to say? everything above               ->  reply     (reply.go)
//
// A stage reads the turn and returns a value. The functions of this file apply that value to the turn
// (state.go), and decide what follows. Gate and execute repeat for each action. Where the plan is a model's to
// make, think (think.go) asks for it between actions.
//
// The plan is a stack of frames (progress.go), each a batch of actions from one planner: an action may hand
// on more work, such as a skill's steps, which runs before the rest.
//
// A question is a reply too. For "delete the boiler note", the gate has the tool find that note, and its
// verdict is to ask, since deleting is a hard action: one that needs a yes. The question is stored with the
// prepared action, and the turn replies and rests. The "yes" is a new turn, whose intent names that question
// (answer.go). It hands over to the turn that asked, where the gate checks that the note is unchanged and
// lets the action run. Both turns then settle with the one reply.
//
// The turn is kept in memory, and reaches the database only in commit. So a message with one local
// action costs one transaction, which holds the change, its audit row and the reply.

// handle takes a turn from wherever it stands to its reply, which may be a question. After an error,
// nothing has happened since its last commit, so it is safe to handle again.
func (g *Gateway) handle(ctx context.Context, t *turn) (err error) {
	switch {
	case t.row.Crashes >= maxCrashes:
		t.ending = abandoned(t.lang(), t.row)
	case !t.hasBegun(): // otherwise a restart has interrupted it, and its plan is stored
		t, err = g.begin(ctx, t)
		if err != nil {
			return err
		}
	}

	defer g.underway.drop(t.row.ID)
	for !t.isReadyToReply() {
		if err := g.step(ctx, t); err != nil {
			return err
		}
	}

	if t.replied { // together with its last effect
		return nil
	}
	if t.dropsActions() {
		t.setPreviews(g.gate.previewQueued(ctx, t, nil))
	}
	g.adviser.translate(ctx, t)
	return t.commit(ctx, func(tx *store.Tx) error { return g.reply(tx, t) })
}

// begin works out what a new message wants, and returns the turn to go on with. That is its own, unless
// it answers a question: then it is the turn that asked, which has been waiting at that action.
func (g *Gateway) begin(ctx context.Context, t *turn) (*turn, error) {
	files, err := g.interpreter.wantedFiles(ctx, t)
	if err != nil {
		return nil, err
	}
	t.row.Files = files
	message, err := g.intake.take(ctx, t)
	if err != nil {
		return nil, err
	}
	t.receive(message)
	language, err := newLanguage(t)
	if err != nil {
		return nil, err
	}
	if language != nil {
		t.person.Language = string(*language)
	}

	intent, err := g.interpreter.interpret(ctx, t, message)
	if err != nil {
		return nil, err
	}
	t.pursue(intent)
	t.pending.language = language
	if intent.answer == nil {
		return t, nil
	}

	asker, err := g.open(ctx, intent.answer.question.TurnID)
	if err != nil {
		return nil, err
	}
	answerer := answerer{turn: t, question: intent.answer.question}
	if t.ending != nil { // the answer came from a chat that may not hear the result
		answerer.reply = new(g.replier.compose(t))
	}
	return asker, asker.resume(answerer, intent.answer.completed)
}

// step does the next thing: an action if one is queued, or else more planning.
func (g *Gateway) step(ctx context.Context, t *turn) (err error) {
	t.dropFinishedFrames()
	if ctx.Err() != nil {
		t.ending, err = interrupted(ctx, t.lang())
		return err
	}
	a := t.nextAction()
	g.underway.note(t, a)
	if a == nil {
		return g.think(ctx, t)
	}

	t.fillReferences(a)
	verdict, err := g.gate.judge(ctx, t, a)
	if err != nil {
		return err
	}
	t.applyVerdict(a, verdict)
	switch {
	case verdict.decision != run:
		return nil
	case verdict.tool.KindFor(json.RawMessage(a.Target)) == registry.Applying:
		return g.runLocal(ctx, t, a, verdict.tool)
	default:
		return g.runOutside(ctx, t, a, verdict.tool)
	}
}

// runLocal makes a change in the database, in the same transaction as its record.
func (g *Gateway) runLocal(ctx context.Context, t *turn, a *action, tool *registry.Tool) error {
	var outcome outcome
	err := t.commit(ctx, func(tx *store.Tx) (err error) {
		outcome, err = g.executor.apply(ctx, tx, t, a, tool)
		if err != nil {
			return err
		}
		return g.storeOutcome(tx, t, a, outcome)
	})
	if outcome.isRolledBack() {
		return t.record(a, outcome)
	}
	if err != nil {
		return err
	}
	if t.erasure != nil { // it has erased something for good, of which the backups still have copies
		t.finishErasure(ctx)
	}
	if outcome.result.Committed != nil {
		outcome.result.Committed(ctx)
	}
	return nil
}

// runOutside runs a read or an outside call, which holds no transaction. A call is stored as started
// first, so that it is never repeated, and so is whatever uses up a yes.
func (g *Gateway) runOutside(ctx context.Context, t *turn, a *action, tool *registry.Tool) error {
	if tool.Traits.Has(registry.Slow) {
		t.job.detach(ctx)
	}
	if ctx.Err() != nil && !a.isHard() {
		return nil
	}
	if tool.Kind == registry.Calling {
		t.job.willChange(tool)
		a.Status = store.ActionStarted
	}
	if tool.Kind == registry.Calling || a.isHard() {
		if err := t.commit(ctx, nil); err != nil {
			return err
		}
	}

	outcome := g.executor.call(ctx, t, a, tool)
	if !outcome.hasEffect() {
		return t.record(a, outcome)
	}
	return t.commit(ctx, func(tx *store.Tx) error { return g.storeOutcome(tx, t, a, outcome) })
}

// storeOutcome records an effect. If it is the turn's last, the reply goes into the same transaction.
func (g *Gateway) storeOutcome(tx *store.Tx, t *turn, a *action, outcome outcome) error {
	if err := t.record(a, outcome); err != nil {
		return err
	}
	if err := t.storeEffects(tx, a, outcome.result); err != nil {
		return err
	}
	if !t.isReadyToReply() {
		return nil
	}
	return g.reply(tx, t)
}

// reply closes the turn, and puts what it has to say in the outbox.
func (g *Gateway) reply(tx *store.Tx, t *turn) error {
	if err := t.close(tx); err != nil {
		return err
	}
	reply := g.replier.compose(t)
	return t.deliver(tx, reply)
}
