package gateway

import (
	"context"
	"slices"
	"strings"

	"errand/confirm"
	"errand/internal/locale"
	"errand/internal/ticks"
	"errand/internal/trust"
	"errand/internal/words"
	"errand/planner"
	"errand/planner/english"
	"errand/registry"
	"errand/store"
)

// interpreter is the second stage. It has the planner read a message, and says what that leads to.
type interpreter struct {
	reader    *planner.Reader
	catalogue *planner.Catalogue
	habits    Habits
	chats     Chats
}

// intent is what a message wants: some work, an earlier turn carried on, or only a reply.
type intent struct {
	work   []work // the last is done first
	answer *answer
	ending *ending

	notes     []trust.Text // said before the results
	tip       string       // said after them, if all goes well
	direct    bool         // a program sent the plan
	about     int64        // the turn whose question it speaks of, without answering it
	amends    int64        // the question that stays open until its action has been revised
	questions pending
	lesson    *planner.Wording
	reading   store.Reading
}

// work is a frame, and the actions that it starts with.
type work struct {
	frame   frame
	actions []registry.Action
}

// answer settles a question of an earlier turn.
type answer struct {
	question store.Question
	// completed is the waiting action with its missing detail. It is nil for a yes.
	completed *english.Command
}

func (in interpreter) interpret(ctx context.Context, t *turn, m message) (intent, error) {
	isInMode, err := t.isInMode()
	switch {
	case err != nil:
		return intent{}, err
	case m.ending != nil:
		return intent{ending: m.ending}, nil
	case t.row.Plan != "":
		return adopt(ctx, t), nil
	case t.row.ForQuestion != 0:
		return in.interpretAddressed(ctx, t)
	case t.row.IsThumbsUp():
		return interpretThumbsUp(t)
	case isInMode:
		return in.interpretInMode(ctx, t, m)
	case len(m.actions) > 0:
		return in.interpretFiles(ctx, t, m)
	case m.text.IsOutside():
		const sentence = `That's a forward, so I haven't acted on it. What should I do with it? You can say "save that".`
		return intent{ending: &ending{status: store.TurnNeedsInput, text: trust.Own(t.lang().Text(sentence))}}, nil
	case !m.shown.IsEmpty() && t.hasModel: // a phrase would take the "this flyer" of a caption literally
		return intent{work: []work{forModel()}, reading: store.ByModel}, nil
	}
	return in.interpretWords(ctx, t, m)
}

// interpretWords reads what the person has typed or said.
func (in interpreter) interpretWords(ctx context.Context, t *turn, m message) (intent, error) {
	c, err := in.conversation(ctx, t)
	if err != nil {
		return intent{}, err
	}
	if t.row.Edits != "" {
		return in.interpretEdit(t, c)
	}
	reading := in.reader.ReadFrom(t.writtenIn(), t.row.Text, c)
	if c.err != nil {
		return intent{}, c.err
	}
	if m.capped && !passesCap(reading) {
		return intent{ending: pastCap(t)}, nil
	}

	wanted, err := in.follow(t, c, reading)
	if err != nil {
		return intent{}, err
	}
	wanted.reading = readingOf(reading, wanted)
	if wanted.reading == store.Missed && asksOfPicture(t, m, reading) {
		wanted.ending = m.echo(t.lang(), maxPictureAnswer)
	}
	wanted.lesson, err = in.lessonOf(t, c, reading)
	wanted.questions.replaced = append(wanted.questions.replaced, lapsedOffers(c, reading)...)
	wanted.questions.wrongCode = c.isWrongCode(reading.Answer)
	for _, id := range reading.Lapsed {
		wanted.questions.replaced = append(wanted.questions.replaced, c.question(id))
	}
	return wanted, err
}

// asksOfPicture reports whether what a photo shows may answer its caption, with which in mind it was read.
// A caption that holds requests is told that none was done.
func asksOfPicture(t *turn, m message, reading planner.Reading) bool {
	hasPhoto := slices.ContainsFunc(t.row.Files, func(f store.File) bool { return f.Kind == store.PhotoFile })
	holdsRequests := reading.Kind == planner.Several || reading.Unread != ""
	return hasPhoto && !m.shown.IsEmpty() && !holdsRequests
}

