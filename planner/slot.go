package planner

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"errand/internal/when"
	"errand/registry"
)

// slot is a place in a phrase for the words of an argument.
type slot struct {
	label bool // a colon must follow its words
	registry.Slot
	field string
	raw   bool // it takes the rest of the message as typed
}

func slotOf(tool *registry.Tool, kind string) (slot, bool) {
	for _, own := range tool.Slots {
		if own.Name == kind {
			own.Free = own.Free || own.Accept == nil
			return slot{Slot: own}, true
		}
	}
	switch kind {
	case "":
		return slot{Slot: registry.Slot{Free: true}}, true
	case "raw":
		return slot{Slot: registry.Slot{Free: true}, raw: true}, true
	case "time":
		return slot{Slot: registry.Slot{Accept: when.Is, Width: 24}}, true
	case "duration":
		return slot{Slot: registry.Slot{Accept: isDuration, Width: 10}}, true
	case "int":
		return slot{Slot: registry.Slot{Accept: isInt, Width: 1}}, true
	case "name":
		return slot{Slot: registry.Slot{Accept: isName, Free: true, Width: 4}}, true
	case "word":
		return slot{Slot: registry.Slot{Free: true, Width: 1}}, true
	}
	return slot{}, false
}

func isDuration(words string) bool {
	_, ok := when.Duration(words)
	return ok
}

func isInt(words string) bool {
	_, err := strconv.ParseUint(words, 10, 31)
	return err == nil
}

func isName(words string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(words)) {
		switch word {
		case "to", "on", "in", "at", "for", "from", "with", "about", "and", "or", "that", "if", "is", "are", "not":
			return false
		}
	}
	return true
}

// Fit returns the words of an answer that fill a kind of slot, without the politeness around them.
func Fit(tool *registry.Tool, kind, answer string) (string, bool) {
	s, ok := slotOf(tool, kind)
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
	for _, from := range []int{0, skipAll(tokens, 0, suggestions)} {
		if from < maybe && s.Accept(quote(answer, tokens[from:maybe])) {
			return quote(answer, tokens[from:maybe]), true
		}
	}
	return "", false
}

var suggestions = sequences("ok, um, uh, hmm, oh, maybe, say, let us say, how about, make it, do it, set it for, for, please, just")

// Amend returns arguments with the words of an answer in one of them.
func Amend(tool *registry.Tool, args json.RawMessage, field, words string) (json.RawMessage, error) {
	given := registry.Object{}
	if err := json.Unmarshal(args, &given); err != nil {
		return nil, err
	}
	f, _ := tool.Field(field)
	given[field] = encode(f, []binding{{field: field, words: words}})
	return json.Marshal(given)
}

// arguments writes bindings as the tool's arguments.
func arguments(tool *registry.Tool, bindings []binding) json.RawMessage {
	bound := func(name string) bool {
		return slices.ContainsFunc(bindings, func(b binding) bool { return b.field == name })
	}
	lacking := len(tool.AnyOf) > 0 && !slices.ContainsFunc(tool.AnyOf, bound)
	out := append(make([]byte, 0, 96), '{')
	for _, field := range tool.Fields() {
		if !bound(field.Name) && !field.Required && (!lacking || field.Name != tool.AnyOf[0]) {
			continue
		}
		if len(out) > 1 {
			out = append(out, ',')
		}
		out = append(append(append(append(out, '"'), field.Name...), '"', ':'), encode(field, bindings)...)
	}
	return append(out, '}')
}

// encode gives a field's JSON value from those of the bindings that are for it.
func encode(field registry.Field, bindings []binding) json.RawMessage {
	items := []string{}
	for _, b := range bindings {
		switch {
		case b.field != field.Name:
		case b.split != nil && field.Type.Kind() == reflect.Slice:
			items = append(items, b.split(b.words)...)
		default:
			items = append(items, b.words)
		}
	}
	text := strings.Join(items, " ")
	var value []byte // strings always encode
	switch field.Type.Kind() {
	case reflect.Slice:
		value, _ = json.Marshal(items)
	case reflect.String:
		value, _ = json.Marshal(text)
	case reflect.Bool:
		value = strconv.AppendBool(nil, text == "true")
	default:
		n, _ := strconv.Atoi(text)
		value = strconv.AppendInt(nil, int64(n), 10)
	}
	return value
}
