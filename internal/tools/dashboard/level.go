package dashboard

import (
	"encoding/json"
	"fmt"
	"slices"

	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

// LevelTool is the tool that chooses levels. Its own cannot be chosen with it.
const LevelTool = "dashboard.level"

const (
	levelsKey    = "tool_levels"
	defaultLevel = "default"
)

// Levels returns the levels that the owner has chosen, by tool.
func Levels(v store.View) (map[string]registry.Level, error) {
	levels := map[string]registry.Level{}
	stored, err := v.Setting(levelsKey)
	if stored == "" {
		return levels, err
	}
	if err := json.Unmarshal([]byte(stored), &levels); err != nil {
		return nil, fmt.Errorf("the stored tool levels cannot be read: %w", err)
	}
	return levels, nil
}

type levelArgs struct {
	Tool  string         `json:"tool"`
	Level registry.Level `json:"level" jsonschema:"none, soft, hard, off or default"`
}

func (f Family) levelTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: LevelTool, About: "Choose a tool's level, from the next start.", Level: registry.Hard, Traits: registry.OwnerOnly | registry.Unlisted,
	}, f.prepareLevel, saveLevel)
}

func (f Family) prepareLevel(env registry.Env, args levelArgs) (p registry.Prepared[levelArgs], err error) {
	switch err := byForm(env, LevelTool); {
	case err != nil:
		return p, err
	case !slices.ContainsFunc(f.Allowlist.All(), func(t *registry.Tool) bool { return t.Name == args.Tool }):
		return p, registry.NotFound("There's no tool named %q.", words.Clip(args.Tool, 60))
	case args.Tool == LevelTool || slices.Contains(f.Fixed, args.Tool):
		return p, registry.Refuse("That tool's level can only be changed in TOOL_LEVELS.")
	case !slices.Contains([]registry.Level{registry.None, registry.Soft, registry.Hard, registry.Off, defaultLevel}, args.Level):
		return p, registry.Refuse("The levels are none, soft, hard, off and default.")
	}
	return registry.Prepared[levelArgs]{Target: args, Preview: fmt.Sprintf("Set the level of %s to %s", args.Tool, args.Level)}, nil
}

func saveLevel(env registry.Env, tx *store.Tx, args levelArgs) (result registry.Result, err error) {
	levels, err := Levels(env.View)
	if err != nil {
		return result, err
	}
	if levels[args.Tool] = args.Level; args.Level == defaultLevel {
		delete(levels, args.Tool)
	}
	stored, err := json.Marshal(levels)
	if err != nil {
		return result, err
	}
	result.Summary = fmt.Sprintf("The level of %s will be %s once Errand restarts.", args.Tool, args.Level)
	return result, tx.Set(levelsKey, string(stored))
}
