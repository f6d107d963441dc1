package registry

import (
	"errors"
	"fmt"
	"slices"
)

// ErrNoTool means that a name is not on the allowlist.
var ErrNoTool = errors.New("there is no such tool")

// Registry is the allowlist: nothing runs that is not in it.
type Registry struct {
	tools  []*Tool
	byName map[string]*Tool
}

// Add puts tools on the allowlist. Where two phrases fit equally well, the earlier tool wins.
func (r *Registry) Add(tools ...*Tool) error {
	if r.byName == nil {
		r.byName = map[string]*Tool{}
	}
	for _, tool := range tools {
		switch {
		case r.byName[tool.Name] != nil:
			return fmt.Errorf("two tools are named %s", tool.Name)
		case tool.Level == "":
			return fmt.Errorf("%s has no level", tool.Name)
		}
		r.tools, r.byName[tool.Name] = append(r.tools, tool), tool
	}
	return nil
}

// SetLevel applies the owner's choice of level for a tool. Call it only before the tools are in use.
func (r *Registry) SetLevel(name string, level Level) error {
	tool := r.byName[name]
	if tool == nil {
		return fmt.Errorf("%w as %q", ErrNoTool, name)
	}
	tool.Level = level
	return nil
}

// All returns every declared tool, also those that are off or not set up.
func (r *Registry) All() []*Tool { return r.tools }

// Ready returns the tools that are switched on and set up.
func (r *Registry) Ready() []*Tool {
	return slices.DeleteFunc(slices.Clone(r.tools), func(t *Tool) bool { return t.Level == Off || t.Missing != "" })
}

// Tool returns the tool with a name, unless it is switched off.
func (r *Registry) Tool(name string) (*Tool, error) {
	tool := r.byName[name]
	if tool == nil || tool.Level == Off {
		return nil, fmt.Errorf("%w as %.60q", ErrNoTool, name)
	}
	return tool, nil
}

// Validate checks the shape of a whole plan, before any of it runs.
func (r *Registry) Validate(plan Plan) error {
	if len(plan.Actions) > MaxActions {
		return fmt.Errorf("a plan may have at most %d actions, and this has %d", MaxActions, len(plan.Actions))
	}
	if !slices.Contains([]Then{"", Stop, Answer, Replan}, plan.Then) {
		return errors.New(`"then" must be stop, answer or plan`)
	}
	for i, action := range plan.Actions {
		tool, err := r.Tool(action.Tool)
		if err != nil {
			return err
		}
		if err := tool.Check(action.Args); err != nil {
			return fmt.Errorf("%s: %w", tool.Name, err)
		}
		for _, n := range action.References() {
			if n < 1 || n > i {
				return fmt.Errorf("{{%d}} in action %d is not the number of an earlier action", n, i+1)
			}
		}
	}
	return nil
}
