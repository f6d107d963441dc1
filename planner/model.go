package planner

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"errand/internal/llm"
	"errand/internal/locale"
	"errand/internal/ticks"
	"errand/internal/trust"
	"errand/planner/english"
	"errand/registry"
)

// The size of the largest request to a model, in bytes, unless the owner sets another. Only a plan for the person's own
// message has the hosted budget.
const (
	defaultBudget = 24_000
	hostedBudget  = 96_000
)

const (
	planTokens   = 1024
	answerTokens = 1024
	longTokens   = 4096
	toolRoom     = 4100 // bytes; it keeps a first request within 6,000
)

// Like the model client's, these errors are sentences for the person.
var (
	ErrInvalid = locale.Errorf("The model didn't give me a valid plan, so I ran nothing from it.")
	errTooLong = locale.Errorf("That's too long for me to plan from. Send a shorter message.")
	// ErrWantsText means that the model has asked to see what is Withheld.
	ErrWantsText = errors.New("The model asked for something that I can't show it.")
	errSilent    = locale.Errorf("The model gave no answer.")
)

// Line is something that was said.
type Line struct {
	Who  string // "" is Errand
	Text trust.Text
	At   time.Time // zero for a reply, which has its message's
	// Tools are those that a reply tells of.
	Tools []string
}

// Seen is the result of an action that has run.
type Seen struct {
	Tool   string
	Args   string
	Result trust.Text
}

// Request is all that a model is told.
type Request struct {
	Text    string
	Written locale.Language // what Text is in
	ReplyIn string          // the name of the language to answer in; "" leaves that to the model
	Style   string          // how to word a reply that will be spoken
	Name    string          // who sent it
	Now     time.Time
	History []Line // the last few exchanges, oldest first
	Earlier []Line // the rest of today's, for a hosted model
	// Withheld is set if a line by code stands in for outside text in History, which the model may ask for.
	Withheld  bool
	Household []string // the names of the other members
	Quoted    trust.Text
	Seen      []Seen
	// Background is in order of importance.
	Background []registry.Background
	// Allowed is what the sender may use here. The few that matter are shown.
	Allowed []*registry.Tool
	// Offered, if set, is those few, as they were chosen before there was any background.
	Offered []*registry.Tool
	// Brief, if set, makes it a sub-agent's request. Unless that is open, all of Allowed is shown.
	Brief *registry.Brief
	// Vet, if set, returns why a tool would turn down one of a plan's arguments, or "".
	Vet func(registry.Plan) string
	// Draft, if set, is given the model's wording so far. That holds no tick and no claim of action, and may shrink.
	Draft func(words string)
}

func (r Request) quiet() bool { return r.Brief != nil && r.Brief.Quiet }

// material returns all that the request holds beside the message and the tools.
func (r Request) material() []trust.Text {
	texts := []trust.Text{r.Quoted}
	for _, line := range r.History {
		texts = append(texts, line.Text.Map(ticks.Retell))
	}
	for _, seen := range r.Seen {
		texts = append(texts, seen.Result)
	}
	for _, section := range r.Background {
		texts = append(texts, section.Text)
	}
	return texts
}

// HoldsOutsideText reports whether the request does, which marks the plan that answers it.
func (r Request) HoldsOutsideText() bool {
	return slices.ContainsFunc(r.material(), trust.Text.IsOutside)
}

// showsTicks reports whether the request holds a tick that is not one of Errand's receipts.
func (r Request) showsTicks() bool {
	return ticks.In(r.Text) || slices.ContainsFunc(r.material(), func(text trust.Text) bool { return text.Is(ticks.In) })
}

// Model plans what no phrase matches.
type Model struct {
	client       *llm.Client
	tools        *registry.Registry
	catalogue    *Catalogue
	budget       int
	hostedBudget int
}

// NewModel plans over some tools, with requests of at most budget bytes.
func NewModel(client *llm.Client, tools *registry.Registry, catalogue *Catalogue, budget int) *Model {
	return &Model{client: client, tools: tools, catalogue: catalogue, budget: cmp.Or(budget, defaultBudget), hostedBudget: cmp.Or(budget, hostedBudget)}
}

// HasHosted reports whether a request may go to a hosted model, and so has a use for Request.Earlier.
func (m *Model) HasHosted() bool { return m.client.HasHosted() }

