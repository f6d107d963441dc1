// Package math answers arithmetic and converts units. internal/calc does the work.
package math

import (
	"context"
	"strings"

	"errand/internal/calc"
	"errand/registry"
)

type calculateArgs struct {
	Expression string `json:"expression" jsonschema:"such as 15% of 80, or 5 miles in km"`
}

type answer struct {
	Value string `json:"value"`
	Unit  string `json:"unit,omitempty"`
}

// Tools returns the family.
func Tools() []*registry.Tool {
	const (
		tell = "(tell me|give me|show me|find [me]|get [me]|let me know|do you know|[i] (need|want|would like) to know|know|figure out|work out)"
		sum  = " {expression:sum}"
	)
	return []*registry.Tool{registry.Query(registry.Spec{
		Name: "math.calculate", About: "Do arithmetic or convert units.", Level: registry.None,
		Traits: registry.Groups | registry.Unattended,
		Slots:  []registry.Slot{{Name: "sum", Accept: calc.Is}},
		Phrases: []string{
			"[" + tell + "] [what is|what are|what does|what do|what would|what will|what|how much is|how much are|how much]" + sum +
				" [is|are|be|comes to|come to|is equal to|equal to|would be]",
			"[help me] (calculate|compute|solve|resolve|answer|evaluate|do|math|maths|what is|" + tell + ") [for me] [this|the] " +
				"[equation|problem|math problem|sum|calculation|answer (to|for|of)|(result|value|solution) (of|to|for)]" + sum,
			"what do (i|you) get (if|when) (i|you)" + sum,
			"if (i|you)" + sum + " what (do (i|you) get|is (it|the (answer|result)))",
			"(with|what about|how about)" + sum,
			"(change|turn) {expression:sum}",
		},
		Examples: []string{"what's 15% of 80", "12 * (3 + 4)", "5 miles in km", "square root of 144"},
		Keywords: "math maths calculate calculation calculator arithmetic equation solve sum add plus minus subtract subtracted times multiply " +
			"multiplied divide divided division percent percentage square root squared power average total fraction convert tip split " +
			"equal equals number numbers area factor",
	}, calculate)}
}

func calculate(_ context.Context, _ registry.Env, args calculateArgs) (registry.Result, error) {
	a, err := calc.Evaluate(strings.TrimSpace(args.Expression))
	if err != nil {
		return registry.Result{}, registry.Refuse("%v", err)
	}
	return registry.Result{Summary: a.Text, Data: answer{a.Value, a.Unit}}, nil
}
