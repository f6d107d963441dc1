package english

import (
	"encoding/json"
	"errors"
	"strings"

	"errand/internal/words"
	"errand/registry"
)

// Gap is an argument that Errand has asked for.
type Gap struct {
	Tool    *registry.Tool
	Args    json.RawMessage // those that are known
	Request string          // the message that lacked it
	Ask     registry.Ask
	// IsOvertaken is set if the person has written about something else since.
	IsOvertaken bool
}

// TakesAnyText reports whether the question says nothing of what its answer looks like.
func (g Gap) TakesAnyText() bool { return g.Ask.Slot == "" }

var hesitations = sequences("ok, um, uh, hmm, oh, maybe, say, let us say, how about, make it, do it, set it for, for, please, just")

// Fill returns the command that a message completes, or nil if it is no answer. A message that has
// another reading counts only if it names a choice or fits a kind of slot.
func (r *Reader) Fill(gap Gap, text string, hasOtherReading bool, c Conversation) *Command {
	rule := r.rules[gap.Tool.Name]
	if rule == nil {
		rule = &Rule{Tool: gap.Tool.Name}
	}
	if gap.IsOvertaken && holdsAny(text, "it that") && c.Changed() { // "make it 5" is about what has just been done
		return nil
	}
	value, fits := rule.fit(gap.Ask.Slot, text)
	chosen, listed := choose(gap.Ask, value)
	doubtful := gap.TakesAnyText() && (hasOtherReading || endsInQuestionMark(text))
	if listed {
		value = chosen
	} else if !fits || doubtful {
		return nil
	}

	m := &Match{Text: text, Asked: gap.Ask.Field, Request: gap.Request, tool: gap.Tool, conversation: c, args: registry.Object{}}
	if _, known := gap.Tool.Field(m.Asked); !known || json.Unmarshal(gap.Args, &m.args) != nil {
		return nil
	}
	m.Set(m.Asked, strings.TrimSpace(gap.Ask.Stem+" "+value))
	var err error
	if rule.Amended != nil {
		err = rule.Amended(m)
	}
	if errors.Is(err, errDeclined) || errors.Is(err, errSeveral) {
		return nil
	}
	if len(gap.Ask.Choices) > 0 && !listed && !rule.namesAnother(m) {
		return nil
	}
	return &Command{Tool: gap.Tool, Action: m.amendedAction(), Objection: objectionTo(err)}
}

// namesAnother reports whether words that are none of a question's choices name something else of the kind.
func (rule *Rule) namesAnother(m *Match) bool {
	if m.Asked == "list" { // a remark would start a list of that name
		return holdsAny(m.Get("list"), "list") || m.Has(registry.Thing{Kind: registry.ListThing, Name: m.Get("list")})
	}
	thing := m.Thing(m.Asked)
	if narrowed := rule.target(m); narrowed.Kind == thing.Kind && narrowed.Name == thing.Name {
		thing = narrowed
	}
	return thing.Kind == "" || m.Has(thing)
}

// amendedAction is action for arguments that a program or a model may have begun, whose numbers are ids.
func (m *Match) amendedAction() registry.Action {
	if field := m.field(m.Asked); field.Refers != "" {
		m.Set(m.Asked, m.reference(field))
	}
	for _, field := range m.tool.Fields() {
		if field.Required && m.args[field.Name] == nil {
			m.args[field.Name] = encode(field, nil)
		}
	}
	args, _ := json.Marshal(m.args) // every value is valid JSON
	return registry.Action{Tool: m.tool.Name, Args: args}
}

// fit returns the words of an answer that fill a kind of slot, without the politeness around them.
func (rule *Rule) fit(kind, answer string) (string, bool) {
	s, ok := rule.slot(kind)
	tokens := tokenize(answer)
	if !ok || len(tokens) == 0 {
		return "", false
	}
	if s.raw {
		return answer, true
	}
	sure, maybe := closing(tokens)
	if s.Free {
		words := quote(answer, tokens[:sure])
		return words, s.Accept == nil || s.Accept(words)
	}
	for _, from := range []int{0, skipAll(tokens, 0, hesitations)} {
		if from >= maybe {
			continue
		}
		if words := quote(answer, tokens[from:maybe]); s.Accept(words) {
			return words, true
		}
	}
	return "", false
}

// choose returns the value of the choice that an answer names, by its number or by its words.
func choose(ask registry.Ask, answer string) (value string, ok bool) {
	choices := ask.Choices
	if len(choices) == 0 {
		return "", false
	}
	if places, ok := words.Numbers(answer); ok && len(places) == 1 {
		place := places[0]
		if place < 0 {
			place += len(choices) + 1
		}
		if place >= 1 && place <= len(choices) {
			return choices[place-1].Value, true
		}
	}
	labels := make([]string, len(choices))
	for i, choice := range choices {
		labels[i] = choice.Label
	}
	if best := words.Best(strings.TrimSuffix(answer, " one"), labels); len(best) == 1 {
		return choices[best[0]].Value, true
	}
	return "", false
}
