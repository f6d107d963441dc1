package gateway

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"errand/confirm"
	"errand/internal/when"
	"errand/planner"
	"errand/planner/english"
	"errand/registry"
	"errand/store"
)

// conversation is the planner's view of a turn's chat, for one reading. It changes nothing.
type conversation struct {
	ctx    context.Context
	turn   *turn
	habits Habits
	chats  Chats
	open   []store.Question // the person's in this space, newest first
	// details are those of them that ask for a detail which this message may give.
	details []store.Question

	verdict *confirm.Verdict // on the message as an answer, once that has been asked for
	// err is the first failure of a look-up, or the need to wait for an earlier turn. The reading is then void.
	err error
}

func (in interpreter) conversation(ctx context.Context, t *turn) (*conversation, error) {
	open, err := t.view.OpenQuestions(t.person.ID)
	if err != nil {
		return nil, err
	}
	open = slices.DeleteFunc(open, func(q store.Question) bool { return q.SpaceID != t.space.ID })
	details, err := answerable(t, open)
	return &conversation{ctx: ctx, turn: t, habits: in.habits, chats: in.chats, open: open, details: details}, err
}

func (c *conversation) fail(err error) { c.err = cmp.Or(c.err, err) }

func (c *conversation) question(id int64) store.Question {
	return c.open[slices.IndexFunc(c.open, func(q store.Question) bool { return q.ID == id })]
}

// Times is what times in the message count from.
func (c *conversation) Times() when.Ref {
	return when.Ref{Now: c.turn.sentAt(), DayFirst: c.turn.person.DayFirst}
}

// Allows reports whether the sender may ask for a tool here.
func (c *conversation) Allows(tool *registry.Tool) bool {
	return permit(tool, c.turn.env(), c.turn.situation(confirm.FromPhrase)) == nil
}

// Has asks the finder of a kind of thing. If that fails in any other way, the tool is left to say so.
func (c *conversation) Has(tool *registry.Tool, thing registry.Thing) bool {
	finder, ok := c.turn.tools.Finder(thing.Kind)
	if !ok {
		return false
	}
	lookUp := func(env registry.Env) error { return tool.Look(c.ctx, env, finder, thing) }
	var err error
	if finder.Stored {
		err = c.turn.lookUpStored(c.turn.env(), confirm.FromPhrase, lookUp)
	} else {
		err = c.turn.inOrder(tool, c.turn.env(), confirm.FromPhrase, lookUp)
	}
	if isBehind(err) {
		c.fail(err)
	}
	return !errors.Is(err, registry.ErrNotFound)
}

// Describe asks the finder of a kind of thing for its words and its time. It waits for the person's
// earlier messages, since one of them may be about to make or to move that thing.
func (c *conversation) Describe(thing registry.Thing) (registry.Description, bool) {
	finder, ok := c.turn.tools.Finder(thing.Kind)
	if !ok || finder.Describe == nil || c.turn.isGuest() {
		return registry.Description{}, false
	}
	c.fail(c.turn.behind(c.turn.isOwn))
	description, err := finder.Describe(c.ctx, c.turn.env(), thing)
	return description, err == nil
}

// Changed reports whether the person's last message changed something, a moment ago.
func (c *conversation) Changed() bool {
	undo, err := c.turn.tools.Tool(undoTool)
	return err == nil && c.Has(undo, registry.Thing{Kind: registry.FreshChangeThing})
}

// AwaitsText reports whether Errand has asked for words of any kind.
func (c *conversation) AwaitsText() bool {
	return slices.ContainsFunc(c.details, func(q store.Question) bool { return q.Slot == "" && len(q.Choices) == 0 })
}

// HasModel reports whether a model would get a message that no phrase takes.
func (c *conversation) HasModel() bool { return c.turn.mayUseModel() }

// Quotes reports whether the message replies to another, or quotes one.
func (c *conversation) Quotes() bool { return c.turn.row.ReplyTo != "" || c.turn.row.Quote != "" }

// Amends returns the tool whose question the message answers with a "yes but", or "".
func (c *conversation) Amends() string {
	answer := english.ReadAnswer(c.turn.row.Text)
	if answer.Meaning != english.YesBut {
		return ""
	}
	verdict := c.judge(answer)
	if verdict.Standing != confirm.Counts {
		return ""
	}
	waiting, err := store.Get[store.Action](c.turn.view, verdict.Question.ActionID)
	c.fail(err)
	return waiting.Tool
}

// Concerns reports whether an answer bears on some question, or a stop on something in hand.
func (c *conversation) Concerns(answer english.Answer) bool {
	if answer.Meaning == english.Stop {
		return len(c.open) > 0 || c.turn.job.stops
	}
	if answer.Meaning == english.YesIfFitting {
		return c.judge(answer).Question.Status == store.QuestionOpen && c.fits(answer)
	}
	standing := c.judge(answer).Standing
	if !answer.IsPlain() {
		return standing == confirm.Counts
	}
	return standing != confirm.NothingWaiting || answer.Code != "" || len(c.open) > 0
}

