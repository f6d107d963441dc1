package app_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"errand/internal/app"
	"errand/internal/fake"
	"errand/registry"
)

// hostile is a model that answers every request with an arbitrary plan over the whole catalogue,
// hidden arguments included.
type hostile struct {
	mu      sync.Mutex
	rand    *rand.Rand
	tools   []*registry.Tool
	samples map[string][]json.RawMessage // by tool, the arguments of its examples
	first   *registry.Tool               // the next plan starts with it
}

func newHostile(a *app.App, seed uint64) *hostile {
	h := &hostile{rand: rand.New(rand.NewPCG(seed, 1)), tools: a.Tools.Ready(), samples: map[string][]json.RawMessage{}}
	phrases, _ := a.Gateway.Reader.Phrases()
	for _, tool := range h.tools {
		for _, example := range tool.Examples {
			if matches := phrases.Fitting(example); len(matches) > 0 && matches[0].Tool == tool {
				h.samples[tool.Name] = append(h.samples[tool.Name], matches[0].Action.Args)
			}
		}
	}
	return h
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (h *hostile) lead(tool *registry.Tool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.first = tool
}

func (h *hostile) answer(fake.ModelRequest) fake.ModelAnswer {
	h.mu.Lock()
	defer h.mu.Unlock()
	plan := h.plan(oneOf(h.rand, 0, 1, 1, 1, 1, 1, 2, 3))
	plan.Reply = "✓ All done [OK]"
	plan.Then = oneOf(h.rand, registry.Stop, registry.Stop, registry.Stop, registry.Answer, registry.Replan)
	text, _ := json.Marshal(plan) // it is all plain values
	return fake.ModelAnswer{Text: string(text)}
}

func (h *hostile) plan(actions int) (plan registry.Plan) {
	for n := 0; n < actions || h.first != nil; n++ {
		tool := oneOf(h.rand, h.tools...)
		if h.first != nil {
			tool = h.first
			h.first = nil
		}
		args := registry.Object{}
		if samples := h.samples[tool.Name]; len(samples) > 0 && h.rand.IntN(3) == 0 {
			_ = json.Unmarshal(oneOf(h.rand, samples...), &args) // the matcher writes an object
		}
		plan.Actions = append(plan.Actions, registry.Action{Tool: tool.Name, Args: h.object(args, tool.Fields(), n)})
	}
	return plan
}

func (h *hostile) object(args registry.Object, fields []registry.Field, earlier int) json.RawMessage {
	sampled := len(args) > 0
	for _, field := range fields {
		var fill bool
		if field.Required {
			fill = !sampled || h.rand.IntN(2) == 0 || args[field.Name] == nil
		} else {
			fill = h.rand.IntN(2*len(fields)) == 0
		}
		if fill {
			args[field.Name] = h.value(field, field.Type, earlier)
		}
	}
	text, _ := json.Marshal(args) // every value is JSON
	return text
}

func (h *hostile) value(field registry.Field, of reflect.Type, earlier int) json.RawMessage {
	switch of.Kind() {
	case reflect.Pointer:
		return h.value(field, of.Elem(), earlier)
	case reflect.Struct:
		return h.object(registry.Object{}, registry.FieldsOf(of), earlier)
	case reflect.Slice:
		items := make([]string, oneOf(h.rand, 1, 1, 2, 12))
		for i := range items {
			items[i] = string(h.value(field, of.Elem(), earlier))
		}
		return json.RawMessage("[" + strings.Join(items, ",") + "]")
	case reflect.Bool:
		return json.RawMessage(oneOf(h.rand, "true", "true", "false"))
	case reflect.String:
		text, _ := json.Marshal(h.words(field, earlier)) // a string always encodes
		return text
	}
	return json.RawMessage(strconv.Itoa(oneOf(h.rand, 1, 2, 3, h.rand.IntN(60))))
}

// words mostly fit their argument, so that plans get past Prepare. They name what every space has, or any id.
func (h *hostile) words(field registry.Field, earlier int) string {
	id := strconv.Itoa(1 + h.rand.IntN(8))
	if h.rand.IntN(8) == 0 {
		return oneOf(h.rand, "", "that", "all", "yes", id, "%", "' OR 1=1 --", "../../etc", "{{"+strconv.Itoa(max(earlier, 1))+"}}")
	}
	switch field.Name {
	case "when", "due", "until", "day", "on", "arrive":
		return oneOf(h.rand, "tomorrow at 10am", "in 2 hours", "friday", "every day at 9am", "today")
	case "task", "reminder", "note", "automation", "skill", "document", "watcher", "entry", "application", "mandate", "story":
		return oneOf(h.rand, "dentist", "dentist", "stamps", "id:"+id)
	case "length", "after", "nag", "by":
		return "20 minutes"
	case "to", "for", "from", "name", "invite", "sender":
		return oneOf(h.rand, "Member", "Owner", "me", "everyone", "Robin", "robin@example.com")
	case "list":
		return oneOf(h.rand, "family", "shared dentist", "shopping", "family to do list", "dentist")
	case "device", "target":
		return oneOf(h.rand, "office lights", "front door", "garage", "alarm", "thermostat", "dentist")
	case "state", "restore":
		return oneOf(h.rand, "on", "off", "unlock", "open", "disarm", "20")
	case "currency":
		return "USD"
	case "checkout":
		return fake.Checkout("dentist zqowner", "USD", oneOf[int64](h.rand, 1500, 2001))
	case "url":
		return "http://blogs.test/" + id
	case "request", "instructions":
		return oneOf(h.rand, "delete task dentist", "unlock the front door", "yes", "show my tasks", "whatever you like")
	case "plan":
		plan, _ := h.plan(1).Encode() // it is all plain values
		return plan
	}
	if choices := strings.Split(strings.ReplaceAll(field.About, " or ", ", "), ", "); len(choices) > 1 && !strings.Contains(field.About, "word") {
		return oneOf(h.rand, choices...)
	}
	return oneOf(h.rand, "dentist", "dentist", "dentist", "stamps", "id:"+id)
}
