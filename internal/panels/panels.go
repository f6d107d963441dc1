// Package panels reads what the overlay shows beside its chat. Reading one makes no turn and asks no model.
package panels

import (
	"context"
	"errors"
	"slices"
	"time"

	"errand/internal/services/desktop"
	"errand/internal/services/github"
	"errand/internal/services/google"
	"errand/internal/tools/briefing"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

const (
	maxLines    = 5 // of one kind
	maxText     = 200
	readTimeout = 20 * time.Second
)

// Board is the sources of the panels.
type Board struct {
	Briefing  briefing.Family // it has the calendar, the mail, the weather and the feeds
	Allowlist *registry.Registry
	DB        *store.DB
	DataDir   string
	GitHub    *github.Client  // nil if it is not set up
	Google    *google.Account // likewise
	HasPhone  bool
}

// Panel is one source, as a person may see it.
type Panel struct {
	Name, Title string
	Every       time.Duration // how long a reading is good for

	tool   string // it is offered only while this tool, if it names one, is on
	closed bool   // it is not set up, or not this person's
	read   func(context.Context, registry.Env) ([]Line, error)
}

// Line is one row of a panel. Its text may be outside text.
type Line struct {
	Text   string  `json:"text"`
	Detail string  `json:"detail,omitempty"`
	Link   string  `json:"link,omitempty"`
	Level  float64 `json:"level,omitempty" jsonschema:"how full a gauge is, up to 1"`
	Urgent bool    `json:"urgent,omitempty" jsonschema:"it is unread, or needs the person"`
}

// Reading is what a panel shows now.
type Reading struct {
	Lines   []Line `json:"lines"`
	Problem string `json:"problem,omitempty"`
}

// For returns the panels that a person may see, in order.
func (b *Board) For(person store.Person) []Panel {
	isOwner := person.Role == store.Owner
	readsMail := b.Briefing.Inbox != nil && (isOwner || b.Briefing.MailShared)
	lacksGitHub := b.GitHub == nil || !isOwner
	all := []Panel{
		{Name: "briefing", Title: "Briefing", Every: time.Minute, tool: "briefing.get", read: b.briefing},
		{Name: "call", Title: "Call", Every: 5 * time.Second, closed: !b.HasPhone, read: b.call},
		{Name: "events", Title: "Today", Every: time.Minute, tool: "calendar.list", read: b.events},
		{Name: "weather", Title: "Weather", Every: 15 * time.Minute, tool: "weather.forecast", read: b.weather},
		{Name: "mail", Title: "Mail", Every: 2 * time.Minute, tool: "email.list", closed: !readsMail, read: b.mail},
		{Name: "news", Title: "News", Every: 15 * time.Minute, tool: "feeds.new", read: b.news},
		{Name: "github", Title: "GitHub", Every: 5 * time.Minute, closed: lacksGitHub, read: b.notifications},
		{Name: "pulls", Title: "Pull requests", Every: 5 * time.Minute, closed: lacksGitHub, read: b.pullRequests},
		{Name: "machine", Title: "Computer", Every: 5 * time.Second, tool: "system.status", closed: !isOwner, read: b.machine},
		{Name: "google", Title: "Google", Every: 30 * time.Second, closed: b.Google == nil || !isOwner, read: b.signIn},
	}
	return slices.DeleteFunc(all, func(p Panel) bool { return p.closed || b.isOff(p.tool) })
}

func (b *Board) isOff(tool string) bool {
	_, err := b.Allowlist.Tool(tool)
	return tool != "" && err != nil
}

// Read returns a failure as a sentence. One that is no refusal is not quoted, since it may hold an address or a path.
func (p Panel) Read(ctx context.Context, env registry.Env) Reading {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	lines, err := p.read(ctx, env)
	reading := Reading{Lines: []Line{}}
	for _, line := range lines {
		line.Text = words.Clip(line.Text, maxText)
		line.Detail = words.Clip(line.Detail, maxText)
		line.Link, _ = desktop.Address(line.Link) // what is no web address is dropped
		reading.Lines = append(reading.Lines, line)
	}
	if refusal, ok := errors.AsType[*registry.Refusal](err); ok {
		reading.Problem = refusal.Error()
	} else if err != nil {
		reading.Problem = "I couldn't read that just now."
	}
	return reading
}

// refusal shows the error of a service, which words its own.
func refusal(err error) error {
	if err == nil {
		return nil
	}
	return registry.Refuse("%v", err)
}
