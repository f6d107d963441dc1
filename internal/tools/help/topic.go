package help

import (
	"cmp"
	"slices"
	"strings"

	"errand/internal/words"
	"errand/registry"
)

const (
	// maxExamples keeps a topic on one screen of a phone.
	maxExamples = 12
	// headline is the topics of the overview, in its order.
	headline = "reminders lists tasks notes memory calendar weather briefing history"
)

// topic is a family of tools, as one person may use it in one place.
type topic struct {
	Name     string   `json:"topic"`
	Examples []string `json:"examples"`
}

// example is a message, with its place among those that its tool has for a topic.
type example struct {
	text string
	rank int
}

// topics returns those that the person may use, the headline ones first.
func topics(all *registry.Registry, env registry.Env) []topic {
	var order []string
	examples := map[string][]example{}
	for _, tool := range all.All() {
		family, _, grouped := strings.Cut(tool.Name, ".")
		if !grouped || tool.Traits.Has(registry.Extra) || tool.Allowed(env) != nil {
			continue
		}
		ranks := map[string]int{}
		for _, text := range tool.Examples {
			name := topicOf(family, text)
			if examples[name] == nil {
				order = append(order, name)
			}
			rank := ranks[name]
			if tool.Traits.Has(registry.Unlisted) { // it is shown only if there is room to spare
				rank += maxExamples
			}
			examples[name] = append(examples[name], example{text, rank})
			ranks[name]++
		}
	}
	slices.SortStableFunc(order, func(a, b string) int { return cmp.Compare(prominence(a), prominence(b)) })
	found := make([]topic, len(order))
	for i, name := range order {
		found[i] = topic{Name: name, Examples: choose(examples[name])}
	}
	return found
}

// topicOf gives lists and alarms topics of their own, though they share their tools with tasks and reminders.
func topicOf(family, example string) string {
	switch {
	case family == "tasks" && words.AnyAmong(example, "shopping list lists"):
		return "lists"
	case family == "reminders" && words.AnyAmong(example, "alarm alarms wake timer"):
		return "alarms"
	}
	return family
}

func prominence(name string) int {
	first := strings.Fields(headline)
	if at := slices.Index(first, name); at >= 0 {
		return at
	}
	return len(first)
}

// choose keeps as many examples as fit, in their order. Every tool's first comes before any tool's second.
func choose(examples []example) []string {
	kept := slices.Clone(examples)
	slices.SortStableFunc(kept, func(a, b example) int { return cmp.Compare(a.rank, b.rank) })
	kept = kept[:min(len(kept), maxExamples)]
	var texts []string
	for _, e := range examples {
		if slices.Contains(kept, e) {
			texts = append(texts, e.text)
		}
	}
	return texts
}

func names(all []topic) []string {
	found := make([]string, len(all))
	for i, t := range all {
		found[i] = t.Name
	}
	return found
}

// find returns the topic that a word names, or nil.
func find(all []topic, name string) *topic {
	otherNames := map[string]string{
		"timer": "alarms", "timers": "alarms", "shopping": "lists", "todo": "tasks", "todos": "tasks", "habits": "tasks",
		"mail": "email", "contacts": "people", "birthdays": "people", "undo": "history", "documents": "kb",
	}
	if best := words.Best(cmp.Or(otherNames[strings.ToLower(name)], name), names(all)); len(best) > 0 {
		return &all[best[0]]
	}
	return nil
}
