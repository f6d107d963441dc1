package english

import (
	"slices"
	"strings"
)

func webhookRules() []Rule {
	const create = "(create|make|add|set up|new|give|i need|i want) [me] [a] [new] webhook"
	return []Rule{
		{
			Tool: "webhooks.create",
			Phrases: []string{
				create + " [called|named|for] {name:label} (that|which|to) {request}",
				create + " (called|named|for) {name:label}",
				create,
			},
			Slots: []Slot{{Name: "label", Free: true, Width: 4, Accept: func(text string) bool { return !holdsAny(text, "called named that which to") }}},
			Check: func(m *Match) error {
				m.Set("request", asOrder(m.Get("request")))
				return nil
			},
			Keywords: "webhook hook",
		},
		{
			Tool:     "webhooks.list",
			Phrases:  []string{"[show|list|what are] [me] [all] [my|the] webhooks", "(what|which) webhooks (do i have|are there|are set up)", "do i have [any] webhooks"},
			Keywords: "webhook hook",
		},
		{
			Tool:     "webhooks.delete",
			Phrases:  []string{"(delete|remove|revoke) [the|my] {webhook} webhook", "(delete|remove|revoke) [the|my] webhook [called|named] {webhook}"},
			Keywords: "webhook hook revoke",
		},
	}
}

// asOrder turns the "shows my tasks" of "a webhook that shows my tasks" into "show my tasks".
func asOrder(request string) string {
	verb, rest, _ := strings.Cut(request, " ")
	return strings.TrimSpace(withoutThirdPerson(verb) + " " + rest)
}

func withoutThirdPerson(verb string) string {
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(strings.ToLower(verb), ending) })
	}
	switch {
	case !endsIn("s"), endsIn("ss", "us"):
		return verb
	case endsIn("ies"):
		return verb[:len(verb)-len("ies")] + "y"
	case endsIn("ches", "shes", "sses", "xes", "oes"):
		return verb[:len(verb)-len("es")]
	}
	return verb[:len(verb)-len("s")]
}
