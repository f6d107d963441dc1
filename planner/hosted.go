package planner

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"errand/internal/llm"
	"errand/registry"
)

// A hosted model's prompt starts with all that is the same from turn to turn, which its provider caches: the
// instructions, the schema, an index of every tool, and then the day's conversation, which only grows. What
// suits the message comes last. A schema that named the tools at hand would change each time, and undo the cache.

const (
	hostedRules = `
- An action is {"tool":"tasks.create","args":"{\"title\":\"rice\",\"list\":\"shopping\"}"}: "args" is a JSON object, written as a string.
- Use any tool below. "?" marks an optional argument. Name a stored thing by its words, or as "that".
- To read earlier text that is not shown, answer with only "need":"` + withheldNeed + `".`

	hostedLineLimit = 6000
	// hostedToolRoom is for the tools that are described in full, in bytes.
	hostedToolRoom = 1000
	// linesDropped is how many of the oldest lines go at a time when a day outgrows its room, so that its start seldom changes.
	linesDropped = 40
)

func hostedSchema() json.RawMessage {
	const text = `{"type":"string"}`
	action := object(`"tool":`+text+`,"args":`+text, "tool", "args")
	return json.RawMessage(object(`"actions":{"type":"array","items":`+action+`},"reply":`+text+
		`,"then":{"type":"string","enum":["stop","answer","plan"]},"need":`+text, "actions", "reply", "then", "need"))
}

// hostedPrompt is prompt for a hosted model. It returns nil if the room is too small for it.
func hostedPrompt(req Request, offered []*registry.Tool, room int) *llm.Prompt {
	schema := hostedSchema()
	system := planning + hostedRules + "\n\n" + toolIndex(req.Allowed)
	head := setting(req) + inFull(offered)
	tail := speaker(req) + "Message: " + withoutControlTokens(req.Text)
	room -= envelope + onWire(schema) + size(system) + size(head) + size(tail)
	if room < defaultBudget/2 {
		return nil
	}
	last := particulars(req, &room, room/2)
	messages := slices.Concat([]llm.Message{{Role: "system", Content: system, Stable: true}}, day(req, room))
	return &llm.Prompt{Messages: append(messages, llm.Message{Role: "user", Content: head + last.known + last.quoted + tail + last.results}), Schema: schema}
}

// toolIndex has a line for each tool. A foreign one has only its name, since its server wrote the rest.
func toolIndex(tools []*registry.Tool) string {
	var text strings.Builder
	text.WriteString("Tools:\n")
	for _, tool := range tools {
		switch {
		case tool.Traits.Has(registry.Unlisted):
		case tool.Server != "":
			text.WriteString(tool.Name + "\n")
		default:
			fmt.Fprintf(&text, "%s(%s) %s\n", tool.Name, argumentNames(tool.Fields()), tool.About)
		}
	}
	return text.String()
}

func argumentNames(fields []registry.Field) string {
	var names []string
	for _, field := range shown(fields) {
		name := field.Name
		if jsonType(field.Type) == "array" {
			name += "[]"
		}
		if !field.Required {
			name += "?"
		}
		names = append(names, name)
	}
	return strings.Join(names, ",")
}

// inFull describes the arguments of the likeliest tools, and any foreign or unlisted ones among those offered.
func inFull(offered []*registry.Tool) string {
	var lines []string
	room := hostedToolRoom
	for _, tool := range offered {
		line := fmt.Sprintf("%s(%s)\n", tool.Name, signature(tool.Fields()))
		switch {
		case tool.Server != "", tool.Traits.Has(registry.Unlisted):
			lines = append(lines, describe(tool))
		case len(line) <= room:
			lines = append(lines, line)
			room -= len(line)
		}
	}
	if len(lines) == 0 {
		return ""
	}
	return "More on some tools:\n" + strings.Join(lines, "") + "\n"
}

// day is the conversation, a message to a line. It is stable up to any outside text, for which the next prompt has a stand-in.
func day(req Request, room int) []llm.Message {
	const perMessage = 40 // bytes on the wire, beside its text
	var messages []llm.Message
	stable := true
	for _, line := range slices.Concat(req.Earlier, req.History) {
		stable = stable && !line.Text.IsOutside()
		text := strings.TrimSuffix(sayLine(line, req.Now, hostedLineLimit), "\n")
		messages = append(messages, llm.Message{Role: "user", Content: text, Stable: stable})
		room -= size(text) + perMessage
	}
	for room < 0 && len(messages) > 0 {
		dropped := min(linesDropped, (len(messages)+1)/2)
		for _, m := range messages[:dropped] {
			room += size(m.Content) + perMessage
		}
		messages = messages[dropped:]
	}
	if len(messages) == 0 {
		return nil
	}
	return slices.Insert(messages, 0, llm.Message{Role: "user", Content: historyHeading + ":", Stable: true})
}
