package llm

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"
)

// object is a JSON object that keeps its order. A constrained model writes properties in the schema's order.
type object []member

type member struct {
	name, quoted string
	value        json.RawMessage
}

// parseObject takes valid JSON.
func parseObject(data []byte) (o object, err error) {
	parsed := gjson.ParseBytes(data)
	if !parsed.IsObject() {
		return nil, errors.New("not a JSON object")
	}
	for name, value := range parsed.ForEach {
		o = append(o, member{name.Str, name.Raw, json.RawMessage(value.Raw)})
	}
	return o, nil
}

func (o object) get(name string) json.RawMessage {
	if i := slices.IndexFunc(o, func(m member) bool { return m.name == name }); i >= 0 {
		return o[i].value
	}
	return nil
}

// set takes a keyword of JSON Schema.
func (o *object) set(name string, value []byte) {
	if i := slices.IndexFunc(*o, func(m member) bool { return m.name == name }); i >= 0 {
		(*o)[i].value = value
		return
	}
	*o = append(*o, member{name, strconv.Quote(name), value})
}

func (o object) json() json.RawMessage {
	parts := make([][]byte, len(o))
	for i, m := range o {
		parts[i] = append([]byte(m.quoted+":"), m.value...)
	}
	return slices.Concat([]byte("{"), bytes.Join(parts, []byte(",")), []byte("}"))
}

// mapArray applies f to each element of a JSON array. Any other value comes back as it was.
func mapArray(data json.RawMessage, f func(json.RawMessage) json.RawMessage) json.RawMessage {
	parsed := gjson.ParseBytes(data)
	if !parsed.IsArray() {
		return data
	}
	var items [][]byte
	for _, item := range parsed.ForEach {
		items = append(items, f(json.RawMessage(item.Raw)))
	}
	return slices.Concat([]byte("["), bytes.Join(items, []byte(",")), []byte("]"))
}