// Offered returns the tools that a model is shown for a request.
func (c *Catalogue) Offered(req Request) []*registry.Tool {
	if req.Brief != nil && req.Brief.Open {
		return affordable(c.offer(req.Text+"\n"+req.Brief.Instructions, thread{}, req.Allowed))
	}
	if req.Brief != nil {
		return req.Allowed
	}
	offered := req.Offered
	if offered == nil {
		offered = affordable(c.offer(req.clues(), threadOf(req.History), req.Allowed))
	}
	for _, section := range req.Background {
		at := slices.IndexFunc(req.Allowed, func(t *registry.Tool) bool { return t.Name == section.Tool })
		if at >= 0 && !slices.Contains(offered, req.Allowed[at]) {
			offered = affordable(slices.Concat(req.Allowed[at:at+1], offered))
		}
	}
	return offered
}

// affordable drops the least likely tools while their lines and their schema, made strict, outgrow their room.
func affordable(tools []*registry.Tool) []*registry.Tool {
	for len(tools) > 1 && size(catalogue(tools))+len(planSchema(tools, nil, false))*5/4 > toolRoom {
		tools = tools[:len(tools)-1]
	}
	return tools
}

// Plan asks for a valid plan. The model may once ask for other tools, and once put a mistake right.
// Its errors are fit to show, and the usage counts even then.
func (m *Model) Plan(ctx context.Context, req Request) (plan registry.Plan, used registry.Usage, err error) {
	offered := m.catalogue.Offered(req)
	plan, need, err := m.attempt(ctx, req, offered, &used)
	lacksTools := need != "" && len(plan.Actions) == 0
	confined := req.Brief != nil && !req.Brief.Open
	chatted := plan.Reply != "" && english.IsSmallTalk(req.Text)
	if err != nil || !lacksTools {
		return plan, used, err
	}
	if req.Withheld && asksForText(need) {
		return registry.Plan{}, used, ErrWantsText
	}
	if confined || chatted {
		return plan, used, err
	}
	others := m.catalogue.offer(need, thread{words: req.clues()}, req.Allowed)
	if slices.ContainsFunc(others, func(t *registry.Tool) bool { return !slices.Contains(offered, t) }) {
		plan, _, err = m.attempt(ctx, req, others, &used)
	}
	return plan, used, err
}

func asksForText(need string) bool { return strings.Contains(strings.ToLower(need), withheldNeed) }

func (m *Model) attempt(ctx context.Context, req Request, offered []*registry.Tool, used *registry.Usage) (registry.Plan, string, error) {
	spare := m.catalogue.Spare(req, offered)
	call, err := m.planningCall(req, offered, spare)
	if err != nil {
		return registry.Plan{}, "", err
	}
	first, err := m.ask(ctx, call, req, offered, used)
	switch {
	case err != nil:
		return registry.Plan{}, "", err
	case first.problem != nil:
		if len(spare) > 0 { // the second try has a schema for every tool that it is shown
			offered = promoted(first.output, offered, spare)
			call, err = m.planningCall(req, offered, nil)
			if err != nil {
				return registry.Plan{}, "", err
			}
		}
		complaint := "That is not a valid plan: " + fit(first.problem.Error(), retryReserve/4) + ". Answer with the corrected JSON only."
		second, err := m.ask(ctx, again(call, first.output, complaint), req, offered, used)
		if err == nil && second.problem != nil {
			err = ErrInvalid
		}
		return second.plan, second.need, err
	case req.Vet == nil:
		return first.plan, first.need, nil
	}
	reason := req.Vet(first.plan)
	if reason == "" {
		return first.plan, first.need, nil
	}
	complaint := "Nothing has run. " + fit(withoutControlTokens(reason), retryReserve/4) +
		"\nIf you wrote an argument wrongly, answer with the corrected JSON. Invent nothing: if the message is at fault, repeat the plan."
	second, err := m.ask(ctx, again(call, first.output, complaint), req, offered, used)
	if err != nil || second.problem != nil || !m.mends(second.plan, first.plan) {
		return first.plan, first.need, nil //nolint:nilerr // the person then hears the tool's own reason
	}
	return second.plan, second.need, nil
}

func (m *Model) planningCall(req Request, offered, spare []*registry.Tool) (call llm.Request, err error) {
	call = llm.Request{Schema: planSchema(offered, spare, req.quiet()), MaxTokens: planTokens, Draft: drafter(req, true)}
	call.Messages, err = prompt(planning, req, offered, spare, m.budget-retryReserve-onWire(call.Schema))
	if req.Brief == nil && m.HasHosted() {
		call.Hosted = hostedPrompt(req, offered, m.hostedBudget-retryReserve)
	}
	m.weigh(&call, req)
	return call, err
}

