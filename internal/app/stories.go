package app

import (
	"fmt"
	"path/filepath"
	"slices"

	"errand/internal/config"
	"errand/internal/llm"
	"errand/internal/story"
	"errand/internal/story/director"
	"errand/internal/tools/stories"
	"errand/kb"
	"errand/store"
)

func storiesFamily(c core, s *Services, lore *kb.Base) stories.Family {
	f := stories.Family{
		Connect:  func(name string) *story.Model { return &story.Model{Options: s.alone(name)} },
		Director: director.Director{KeyFile: filepath.Join(c.settings.DataDir, store.DirectorKey), InProcess: c.directsInProcess},
		Lore:     lore, DB: c.db, Log: c.log, DryRun: c.settings.DryRun,
	}
	named := c.settings.LLM
	for _, name := range slices.Concat(c.settings.Stories.Models, []string{named.Model, named.Strong}, named.Fallbacks) {
		if name != "" && !slices.Contains(f.Models, name) {
			f.Models = append(f.Models, name)
		}
	}
	return f
}

// alone returns the options for one model, with no other to fall back on.
func (m models) alone(name string) llm.Options {
	options := m.options
	options.Model = name
	options.Strong = ""
	options.Fallbacks = nil
	return options
}

func (m models) checkStoryModels(s config.Stories) error {
	for _, name := range s.Models {
		if _, err := llm.New(m.alone(name)); err != nil {
			return fmt.Errorf("STORY_MODELS: %w", err)
		}
	}
	return nil
}
