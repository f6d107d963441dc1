package llm

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
)

// dialect is the part of JSON Schema that a kind of server accepts.
type dialect int

const (
	// dialectGrammar is for servers that compile the schema and never show it to the model.
	dialectGrammar dialect = iota
	// dialectStrict is OpenAI's: every object closed and every property required, with null for "left out".
	dialectStrict
	// dialectAnthropic has closed objects, no bounds, and a quota of optional and of union properties.
	dialectAnthropic
	dialectGemini
)

const (
	anthropicOptional = 24
	anthropicUnions   = 16
	// Anything nested deeper is passed on untouched.
	maxDepth = 32
)

// keeps leaves out what a dialect refuses or ignores. The caller validates the answer against the whole schema.
func (d dialect) keeps(keyword string) bool {
	switch keyword {
	case "type", "properties", "required", "additionalProperties", "items", "enum", "const", "anyOf", "oneOf", "$ref", "$defs":
		return true
	case "description":
		return d != dialectGrammar
	case "minItems", "maxItems":
		return d != dialectAnthropic
	}
	return false
}

// adapted is a schema in one dialect.
type adapted struct {
	json   json.RawMessage // nil if the dialect cannot express the schema
	strict bool
	nulled []string // optional properties that were made required and nullable
}

func adapt(schema json.RawMessage, d dialect) (adapted, error) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, schema); err != nil {
		return adapted{}, err
	}
	root, err := parseObject(compact.Bytes())
	if err != nil {
		return adapted{}, err
	}
	w := rewriter{dialect: d}
	out := w.schema(compact.Bytes(), 0)
	switch {
	case d == dialectStrict && (w.open || root.get("properties") == nil):
		// Without strict mode OpenAI still takes the schema, as guidance.
		return adapt(schema, dialectGemini)
	case d == dialectAnthropic && (w.open || w.unions > anthropicUnions):
		return adapted{}, nil
	}
	return adapted{json: out, strict: d == dialectStrict, nulled: w.nulled}, nil
}

type rewriter struct {
	dialect          dialect
	optional, unions int
	open             bool // some value is free-form, which no strict mode allows
	nulled           []string
}

func (w *rewriter) schema(data json.RawMessage, depth int) json.RawMessage {
	in, err := parseObject(data)
	if err != nil || depth > maxDepth {
		w.open = true
		return data
	}
	child := func(s json.RawMessage) json.RawMessage { return w.schema(s, depth+1) }
	var out object
	for _, m := range in {
		switch {
		case !w.dialect.keeps(m.name):
		case m.name == "items":
			out.set(m.name, child(m.value))
		case m.name == "anyOf" || m.name == "oneOf":
			out.set("anyOf", mapArray(m.value, child))
		case m.name == "properties" || m.name == "$defs":
			named, _ := parseObject(m.value)
			for i := range named {
				named[i].value = child(named[i].value)
			}
			out.set(m.name, named.json())
		case m.name == "const" && w.dialect != dialectGrammar:
			out.set("enum", fmt.Appendf(nil, "[%s]", m.value))
		default:
			out.set(m.name, m.value)
		}
	}
	if w.dialect == dialectGrammar {
		return out.json()
	}
	if out.get("type") == nil && bytes.HasPrefix(out.get("enum"), []byte(`["`)) {
		out.set("type", []byte(`"string"`))
	}
	kind := out.get("type")
	if out.get("anyOf") != nil || bytes.HasPrefix(kind, []byte("[")) {
		w.unions++
	}
	if kind == nil && out.get("anyOf") == nil && out.get("$ref") == nil {
		w.open = true
	}
	if w.dialect != dialectGemini && bytes.Contains(kind, []byte(`"object"`)) {
		w.require(&out)
	}
	return out.json()
}

// require turns the optional properties that the dialect has no room for into required, nullable ones.
func (w *rewriter) require(o *object) {
	if string(o.get("additionalProperties")) != "false" {
		w.open = true
	}
	properties, _ := parseObject(o.get("properties"))
	required := []string{}
	_ = json.Unmarshal(o.get("required"), &required) // absent means none
	for i, p := range properties {
		switch {
		case slices.Contains(required, p.name):
		case w.dialect == dialectAnthropic && w.optional < anthropicOptional:
			w.optional++
		default:
			properties[i].value = nullable(p.value)
			required = append(required, p.name)
			w.nulled = append(w.nulled, p.name)
			w.unions++
		}
	}
	names, _ := marshal(required)
	o.set("properties", properties.json())
	o.set("required", names)
}

func nullable(schema json.RawMessage) json.RawMessage {
	o, _ := parseObject(schema)
	switch kind := o.get("type"); {
	case bytes.Contains(kind, []byte(`"null"`)):
		return schema
	case bytes.HasPrefix(kind, []byte(`"`)) && o.get("enum") == nil:
		o.set("type", fmt.Appendf(nil, `[%s,"null"]`, kind))
		return o.json()
	}
	return fmt.Appendf(nil, `{"anyOf":[%s,{"type":"null"}]}`, schema)
}

// dropNulls takes out the nulls that stood for "left out", so that the answer fits the caller's schema.
func (a adapted) dropNulls(text string) string {
	data := bytes.TrimSpace([]byte(text))
	if len(a.nulled) == 0 || !bytes.Contains(data, []byte("null")) || !json.Valid(data) {
		return text
	}
	return string(a.withoutNulls(data, 0))
}

func (a adapted) withoutNulls(data json.RawMessage, depth int) json.RawMessage {
	if depth > maxDepth {
		return data
	}
	child := func(v json.RawMessage) json.RawMessage { return a.withoutNulls(v, depth+1) }
	o, err := parseObject(data)
	if err != nil {
		return mapArray(data, child)
	}
	var kept object
	for _, m := range o {
		if string(m.value) != "null" || !slices.Contains(a.nulled, m.name) {
			kept = append(kept, member{m.name, m.quoted, child(m.value)})
		}
	}
	return kept.json()
}
