package main

import (
	"fmt"
	"slices"

	"errand/internal/tools/help"
	"errand/internal/tools/history"
	"errand/internal/tools/reminders"
	"errand/internal/tools/tasks"
	"errand/registry"
)

// declareTools fills the allowlist. Where two phrases fit equally well, the earlier family wins.
func (a *app) declareTools() error {
	a.tools = &registry.Registry{}
	err := a.tools.Add(slices.Concat(
		reminders.Tools(),
		tasks.Tools(),
		history.Tools(),
		help.Tools(a.tools),
	)...)
	if err != nil {
		return err
	}
	for _, chosen := range a.ToolLevels {
		if err := a.tools.SetLevel(chosen.Name, registry.Level(chosen.Level)); err != nil {
			return fmt.Errorf("TOOL_LEVELS: %w: docs/tools.md lists their names", err)
		}
	}
	return nil
}
