package briefing

import (
	"context"
	"fmt"
	"strings"

	"errand/internal/words"
	"errand/registry"
)

// Glance is the morning briefing in short: the first line of each of its pressing parts, and how many follow. It may hold outside text.
func (f Family) Glance(ctx context.Context, env registry.Env) (lines []string) {
	end := midnight(env.Now, 1)
	sections := []section{f.events("Next event", env.Now, end), mustDos("To do"), unanswered(), coming("Next reminder", env.Now, end), birthdays()}
	fillAll(ctx, env, sections)
	for _, s := range sections {
		if len(s.items) > 0 {
			line := s.Heading + ": " + words.Clip(strings.TrimPrefix(s.items[0].Line, "- "), 80)
			if more := len(s.items) - 1; more > 0 {
				line += fmt.Sprintf(", and %d more", more)
			}
			lines = append(lines, line)
		}
		if s.Failure != "" {
			lines = append(lines, s.ifFails)
		}
	}
	return lines
}
