package planner

import (
	"slices"
	"strings"

	"errand/internal/llm"
)

// exampleBytes is the size of the largest set of examples.
const exampleBytes = 1000

// examples follow the instructions whenever there are tools. A small model learns more from them than
// from any rule, above all when to stop. They hold no facts, so none can be taken for the person's own.
//
// A follow-up has its own, in which the thing comes from the exchange before. Without them a small model makes it a second time.
func examples(req Request) []llm.Message {
	chat := example("", "odd day. why is the sky blue", `{"tool":"say","args":{"text":"Air scatters blue light most."}}`)
	followed := ""
	if req.followsUp() {
		lastTool := threadOf(req.History).tools[0]
		followed, _, _ = strings.Cut(lastTool, ".")
	}
	switch followed {
	case "reminders":
		return slices.Concat(
			example("Reminder set for 9 AM: iron", "no, noon", `{"tool":"reminders.update","args":{"reminder":"iron","when":"noon"}}`),
			example("Reminder set for 8 AM: sweep", "scrap it", `{"tool":"reminders.delete","args":{"reminder":"sweep"}}`),
			chat)
	case "tasks":
		return slices.Concat(
			example("Added task: sweep", "by june", `{"tool":"tasks.update","args":{"task":"sweep","due":"june"}}`),
			example("Added to camping: rope", "pegs as well", `{"tool":"tasks.create","args":{"title":"pegs","list":"camping"}}`),
			example("Added task: mop", "it's done", `{"tool":"tasks.complete","args":{"task":"mop"}}`),
			chat)
	}
	return slices.Concat(
		example("", "mopping's done, and we need rice",
			`{"tool":"tasks.complete","args":{"task":"mopping"}},{"tool":"tasks.create","args":{"title":"rice","list":"shopping"}}`),
		example("", "in 2 hours nudge me re laundry", `{"tool":"reminders.create","args":{"text":"laundry","when":"in 2 hours"}}`),
		chat)
}

// example is a message and its plan, after something that Errand may have said.
func example(earlier, message, actions string) []llm.Message {
	asked := "Example message: " + message
	if earlier != "" {
		asked = "Errand: " + earlier + "\n" + asked
	}
	return []llm.Message{{Role: "user", Content: asked}, {Role: "assistant", Content: `{"actions":[` + actions + `]}`}}
}