func (in interpreter) follow(t *turn, c *conversation, reading planner.Reading) (intent, error) {
	switch reading.Kind {
	case planner.Answer:
		return interpretAnswer(t, c, reading.Answer)
	case planner.Amendment:
		if q := c.judge(reading.Answer).Question; c.isRevisable(q) && t.mayHear(q) {
			return interpretRevision(t, c, q, reading)
		}
		return interpretAmendment(t, c, reading), nil
	case planner.Detail:
		return intent{answer: &answer{question: c.question(reading.Question), completed: &reading.Commands[0]}}, nil
	case planner.Command:
		return in.request(c.ctx, t, reading), nil
	}
	// It may answer a question that an earlier message is about to raise. A file is not read twice for that.
	if behind := t.behind(isConversing); behind != nil && len(t.row.Files) == 0 {
		return intent{}, behind
	}
	return in.request(c.ctx, t, reading), nil
}

// request starts on a phrase's action, or else leaves the message to a model, or else makes an offer.
func (in interpreter) request(ctx context.Context, t *turn, reading planner.Reading) intent {
	switch {
	case reading.Kind == planner.Command:
		return intent{work: []work{forCommands(t, reading.Commands)}}
	case t.mayUseModel():
		return intent{work: []work{forModel()}}
	case !reading.Foreign.IsEnglish() && !t.isGuest():
		return intent{ending: needsModel(t, reading)}
	case isWorthOffering(ctx, t, reading):
		return intent{work: []work{forOffer(reading)}}
	case reading.Unread != "":
		const sentence = `That looks like more than one request, and I didn't understand "%s", so I did nothing. Send them one at a time.`
		return intent{ending: failed(t.lang().Sprintf(sentence, ticks.Spell(words.Clip(reading.Unread, 80))))}
	case reading.Kind == planner.Several:
		return intent{ending: failed(t.lang().Text("That looks like more than one request, so I did nothing. Send them one at a time."))}
	case t.isGuest():
		return intent{ending: failed(t.lang().Text(`Guests can use this group's lists: try "add milk to the shopping list".`))}
	case reading.Kind == planner.Courtesy:
		return intent{ending: done(returnCourtesy(t.lang(), reading.Courtesy))}
	}
	return intent{ending: failed(t.lang().Text("I didn't understand that, and no model is set up. ") + in.suggest(t))}
}

func forModel() work { return work{frame: frame{Origin: confirm.FromModel, Then: registry.Replan}} }

func forCommands(t *turn, commands []english.Command) work {
	first := commands[0]
	isAlone := len(commands) == 1 && first.Objection == nil
	if isAlone && t.mayUseModel() && first.Tool.Traits.Has(registry.ModelFirst) {
		w := forModel()
		w.frame.Fallback = &first.Action
		return w
	}
	w := work{frame: frame{Origin: confirm.FromPhrase, Objection: first.Objection}} // one of several has no objection
	for _, command := range commands {
		w.actions = append(w.actions, command.Action)
	}
	return w
}

// adopt takes up a plan that came with the turn, from a caller of the API or from a schedule.
func adopt(ctx context.Context, t *turn) intent {
	plan, err := registry.DecodePlan(t.row.Plan)
	if err == nil && t.tools.Validate(plan) != nil { // one of its tools may be still to come
		t.tools.Await(ctx)
		err = t.tools.Validate(plan)
	}
	switch {
	case err != nil:
		return intent{ending: failed(t.lang().Sprintf("That plan is not valid, so nothing ran: %v.", err))}
	case t.row.Unattended:
		return intent{work: []work{t.replayOf(frame{Marked: t.row.Marked}, plan)}}
	}
	f := frame{Origin: confirm.FromProgram, Marked: t.isAgents()}
	return intent{work: []work{{frame: f, actions: plan.Actions}}, direct: true}
}

// interpretFiles keeps a message's documents, unless its caption plainly asks for something that uses them.
func (in interpreter) interpretFiles(ctx context.Context, t *turn, m message) (intent, error) {
	if m.text.IsEmpty() || m.text.IsOutside() {
		return keepFiles(t, m), nil
	}
	c, err := in.conversation(ctx, t)
	if err != nil {
		return intent{}, err
	}
	commands := in.reader.ReadRequestFrom(t.lang(), t.row.Text, c).Commands
	if c.err != nil || len(commands) != 1 || !commands[0].Tool.Traits.Has(registry.TakesFiles) {
		return keepFiles(t, m), nil //nolint:nilerr // a caption that can't be read yet loses no file
	}
	return intent{work: []work{forCommands(t, commands)}}, nil
}

