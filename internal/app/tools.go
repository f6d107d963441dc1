package app

import (
	"context"
	"fmt"
	"slices"

	"errand/internal/config"
	"errand/internal/tools/automations"
	"errand/internal/tools/clock"
	"errand/internal/tools/dashboard"
	"errand/internal/tools/dump"
	"errand/internal/tools/heartbeats"
	"errand/internal/tools/help"
	"errand/internal/tools/history"
	"errand/internal/tools/household"
	"errand/internal/tools/language"
	"errand/internal/tools/logs"
	"errand/internal/tools/math"
	"errand/internal/tools/mcptools"
	"errand/internal/tools/notes"
	"errand/internal/tools/notices"
	"errand/internal/tools/people"
	"errand/internal/tools/reminders"
	"errand/internal/tools/system"
	"errand/internal/tools/tasks"
	"errand/internal/tools/trackers"
	"errand/internal/tools/wordings"
	"errand/registry"
)

// tools lists every tool, a family to a line. Help shows them in this order.
func (f *Families) tools(allowlist *registry.Registry, hasModel bool, status system.Family) []*registry.Tool {
	return slices.Concat(
		reminders.Tools(reminders.Conditions{Readers: f.conditionReaders(), Events: f.calendar.Tie, HasModel: hasModel, Tools: allowlist}),
		tasks.Tools(calendarAgenda(f.calendar)),
		history.Tools(),
		help.Tools(allowlist),
		household.Tools(household.Options{ReadHours: config.ReadHours}),
		language.Tools(),
		f.discord.Tools(),
		clock.Tools(),
		math.Tools(),
		notes.Tools(),
		trackers.Tools(),
		people.Tools(),
		dump.Tools(),
		f.web.Tools(),
		[]*registry.Tool{f.agents.Tool(allowlist, hasModel)},
		f.knowledge.Tools(),
		f.memory.Tools(),
		f.google.Tools(),
		f.email.Tools(),
		f.calendar.Tools(),
		f.Weather.Tools(),
		f.Commute.Tools(),
		f.Home.Tools(),
		f.Feeds.Tools(),
		f.briefing.Tools(),
		automations.Tools(allowlist),
		f.webhooks.Tools(),
		notices.Tools(),
		f.watchers.Tools(),
		logs.Tools(),
		heartbeats.Tools(allowlist, hasModel),
		f.aloud.Tools(),
		f.books.Tools(),
		f.Host.Tools(),
		f.browsing.Tools(),
		f.concierge.Tools(),
		f.payments.Tools(),
		f.stories.Tools(),
		f.skills.Tools(),
		wordings.Tools(allowlist),
		f.mcp.Tools(),
		f.imports.Tools(),
		[]*registry.Tool{status.Tool()},
		f.dashboard.Tools(),
	)
}

// conditionReaders lists the families that can check a reminder's condition by code.
func (f *Families) conditionReaders() []registry.ConditionReader {
	return []registry.ConditionReader{f.email.Condition, f.Weather.Condition, f.Home.Condition}
}

// fillAllowlist adds the tools, at the levels chosen on the dashboard and then at those in TOOL_LEVELS.
func fillAllowlist(ctx context.Context, c core, tools []*registry.Tool) error {
	levels, err := dashboard.Levels(c.db.Read(ctx).Within())
	if err != nil {
		return err
	}
	for _, tool := range tools {
		if chosen := levels[tool.Name]; chosen != "" {
			tool.SetLevel(chosen)
		}
	}
	if err := c.tools.Add(tools...); err != nil {
		return err
	}
	for _, chosen := range c.settings.ToolLevels {
		if mcptools.Names(chosen.Name) { // these come later, and their family gives them their levels
			continue
		}
		if err := c.tools.SetLevel(chosen.Name, registry.Level(chosen.Level)); err != nil {
			return fmt.Errorf("TOOL_LEVELS: %w: docs/tools.md lists their names", err)
		}
	}
	return nil
}

// fixedLevels names the tools in TOOL_LEVELS.
func fixedLevels(settings config.Config) (names []string) {
	for _, chosen := range settings.ToolLevels {
		names = append(names, chosen.Name)
	}
	return names
}
