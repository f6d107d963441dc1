package gateway

import (
	"fmt"
	"slices"

	"errand/registry"
	"errand/store"
)

// maxAgentQuestions is how many questions agents may have open, so that none can bury the owner's phone.
const maxAgentQuestions = 5

// byAgent reports whether another program's agent sent the turn. All that it sends is outside text.
// It reads the turn's record in place of a reply, and can answer nothing.
func (r *run) byAgent() bool { return r.conversation.Channel == store.MCP && !r.turn.Unattended }

// mayAskForAgent says why an agent's question cannot be put to the owner, or returns nil.
func (r *run) mayAskForAgent() error {
	open, err := r.view.OpenQuestions(r.person.ID)
	if len(slices.DeleteFunc(open, func(q store.Question) bool { return q.NotOn != store.MCP })) >= maxAgentQuestions {
		return registry.Refuse("%d questions from agents are waiting for the owner, so this one was not put. Try again later.", maxAgentQuestions)
	}
	return err
}

// refuseAsk turns a missing detail into a failure. Left open, the owner's next message would fill it.
func refuseAsk(ask *registry.Ask) error {
	text := ask.Question
	for _, choice := range ask.Choices {
		text += fmt.Sprintf("\n%q: %s", choice.Value, choice.Label)
	}
	return registry.Refuse("%s\nNothing was done. Call again with the answer in %q.", text, ask.Field)
}
