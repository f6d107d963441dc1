package concierge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/internal/services/calendar"
	"errand/internal/services/wallet"
	"errand/internal/tools/pick"
	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

// lookAhead is how many days of the calendar are searched for an event.
const lookAhead = 366

type passArgs struct {
	Event string `json:"event" jsonschema:"a calendar event, or a title" ref:"event"`
	When  string `json:"when,omitempty"`
	Place string `json:"place,omitempty"`
}

type card struct {
	calendar.Event
	Outside bool // it came from the calendar
}

// isOnline reports whether its place is a web address, such as that of a call.
func (c card) isOnline() bool { return strings.Contains(c.Location, "://") }

func (c card) hasJourney() bool { return c.Location != "" && !c.isOnline() && !c.AllDay }

// codes are what its QR code could hold, the most useful first. A link has room for only so much.
func (c card) codes(p wallet.Pass) []string {
	plain := []string{p.Title + ", " + p.When, p.When, ""}
	switch {
	case c.isOnline():
		return slices.Insert(plain, 0, c.Location)
	case c.Location != "":
		return slices.Insert(plain, 0, mapLink(c.Location))
	}
	return plain
}

type passData struct {
	URL     string    `json:"url"`
	LeaveBy time.Time `json:"leave_by,omitzero"`
}

func (f Family) passTool() *registry.Tool {
	spec := registry.Spec{
		Name: "wallet.pass", About: "Make a Google Wallet pass for an event.", Level: registry.None,
		Traits:   registry.OwnerOnly | registry.Leaks,
		Examples: []string{"make a wallet pass for the concert on Friday at 8pm"},
	}
	if f.Wallet.ID == "" || f.Wallet.KeyFile == "" {
		spec.Missing = "Google Wallet isn't set up. The owner can set WALLET_ISSUER_ID and WALLET_KEY_FILE."
	}
	return registry.Read(spec, f.preparePass, f.pass)
}

// preparePass takes the calendar's event if there is one, and else the words as a title.
func (f Family) preparePass(ctx context.Context, env registry.Env, args passArgs) (p registry.Prepared[card], err error) {
	if strings.TrimSpace(args.Event) == "" {
		return p, &registry.Ask{Question: "For which event?", Field: "event"}
	}
	own := calendar.Event{Title: pick.Typed(args.Event), Start: env.Now, End: env.Now.AddDate(0, 0, lookAhead)}
	if args.When != "" {
		m, err := moment(env, args.When)
		if err != nil {
			return p, err
		}
		own.Start = m.At
		own.End = m.At.Add(2 * time.Hour)
		own.AllDay = !m.HasClock
		if own.AllDay {
			own.Start = time.Date(m.At.Year(), m.At.Month(), m.At.Day(), 0, 0, 0, 0, m.At.Location())
			own.End = own.Start.AddDate(0, 0, 1)
		}
	}
	events, calendarErr := f.Events(ctx, env, own.Start, own.End)
	seen := map[int64]bool{}
	pointed := words.IsThat(args.Event) || strings.HasPrefix(args.Event, "id:")
	events = slices.DeleteFunc(events, func(e calendar.Event) bool { // a series means its next
		again := seen[e.Series] && !pointed
		seen[e.Series] = true
		hourGiven := args.When != "" && !own.AllDay
		return again || hourGiven && !e.Start.Equal(own.Start)
	})
	e, err := pick.Set[calendar.Event]{Noun: "event", Kind: store.AboutEvents, Field: "event", Rows: events, Item: func(e calendar.Event) pick.Item {
		return pick.Item{ID: e.ID, Title: e.Title, Line: words.Clip(e.Title, 60) + ", " + when.SayDay(e.Start, env.Now), Outside: !e.Typed}
	}}.One(env, args.Event)
	switch {
	case err == nil:
		p.Target = card{e, !e.Typed}
	case !errors.Is(err, registry.ErrNotFound) || pointed:
		return p, err
	case args.When != "":
		p.Target = card{Event: own}
	case calendarErr != nil:
		return p, calendarErr
	default:
		return p, &registry.Ask{Question: "When is it?", Field: "when", Slot: "time"}
	}
	p.Target.Location = cmp.Or(args.Place, p.Target.Location)
	p.Due = p.Target.Start
	p.Outside = p.Target.Outside
	p.Preview = fmt.Sprintf(`Make a Wallet pass for "%s"`, words.Clip(p.Target.Title, 60))
	if p.Target.hasJourney() {
		p.Preview += ", with the time to leave for " + words.Clip(p.Target.Location, 120)
	}
	return p, nil
}

func (f Family) pass(ctx context.Context, env registry.Env, c card) (registry.Result, error) {
	p := wallet.Pass{Title: cmp.Or(words.Clip(c.Title, 60), "Event"), Place: words.Clip(c.Location, 80), Start: c.Start.In(env.Now.Location()), End: c.End.In(env.Now.Location())}
	p.When = p.Start.Format("Mon 2 Jan 2006")
	if !c.AllDay {
		p.When += ", " + when.SayClock(p.Start)
	}
	var data passData
	var leaving string
	if c.hasJourney() {
		data.LeaveBy, leaving = f.leaveBy(ctx, env, c.Location, p.Start)
		leaving = "\n" + leaving
	}
	if !data.LeaveBy.IsZero() {
		p.LeaveBy = when.SayClock(data.LeaveBy)
		if data.LeaveBy.YearDay() != p.Start.YearDay() {
			p.LeaveBy = data.LeaveBy.Format("Mon ") + p.LeaveBy
		}
	}
	var err error
	for _, code := range c.codes(p) {
		p.Code = code
		data.URL, err = f.Wallet.Link(p, time.Now())
		if !errors.Is(err, wallet.ErrTooLong) {
			break
		}
	}
	if err != nil {
		return registry.Result{}, registry.Refuse("%v", err)
	}
	text := fmt.Sprintf(`Open this to save "%s" (%s) to Google Wallet. It is a reminder card, not a ticket.`, p.Title, p.When)
	return registry.Result{Summary: text + leaving + "\n" + data.URL, Data: data, Outside: c.Outside}, nil
}