// fits reports whether an answer's words can be said of the action that its question is about.
func (c *conversation) fits(answer english.Answer) bool {
	if answer.Deed == english.AnyDeed {
		return true
	}
	waiting, err := store.Get[store.Action](c.turn.view, c.judge(answer).Question.ActionID)
	c.fail(err)
	return err == nil && answer.Fits(waiting.Tool)
}

// judge finds the yes-or-no question that the message answers.
func (c *conversation) judge(answer english.Answer) confirm.Verdict {
	if c.verdict != nil {
		return *c.verdict
	}
	t := c.turn
	c.chats.Flushed(c.ctx, t.conversation.ID)
	verdict, err := confirm.Judge(t.view, t.row, t.conversation.Channel, confirm.Answer{
		Approves: answer.Approves(),
		Drops:    answer.Meaning == english.No || answer.Meaning == english.YesBut,
		Code:     answer.Code,
	})
	c.fail(err)
	c.verdict = &verdict
	return verdict
}

// isWrongCode reports whether an answer may be a forger's guess.
func (c *conversation) isWrongCode(answer english.Answer) bool {
	return answer.Code != "" && confirm.Forgeable(c.turn.conversation.Channel) && c.judge(answer).Standing != confirm.Counts
}

// ModelAsked reports whether the last thing said was a question in a model's words.
func (c *conversation) ModelAsked() bool {
	last, asks := c.lastAsks()
	byModel := last.Markdown && c.turn.hasModel
	return asks && byModel && c.othersQuestion() == nil
}

// lastAsks returns Errand's last message, and whether it holds a question.
func (c *conversation) lastAsks() (last store.Outgoing, asks bool) {
	said, err := c.turn.view.Said(c.turn.space.ID, 1)
	c.fail(err)
	if len(said) == 0 {
		return last, false
	}
	return said[0], strings.Contains(said[0].Text, "?")
}

// othersQuestion returns the last thing said in a group, if that is a question for somebody else.
func (c *conversation) othersQuestion() *store.Question {
	if !c.turn.space.Shared {
		return nil
	}
	q, err := c.turn.view.OthersQuestion(c.turn.row)
	c.fail(err)
	return q
}

// Questions returns those for a missing detail that the message could answer. A button answers none.
func (c *conversation) Questions() []planner.Question {
	var questions []planner.Question
	for _, q := range c.details {
		if c.turn.row.Button {
			continue
		}
		gap, err := c.gap(q)
		if errors.Is(err, registry.ErrNoTool) { // it has been switched off since
			continue
		}
		if err != nil {
			c.fail(err)
			return nil
		}
		if !c.turn.Capped || answersReminder(gap.Tool, gap.Args) {
			questions = append(questions, planner.Question{ID: q.ID, Gap: gap})
		}
	}
	return questions
}

func (c *conversation) gap(q store.Question) (english.Gap, error) {
	waiting, err := store.Get[store.Action](c.turn.view, q.ActionID)
	if err != nil {
		return english.Gap{}, err
	}
	asker, err := store.Get[store.Turn](c.turn.view, q.TurnID)
	if err != nil {
		return english.Gap{}, err
	}
	earlier, err := c.turn.view.Earlier(c.turn.row, 1)
	if err != nil {
		return english.Gap{}, err
	}
	isOvertaken := len(earlier) > 0 && earlier[0].ID != q.TurnID && c.turn.row.ForQuestion == 0 && !c.Quotes()
	tool, err := c.turn.tools.Tool(waiting.Tool)
	ask := registry.Ask{Question: q.Text, Field: q.Field, Slot: q.Slot, Stem: q.Stem, Choices: q.Choices}
	return english.Gap{Tool: tool, Args: json.RawMessage(waiting.Args), Request: asker.Text, Ask: ask, IsOvertaken: isOvertaken}, err
}

// Habit returns the person's own command for a message, or nil. A late yes or no must start nothing.
func (c *conversation) Habit(text string) *english.Command {
	if c.habits == nil || english.ReadAnswer(text).IsPlain() {
		return nil
	}
	action := c.habits.Known(c.turn.env(), text)
	if action == nil {
		return nil
	}
	tool, err := c.turn.tools.Tool(action.Tool)
	if err != nil || !c.Allows(tool) {
		return nil
	}
	return &english.Command{Tool: tool, Action: *action, Tentative: true}
}

// Learned returns what has been taught in this space about a wording, or the zero Wording.
func (c *conversation) Learned(wording string) planner.Wording {
	if !c.turn.mayLearn() {
		return planner.Wording{}
	}
	known, err := c.turn.view.LearnedWording(c.turn.space.ID, wording)
	c.fail(err)
	if known == nil {
		return planner.Wording{}
	}
	return planner.Wording{Text: known.Text, Tool: known.Tool, Meaning: known.Meaning, Sure: known.Sure}
}
