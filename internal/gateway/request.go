package gateway

import (
	"context"
	"slices"

	"errand/internal/locale"
	"errand/internal/trust"
	"errand/internal/words"
	"errand/planner"
	"errand/registry"
)

// request gathers what a frame's model call is told.
func (ad adviser) request(ctx context.Context, t *turn, f *frame) (req planner.Request, err error) {
	t.tools.Await(ctx)
	req = planner.Request{Text: t.row.Text, ReplyIn: t.replyIn(), Now: t.sentAt(), Seen: f.Seen, Allowed: modelsTools(t)}
	switch {
	case f.Brief != nil:
		req = briefed(req, f.Brief, t.at(f.Parent).Tool)
		if f.isQuiet() && f.Rounds == maxRounds { // its last round is for words alone
			req.Allowed = nil
		}
	case f.Fallback != nil: // the phrase has said which tool, and only its arguments are wanted
		req.Brief = &registry.Brief{Instructions: "Sort the message into one action of the tool below. Leave out nothing, and add nothing."}
		req.Allowed = slices.DeleteFunc(req.Allowed, func(tool *registry.Tool) bool { return tool.Name != f.Fallback.Tool })
	default:
		req.Quoted, err = quotedBy(t, f)
		if err != nil {
			return req, err
		}
		h, err := historyOf(t, ad.model != nil && ad.model.HasHosted(), f.AskedForText)
		if err != nil {
			return req, err
		}
		req.History = h.recent
		req.Earlier = h.earlier
		req.Withheld = h.withheld
		req.Household, err = othersAtHome(t)
		if err != nil {
			return req, err
		}
		req.Written = locale.Detect(t.row.Text, t.lang()).Language
		req.Offered = ad.catalogue.Offered(req)
		if !t.isRooms() {
			req.Name = t.person.Name
			req.Background = ad.recall(ctx, t, req.Offered)
		}
		if t.Aloud || t.isConversedAloud() {
			req.Style = ad.speechStyle
		}
	}
	return withoutSecrets(t, req)
}

// othersAtHome names the other members, unless guests may hear the answer.
func othersAtHome(t *turn) (names []string, err error) {
	const longest = 24 // characters of a name
	if t.space.Shared {
		return nil, nil
	}
	household, err := t.view.Household()
	for _, p := range household {
		if p.ID != t.person.ID && p.Name != "" {
			names = append(names, words.Clip(p.Name, longest))
		}
	}
	return names, err
}

// briefed narrows a request to the job of a sub-agent, which some tool has started.
func briefed(req planner.Request, brief *registry.Brief, starter string) planner.Request {
	req.Brief = brief
	req.Text = brief.Question
	if brief.Material != "" {
		req.Quoted = trust.Outside(brief.Material)
	}
	req.Allowed = slices.DeleteFunc(req.Allowed, func(tool *registry.Tool) bool {
		if brief.Open {
			return tool.Name == starter
		}
		return !slices.Contains(brief.Tools, tool.Name)
	})
	return req
}

// holdsPrivateData reports whether a request shows a model some of the person's own.
func holdsPrivateData(t *turn, req planner.Request) bool {
	quotes := req.Brief == nil && !req.Quoted.IsEmpty()
	if quotes || len(req.History) > 0 || len(req.Background) > 0 {
		return true
	}
	return slices.ContainsFunc(req.Seen, func(seen planner.Seen) bool { return t.isPrivate(seen.Tool) })
}

// recall gathers the background of a request. A source that fails is left out.
func (ad adviser) recall(ctx context.Context, t *turn, offered []*registry.Tool) []registry.Background {
	var all []registry.Background
	for _, recall := range ad.recallers {
		sections, err := recall(ctx, t.env(), t.row.Text, offered)
		if err != nil {
			ad.log.Warn("some background is missing from a prompt", "turn", t.row.ID, "error", err)
		}
		all = append(all, sections...)
	}
	return all
}

// quotedBy returns what a turn's message quotes or replies to, unless that gives a code away.
func quotedBy(t *turn, f *frame) (trust.Text, error) {
	switch {
	case !f.Quoted.IsEmpty():
		return f.Quoted, nil
	case t.row.Quote == "" && t.row.ReplyTo == "":
		return trust.Text{}, nil
	}
	message, err := t.view.Quoted(t.row)
	if err != nil {
		return trust.Text{}, err
	}
	if message != nil {
		did, err := t.view.Did(message.TurnID)
		if err != nil || slices.ContainsFunc(did, t.givesSecret) {
			return trust.Text{}, err
		}
	}
	if t.row.Quote != "" {
		return trust.Outside(t.row.Quote), nil
	}
	if message != nil {
		return trust.Of(message.Text, message.Outside), nil
	}
	earlier, err := t.view.RepliedTo(t.row)
	if earlier == nil {
		return trust.Text{}, err
	}
	return t.textOf(*earlier), nil
}
