package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"errand/internal/words"

	"errand/store"
)

// badge is a status in words, with the class that colours it.
type badge struct{ Label, Tone string }

const (
	good  = "good"
	wait  = "wait"
	bad   = "bad"
	plain = "plain"
)

func turnBadge(s store.TurnStatus) badge {
	switch s {
	case store.TurnDone:
		return badge{"Done", good}
	case store.TurnUndone:
		return badge{"Undone", plain}
	case store.TurnPartlyUndone:
		return badge{"Partly undone", plain}
	case store.TurnNotUndone:
		return badge{"Not undone", bad}
	case store.TurnConfirming:
		return badge{"Needs a yes", wait}
	case store.TurnNeedsInput:
		return badge{"Needs a detail", wait}
	case store.TurnCancelled:
		return badge{"Cancelled", plain}
	case store.TurnFailed:
		return badge{"Failed", bad}
	default:
		return badge{"Working", wait}
	}
}

func sayReading(r store.Reading) string {
	switch r {
	case store.ByPhrase:
		return "Certain: a phrase matched"
	case store.ByRanker:
		return "Likely: no phrase matched, and this was far ahead of any other reading"
	case store.ByModel:
		return "Left to a model"
	case store.Offered:
		return "Unsure, so it was only offered"
	case store.Missed:
		return "Not understood"
	}
	return ""
}

func actionBadge(s store.ActionStatus) badge {
	b := badge{words.Capitalize(strings.ReplaceAll(string(s), "_", " ")), plain}
	switch s {
	case store.ActionDone:
		b.Tone = good
	case store.ActionWaiting, store.ActionQueued, store.ActionStarted:
		b.Tone = wait
	case store.ActionFailed, store.ActionUnknown:
		b.Tone = bad
	}
	return b
}

func questionBadge(q store.Question) badge {
	switch {
	case isOpen(q):
		return badge{"Open", wait}
	case q.Status == store.QuestionOpen:
		return badge{"Expired", plain}
	case q.Status == store.QuestionAnswered && q.Field == "":
		return badge{"Approved", good}
	case q.Status == store.QuestionAnswered:
		return badge{"Answered", good}
	default:
		return badge{words.Capitalize(string(q.Status)), plain}
	}
}

type deliveryView struct {
	Status       badge
	Channel, Why string
	Troubled     bool
}

func deliveryOf(m sent) deliveryView {
	d := deliveryView{Channel: channelName(m.Channel), Why: m.Problem}
	switch {
	case m.Status == store.Delivered:
		d.Status = badge{"Delivered", good}
		d.Why = ""
	case m.Status == store.Held && m.Problem == "":
		d.Status = badge{"Shown here", plain}
	case m.Status == store.Pending && m.Problem == "":
		d.Status = badge{"Sending", wait}
	case m.Status == store.Pending:
		d.Status = badge{"Retrying", wait}
		d.Troubled = true
	default:
		d.Status = badge{"Not delivered", bad}
		d.Troubled = true
	}
	if m.Status == store.Lapsed && d.Why == "" {
		d.Why = "it expired before it could be sent"
	}
	return d
}

func channelName(name string) string {
	switch name {
	case store.HTTP:
		return "Web"
	case store.Room:
		return "Voice device"
	case "sms", store.MCP:
		return strings.ToUpper(name)
	}
	return words.Capitalize(name)
}

// moment is an instant, for a machine and for the person.
type moment struct{ ISO, Clock, Day string }

func (p presenter) moment(t time.Time) moment {
	t = t.In(p.zone)
	return moment{ISO: t.Format(time.RFC3339), Clock: t.Format("3:04 PM"), Day: p.day(t)}
}

func (p presenter) day(t time.Time) string {
	t = t.In(p.zone)
	now := time.Now().In(p.zone)
	switch t.Format(time.DateOnly) {
	case now.Format(time.DateOnly):
		return "Today"
	case now.AddDate(0, 0, -1).Format(time.DateOnly):
		return "Yesterday"
	}
	return p.date(t)
}

func (p presenter) date(t time.Time) string {
	layout := "Monday, January 2"
	if p.person.DayFirst {
		layout = "Monday 2 January"
	}
	if t.Year() != time.Now().In(p.zone).Year() {
		layout += " 2006"
	}
	return t.Format(layout)
}

func duration(d time.Duration) string {
	switch {
	case d < time.Second:
		return fmt.Sprintf("%d ms", max(d.Milliseconds(), 1))
	case d < time.Minute:
		return fmt.Sprintf("%.1f s", d.Seconds())
	default:
		return fmt.Sprintf("%.0f min", d.Minutes())
	}
}

// dollars is exact, with no more digits than it needs beyond the cents.
func dollars(microUSD int64) string {
	return fmt.Sprintf("%d.%02d", microUSD/1e6, microUSD%1e6/1e4) + strings.TrimRight(fmt.Sprintf("%04d", microUSD%1e4), "0")
}

// abridge cuts text to so many bytes, and keeps its lines.
func abridge(text string, room int) string {
	if len(text) <= room {
		return text
	}
	return words.Truncate(text, room) + "…"
}

// readable writes stored JSON without the escapes that a person would not type, unless it is far too long to show.
func readable(stored string, room int) string {
	if len(stored) > 6*room {
		return stored
	}
	var value any
	decoder := json.NewDecoder(strings.NewReader(stored))
	decoder.UseNumber()
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if decoder.Decode(&value) != nil || encoder.Encode(value) != nil {
		return stored
	}
	return strings.TrimSpace(out.String())
}
