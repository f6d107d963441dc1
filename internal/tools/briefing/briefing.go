// Package briefing is the tools that gather a day, or a meeting, on one page. Code writes all of them.
package briefing

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"errand/internal/services/calendar"
	"errand/internal/tools/email/inbox"
	"errand/internal/tools/feeds"
	"errand/internal/tools/pick"
	"errand/internal/tools/weather"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

const (
	maxLines    = 8 // in a section
	readTimeout = 10 * time.Second
)

// Family is the sources.
type Family struct {
	// Events returns what the person may see, and a refusal if there may be more.
	Events     func(ctx context.Context, env registry.Env, from, to time.Time) ([]calendar.Event, error)
	Inbox      *inbox.Inbox // nil if mail is not set up
	MailShared bool
	Weather    weather.Family
	Feeds      feeds.Family
}

// Tools returns the family.
func (f Family) Tools() []*registry.Tool {
	return []*registry.Tool{f.morningTool(), f.eveningTool(), f.missedTool(), f.dossierTool(), scheduleTool()}
}

// A section is one part of a page. One with no lines and no failure is left out.
type section struct {
	Heading string   `json:"heading"`
	Lines   []string `json:"lines"`
	Failure string   `json:"failure,omitempty"`

	ifFails    string // what is said if it cannot be read
	prose      bool   // its lines are not numbered
	hint       string // follows its lines
	holdsTasks bool
	read       func(context.Context, registry.Env) ([]pick.Item, error)
	items      []pick.Item
}

// fill reads the section. What is not a refusal is not shown, since it may hold an address or a path.
func (s *section) fill(ctx context.Context, env registry.Env) {
	var err error
	s.items, err = s.read(ctx, env)
	if err == nil {
		return
	}
	s.Failure = s.ifFails
	if refusal, ok := errors.AsType[*registry.Refusal](err); ok {
		s.Failure += " " + refusal.Error()
	}
}

// fillAll reads some sections side by side.
func fillAll(ctx context.Context, env registry.Env, sections []section) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	var reading sync.WaitGroup
	for i := range sections {
		reading.Go(func() { sections[i].fill(ctx, env) })
	}
	reading.Wait()
}

// page reads the sections, and numbers their lines through, so that "the second one" means one thing.
func page(ctx context.Context, env registry.Env, title, ifEmpty string, sections []section) (result registry.Result) {
	fillAll(ctx, env, sections)
	parts := []string{title}
	shown := []section{}
	numbered := store.Subject{Kind: store.AboutTasks, First: 1}
	for _, s := range sections {
		if len(s.items) == 0 && s.Failure == "" {
			continue
		}
		var lines []string
		if len(s.items) > 0 {
			lines = append(lines, s.Heading+":")
		}
		for _, item := range s.items[:min(len(s.items), maxLines)] {
			line := words.Clip(item.Line, 200)
			s.Lines = append(s.Lines, line)
			result.Outside = result.Outside || item.Outside
			if !s.prose {
				numbered.IDs = append(numbered.IDs, 0)
				if s.holdsTasks { // so "done 3" finds a task, and nothing else
					numbered.IDs[len(numbered.IDs)-1] = item.ID
				}
				line = fmt.Sprintf("%d. %s", len(numbered.IDs), line)
			}
			lines = append(lines, line)
		}
		if left := len(s.items) - maxLines; left > 0 {
			lines = append(lines, fmt.Sprintf("...and %d more.", left))
		}
		if s.hint != "" && len(s.items) > 0 {
			lines = append(lines, s.hint)
		}
		s.Lines = append([]string{}, s.Lines...)
		parts = append(parts, strings.TrimSpace(strings.Join(append(lines, s.Failure), "\n")))
		shown = append(shown, s)
	}
	if len(shown) == 0 {
		parts = append(parts, ifEmpty)
	}
	result.Summary = strings.Join(parts, "\n\n")
	result.Data = shown
	result.About = []store.Subject{numbered}
	return result
}

func midnight(t time.Time, days int) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day()+days, 0, 0, 0, 0, t.Location())
}