// keepFiles runs the actions of a message's documents. Only a model can heed a caption that asks for more.
func keepFiles(t *turn, m message) intent {
	w := work{frame: frame{Origin: confirm.FromProgram, Marked: m.text.IsOutside()}, actions: m.actions}
	captioned := !m.text.IsEmpty() && !m.text.IsOutside()
	var tip string
	switch {
	case captioned && t.hasModel:
		w.frame = forModel().frame
	case captioned && t.conversation.Channel != store.HTTP && asksMoreThanKeeping(t.row):
		tip = t.lang().Text("I did nothing with your caption. If it asks for something, send it as a message of its own.")
	}
	return intent{work: []work{w}, tip: tip}
}

func asksMoreThanKeeping(sent store.Turn) bool {
	replaces := slices.ContainsFunc(sent.Files, func(file store.File) bool { return english.SaysToReplace(sent.Text, file.Name) })
	return !replaces && !english.OnlySaves(sent.Text)
}

func returnCourtesy(lang locale.Language, courtesy english.Courtesy) string {
	switch courtesy {
	case english.Thanks:
		return lang.Text("You're welcome.")
	case english.Greeting:
		return lang.Text(`Hello. Say "commands" to see what I can do.`)
	case english.GoodNight:
		return lang.Text("Good night.")
	case english.Goodbye:
		return lang.Text("Bye.")
	case english.Oops:
		return lang.Text(`To take back the last change, say "undo".`)
	}
	return lang.Text("I'm here.")
}

// suggest says what to try in place of a message that was not understood.
func (in interpreter) suggest(t *turn) string {
	tries := in.catalogue.Suggest(t.row.Text, modelsTools(t))
	if len(tries) == 0 || !t.lang().IsEnglish() {
		return t.lang().Text(`Say "commands" to see what I can do.`)
	}
	return t.lang().Sprintf(`Try "%s", or say "commands".`, strings.Join(tries, `"`+t.lang().Text(" or ")+`"`))
}

// readSteps returns the actions of a stored request, or nil unless phrases account for all of it.
func (in interpreter) readSteps(ctx context.Context, t *turn, request string) ([]registry.Action, error) {
	c, err := in.conversation(ctx, t)
	if err != nil {
		return nil, err
	}
	actions := in.reader.ReadSteps(request, c)
	return actions, c.err
}

// pursue takes on what a message wants.
func (t *turn) pursue(wanted intent) {
	t.ending = wanted.ending
	t.pending = wanted.questions
	t.Notes = append(t.Notes, wanted.notes...)
	t.Tip = wanted.tip
	t.Lesson = wanted.lesson
	t.Direct = wanted.direct
	t.Amends = wanted.amends
	t.row.Answers = wanted.about
	t.row.Reading = wanted.reading
	for _, w := range wanted.work {
		w.frame.Marked = w.frame.Marked || t.row.HiddenLinks
		t.start(w)
		if w.frame.Origin == confirm.FromPhrase {
			t.creditPhrases(w.actions)
		}
	}
}

// creditPhrases records a plan that needed no model.
func (t *turn) creditPhrases(actions []registry.Action) {
	t.row.Planner = "phrases"
	t.row.Plan, _ = registry.Plan{Actions: actions}.Encode() // the reader writes valid JSON
}

// resume readies a turn to go on from the action that has been waiting for an answer.
func (t *turn) resume(by answerer, completed *english.Command) error {
	a := t.waitingFor(by.question)
	if a == nil {
		return store.ErrChanged
	}
	a.Status = store.ActionQueued
	a.approved = completed == nil
	if completed != nil {
		a.Args = string(completed.Action.Args)
		a.Marked = a.Marked || by.turn.row.HiddenLinks
		t.frameOf(a).Objection = completed.Objection
	}
	if confirm.AsksForTime(by.question) {
		a.SaidAt = by.turn.sentAt()
	}

	t.row.Status = store.TurnQueued
	t.row.QuestionID = 0
	t.row.Carrier = 0
	if by.reply == nil {
		t.row.Carrier = by.turn.row.ID
	}
	t.job = by.turn.job
	t.Notes = slices.Concat(by.turn.Notes, t.Notes)
	t.Aloud = by.turn.Aloud
	t.Capped = by.turn.Capped
	t.pending = by.turn.pending
	t.pending.answerer = &by
	if a.approved {
		t.takeUp(a)
	}
	return nil
}

func (t *turn) waitingFor(q store.Question) *action {
	for _, a := range t.actions {
		if a.ID == q.ActionID && a.Status == store.ActionWaiting {
			return a
		}
	}
	return nil
}
