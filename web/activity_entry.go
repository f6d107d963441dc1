package web

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/internal/words"

	"github.com/labstack/echo/v4"

	"errand/store"
)

// listedText is how many bytes of any one text a list shows. A turn's own page has the rest.
const listedText = 600

// presenter words the audit trail for one person.
type presenter struct {
	stamp
	person  store.Person
	zone    *time.Location
	canUndo bool
	canRead bool // aloud
	room    int  // bytes of each text
	isAudit bool // it shows no calendar link
}

func (s *server) presenter(c echo.Context, room int) presenter {
	_, noUndo := s.Tools.Tool(undoTool)
	return presenter{person: caller(c), zone: caller(c).Location(), canUndo: noUndo == nil, canRead: s.Reader != nil, room: room}
}

type turnView struct {
	stamp
	ID, Answers         int64
	Alone               bool // it is on its own page
	Call, Form, Pressed bool // no words were typed: a tool was called, perhaps by a form, or a button was pressed
	At                  moment
	Text, Reply         string
	Clipped             bool          // its own page has more of those
	Asked               string        // in Chat, its first reply, if that was a question
	Card                *questionView // in Chat, the open question that it ends with
	AnsweredAway        bool          // its question was settled on another channel
	Channel, Tools      string
	Status              badge
	Undoable            bool
	Readable            bool // aloud
	Undelivered         bool
	Unattended          bool
	Actions             []actionView
	Questions           []askedView
	Responses           []responseView
	Deliveries          []deliveryView
	Facts               []fact
	Files               []fileJSON
}

type actionView struct {
	Tool, Args, Level, Result string
	Status                    badge
	Marked                    bool
}

type askedView struct {
	Text   string
	Status badge
}

type responseView struct {
	Text, Channel string
	At            moment
}

type fact struct{ Name, Value string }

type messageView struct {
	ID       int64
	At       moment
	Kind     string
	Text     string
	Delivery deliveryView
	Files    []fileJSON
	Readable bool // aloud
}

type questionView struct {
	store.Question
	stamp
	Until moment
}

// question is never clipped: a yes is to exactly what it shows.
func (p presenter) question(q store.Question) questionView {
	return questionView{q, p.stamp, p.moment(q.ExpiresAt)}
}

// message is not clipped as a turn is, since it has no page of its own.
func (p presenter) message(m sent) messageView {
	return messageView{
		ID: m.ID, At: p.moment(m.CreatedAt), Kind: words.Capitalize(string(m.Kind)), Text: m.Text, Delivery: deliveryOf(m), Files: m.Enclosed,
		Readable: p.canRead,
	}
}

// undoable leaves out a group's turns: undo reaches only into the space that it is asked in.
func (p presenter) undoable(r record) bool {
	settledHere := r.SpaceID == p.person.SpaceID && !r.Status.Busy()
	return p.canUndo && settledHere && r.Reversible
}

// isToolCall reports whether a form or a program sent the turn, whose text is then only a tool's name.
func (r record) isToolCall() bool { return len(r.Actions) > 0 && r.Text == r.Actions[0].Tool }

func (p presenter) turn(r record) turnView {
	if p.isAudit {
		r.Reply = store.WithoutSecretLinks(r.Reply)
	}
	t := turnView{
		ID: r.ID, Answers: r.Answers, stamp: p.stamp, At: p.moment(r.CreatedAt), Text: abridge(r.said(), p.room), Reply: abridge(r.Reply, p.room),
		Channel: channelName(r.Channel), Tools: strings.Join(r.tools(), ", "), Status: turnBadge(r.auditStatus()),
		Call: r.isToolCall(), Form: r.Form, Pressed: r.Button, Clipped: max(len(r.Text), len(r.Reply)) > p.room,
		Readable: p.canRead && r.Reply != "" && !r.Status.Busy(), Undoable: p.undoable(r), Unattended: r.Unattended, Facts: facts(r), Files: r.Enclosed,
	}
	room := p.room / max(len(r.Actions), 1) // shared, so that a long plan weighs no more
	for _, a := range r.Actions {
		view := actionView{Tool: a.Tool, Level: a.Level, Result: abridge(a.Summary, room), Status: actionBadge(a.Status), Marked: a.Marked}
		if a.Args != "{}" && a.Args != "null" {
			view.Args = abridge(readable(a.Args, room), room)
		}
		t.Actions = append(t.Actions, view)
	}
	for _, q := range r.Questions {
		t.Questions = append(t.Questions, askedView{abridge(q.Text, p.room), questionBadge(q)})
	}
	for _, answer := range r.Responses {
		t.Responses = append(t.Responses, responseView{abridge(said(answer.Turn), p.room), channelName(answer.Channel), p.moment(answer.CreatedAt)})
		t.AnsweredAway = answer.ConversationID != r.ConversationID
	}
	for _, m := range r.Replies {
		if d := deliveryOf(m); !slices.Contains(t.Deliveries, d) {
			t.Deliveries = append(t.Deliveries, d)
			t.Undelivered = t.Undelivered || d.Troubled
		}
	}
	return t
}

// said is what the audit trail shows as a turn's message. For a form, that is what it was to do.
func (r record) said() string {
	if r.isToolCall() && r.Text != undoTool && r.Actions[0].Preview != "" {
		return r.Actions[0].Preview
	}
	return said(r.Turn)
}

// said is a turn's message, with a button named as the person saw it.
func said(t store.Turn) string {
	word, _, _ := strings.Cut(t.Text, " ")
	switch {
	case t.Text == undoTool:
		return "Undo"
	case t.Button && word == "yes":
		return "Approved"
	case t.Button && word == "no":
		return "Denied"
	case t.Text == "":
		return "(no text)"
	}
	return t.Text
}

func (r record) tools() (names []string) {
	for _, a := range r.Actions {
		if !slices.Contains(names, a.Tool) {
			names = append(names, a.Tool)
		}
	}
	return names
}

func facts(r record) (all []fact) {
	if sureness := sayReading(r.Reading); sureness != "" {
		all = append(all, fact{"Reading", sureness})
	}
	switch {
	case r.Model != "":
		all = append(all, fact{"Model", r.Model}, fact{"Tokens", fmt.Sprintf("%d in, %d out", r.TokensIn, r.TokensOut)})
		if r.MicroUSD > 0 {
			all = append(all, fact{"Cost", "$" + dollars(r.MicroUSD)})
		}
	default:
		all = append(all, fact{"Model", "None"})
	}
	if r.FinishedAt != nil {
		took := fact{"Took", duration(r.FinishedAt.Sub(r.CreatedAt))}
		if len(r.Questions) > 0 && r.Waiting == nil {
			took.Value += ", with the wait for an answer"
		}
		all = append(all, took)
	}
	if r.Forwarded {
		all = append(all, fact{"Origin", "Forwarded"})
	}
	return all
}
