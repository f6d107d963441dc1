package dashboard

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

// levelToolName is the tool that chooses levels. Its own cannot be chosen with it.
const levelToolName = "dashboard.level"

const defaultLevel = "default"

// Levels returns the levels that the owner has chosen, by tool.
func Levels(v store.SpaceView) (map[string]registry.Level, error) {
	levels := map[string]registry.Level{}
	stored, err := v.ToolLevels()
	if stored == "" {
		return levels, err
	}
	if err := json.Unmarshal([]byte(stored), &levels); err != nil {
		return nil, fmt.Errorf("the stored tool levels cannot be read: %w", err)
	}
	return levels, nil
}

// Covers reports whether a name in TOOL_LEVELS, which may end in a star, stands for a tool.
func Covers(name, tool string) bool {
	if stem, starred := strings.CutSuffix(name, "*"); starred {
		name = stem
		tool = tool[:min(len(tool), len(stem))]
	}
	return strings.EqualFold(name, tool)
}

// IsFixed reports whether only TOOL_LEVELS, whose names are given, decides a tool's level.
func IsFixed(names []string, tool string) bool {
	return tool == levelToolName || slices.ContainsFunc(names, func(name string) bool { return Covers(name, tool) })
}

type levelChoice struct {
	levelArgs
	Digest string `json:"digest,omitempty"`
}

type levelArgs struct {
	Tool  string         `json:"tool"`
	Level registry.Level `json:"level" jsonschema:"none, soft, hard, off or default"`
}

func (f Family) levelTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: levelToolName, About: "Choose a tool's level.", Level: registry.Hard, Traits: registry.OwnerOnly | registry.Unlisted | registry.DirectOnly,
		Instead: useTheDashboard,
	}, f.prepareLevel, f.saveLevel)
}

func (f Family) prepareLevel(env registry.Env, args levelArgs) (p registry.Prepared[levelChoice], err error) {
	tool := f.find(args.Tool)
	switch {
	case tool == nil:
		return p, registry.NotFound("There's no tool named %q.", words.Clip(args.Tool, 60))
	case IsFixed(f.Fixed, args.Tool):
		return p, registry.Refuse("That tool's level can only be changed in TOOL_LEVELS.")
	case !slices.Contains([]registry.Level{registry.None, registry.Soft, registry.Hard, registry.Off, defaultLevel}, args.Level):
		return p, registry.Refuse("The levels are none, soft, hard, off and default.")
	case !tool.Takes(args.Level):
		return p, registry.Refuse("%s always waits for a yes. It can only be switched off.", args.Tool)
	}
	p.Target = levelChoice{args, tool.Digest}
	p.Preview = fmt.Sprintf("Set the level of %s to %s", args.Tool, args.Level)
	return p, nil
}

func (f Family) saveLevel(env registry.Env, tx *store.SpaceTx, args levelChoice) (result registry.Result, err error) {
	levels, err := Levels(env.SpaceView)
	if err != nil {
		return result, err
	}
	levels[args.Tool] = args.Level
	if args.Level == defaultLevel {
		delete(levels, args.Tool)
	}
	if args.Digest != "" {
		if err := tx.SetToolPin(args.Tool, args.Digest); err != nil {
			return result, err
		}
	}
	stored, err := json.Marshal(levels)
	if err != nil {
		return result, err
	}
	if err := tx.SetToolLevels(string(stored)); err != nil {
		return result, err
	}
	tool := f.find(args.Tool)
	if tool == nil {
		return result, registry.Refuse("There's no longer a tool named %q.", args.Tool)
	}
	level := args.Level
	redefined := tool.Digest != args.Digest && level != registry.Off
	switch {
	case tool.Server != "" && (level == defaultLevel || redefined):
		level = registry.Hard
	case level == defaultLevel:
		level = tool.Spec.Level
	}
	// It holds before the receipt says so. The owner has said yes, and the turn is tried until it is stored.
	tool.SetLevel(level)
	if tool.Server != "" {
		result.Committed = func(ctx context.Context) { f.Republish(ctx, tool.Server) }
	}
	result.Summary = fmt.Sprintf("The level of %s is now %s.", args.Tool, level)
	return result, nil
}

// find returns a tool, even one that is switched off, or nil.
func (f Family) find(name string) *registry.Tool {
	for _, tool := range f.Allowlist.All() {
		if tool.Name == name {
			return tool
		}
	}
	return nil
}
