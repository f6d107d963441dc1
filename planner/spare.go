package planner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errand/planner/english"
	"errand/registry"
)

// A tool that is shown in full takes some 600 bytes, with its schema. A spare one has only its name and those of its
// arguments, which takes a tenth of that, and is enough for a model that needs it. A very small model plans worse
// for having more to choose from, so only a follow-up, whose own words say least, has spare tools.

const (
	allToolRoom = 3700 // bytes, for both kinds; it keeps a first request within 6,000
	spareCost   = 150  // bytes, of having any
	// These add to a tool's score for the words of the message, where a telling word is worth about 3.
	kinBonus      = 2.8 // for being of the family that was last used
	neighborBonus = 1.5 // for being what often follows from that family
)

// Spare returns the likeliest tools after those that are offered, as many as there is room for. A sub-agent has none.
func (c *Catalogue) Spare(req Request, offered []*registry.Tool) (spare []*registry.Tool) {
	if req.Brief != nil || len(offered) == 0 || !req.followsUp() {
		return nil
	}
	used := threadOf(req.History).tools
	room := allToolRoom - spareCost - size(catalogue(offered)) - len(planSchema(offered, nil, false))
	for _, tool := range c.candidates(req, used[0]) {
		if slices.Contains(offered, tool) {
			continue
		}
		room -= size(inBrief(tool)) + len(tool.Name) + len(`"",`)
		if room < 0 {
			break
		}
		spare = append(spare, tool)
	}
	return spare
}

// candidates returns Errand's own tools that anything speaks for, best first, after a tool was last used.
func (c *Catalogue) candidates(req Request, last string) []*registry.Tool {
	text := req.clues()
	scores := c.index().scores(text[:min(len(text), maxClueLength)])
	for _, tool := range req.Allowed {
		if family(tool) != "" && strings.HasPrefix(last, family(tool)) {
			scores[tool] += kinBonus
		}
	}
	for _, tool := range named(english.OftenAfter(last), req.Allowed) {
		scores[tool] += neighborBonus
	}
	tools := slices.DeleteFunc(slices.Clone(req.Allowed), func(t *registry.Tool) bool {
		return scores[t] == 0 || t.Server != "" || t.Traits.Has(registry.Unlisted)
	})
	slices.SortStableFunc(tools, func(a, b *registry.Tool) int { return cmp.Compare(scores[b], scores[a]) })
	return tools
}

func inBrief(tool *registry.Tool) string {
	return fmt.Sprintf("%s(%s) ", tool.Name, argumentNames(tool.Fields()))
}

// spareLine lists spare tools for a prompt.
func spareLine(spare []*registry.Tool) string {
	if len(spare) == 0 {
		return ""
	}
	var text strings.Builder
	for _, tool := range spare {
		text.WriteString(inBrief(tool))
	}
	return "Other tools: " + strings.TrimSpace(text.String()) + "\n\n"
}

// spareChoice is the schema of an action by any spare tool. Its arguments are checked only when the plan is.
func spareChoice(spare []*registry.Tool) string {
	names := make([]string, len(spare))
	for i, tool := range spare {
		names[i] = fmt.Sprintf("%q", tool.Name)
	}
	return object(`"tool":{"type":"string","enum":[`+strings.Join(names, ",")+`]},"args":{"type":"object"}`, "tool", "args")
}

// promoted is the offered tools, after any spare ones that a model's answer names.
func promoted(output string, offered, spare []*registry.Tool) []*registry.Tool {
	wanted := slices.DeleteFunc(slices.Clone(spare), func(tool *registry.Tool) bool { return !strings.Contains(output, `"`+tool.Name+`"`) })
	return affordable(slices.Concat(wanted, offered))
}