// answer is what a model wrote, as a plan or with what is wrong with it.
type answer struct {
	output  string
	plan    registry.Plan
	need    string
	problem error
}

func (m *Model) ask(ctx context.Context, call llm.Request, req Request, offered []*registry.Tool, used *registry.Usage) (answer, error) {
	output, err := m.complete(ctx, call, used)
	if err != nil || req.quiet() && holdsMarker(output) {
		return answer{}, err
	}
	plan, need, problem := repair(output, req, m.tools)
	switch {
	case errors.Is(problem, llm.ErrCutOff):
		return answer{}, problem
	case problem != nil:
		return answer{output: output, problem: problem}, nil
	}
	m.checkTimes(&plan, req)
	m.traceDescriptions(&plan, offered)
	m.supplement(&plan, req)
	return answer{output: output, plan: plan, need: need}, nil
}

// again is a call with its answer and a complaint added, for the stronger model.
func again(call llm.Request, output, complaint string) llm.Request {
	output, _ = withoutThoughts(output)
	exchange := []llm.Message{
		{Role: "assistant", Content: cmp.Or(fit(output, retryReserve/2), "(nothing)")},
		{Role: "user", Content: complaint},
	}
	call.Strong = true
	call.Messages = slices.Concat(call.Messages, exchange)
	if call.Hosted != nil {
		call.Hosted = &llm.Prompt{Messages: slices.Concat(call.Hosted.Messages, exchange), Schema: call.Hosted.Schema}
	}
	return call
}

// mends reports whether a second try makes the same changes as the first, by the same tools. One that only looks, to plan again, will do too.
func (m *Model) mends(second, first registry.Plan) bool {
	changers := func(plan registry.Plan) (names []string) {
		for _, action := range plan.Actions {
			if tool, err := m.tools.Tool(action.Tool); err != nil || tool.Kind != registry.Reading {
				names = append(names, action.Tool)
			}
		}
		slices.Sort(names)
		return slices.Compact(names)
	}
	looksFirst := len(second.Actions) > 0 && len(changers(second)) == 0 && second.Then == registry.Replan
	return looksFirst || slices.Equal(changers(second), changers(first))
}

// supplement adds the arguments that rules take from the message, and that a model is not asked for.
func (m *Model) supplement(plan *registry.Plan, req Request) {
	for i, action := range plan.Actions {
		if tool, err := m.tools.Tool(action.Tool); err == nil {
			plan.Actions[i].Args = english.Supplement(m.catalogue.rules, tool, action.Args, req.Text)
		}
	}
}

// onWire allows for providers that restate a schema at greater length, to make it strict.
func onWire(schema []byte) int { return len(schema) * 2 }

// Answer words an answer from a request's results, with no tools.
func (m *Model) Answer(ctx context.Context, req Request) (_ string, used registry.Usage, err error) {
	call := llm.Request{MaxTokens: answerTokens, Draft: drafter(req, false)}
	call.Messages, err = prompt(answering, req, nil, nil, m.budget)
	if err != nil {
		return "", used, err
	}
	m.weigh(&call, req)
	output, err := m.complete(ctx, call, &used)
	if err != nil {
		return "", used, err
	}
	words, unclosed := withoutOpeningThoughts(output)
	if d, err := findDraft(words); err == nil { // a plan out of habit: only its words count
		words, unclosed = withoutOpeningThoughts(*cmp.Or(d.Reply, new(string)))
	}
	words = strings.TrimSpace(mender{sawTicks: req.showsTicks()}.words(words))
	if words == "" || unclosed {
		return "", used, errSilent
	}
	return words, used, nil
}

// weigh sends long writing and hard reasoning to the stronger model, with room to answer.
func (m *Model) weigh(call *llm.Request, req Request) {
	call.Strong = english.IsDemanding(req.Text) || req.Brief != nil && req.Brief.Strong
	if call.Strong {
		call.MaxTokens = longTokens
	}
}

func (m *Model) complete(ctx context.Context, call llm.Request, used *registry.Usage) (string, error) {
	response, err := m.client.Complete(ctx, call)
	used.Model = cmp.Or(response.Usage.Model, used.Model)
	used.In += response.Usage.In
	used.Cached += response.Usage.Cached
	used.Out += response.Usage.Out
	used.MicroUSD += response.Usage.MicroUSD
	return response.Text, err
}
