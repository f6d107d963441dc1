package llm

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
)

// object is a JSON object that keeps its order. A constrained model writes properties in the schema's order.
type object []member

type member struct {
	name  string
	value json.RawMessage
}

func parseObject(data []byte) (object, error) {
	d := json.NewDecoder(bytes.NewReader(data))
	if open, _ := d.Token(); open != json.Delim('{') {
		return nil, errors.New("not a JSON object")
	}
	var o object
	for d.More() {
		token, err := d.Token()
		if err != nil {
			return nil, err
		}
		var m member
		m.name, _ = token.(string)
		if err := d.Decode(&m.value); err != nil {
			return nil, err
		}
		o = append(o, m)
	}
	return o, nil
}

func (o object) get(name string) json.RawMessage {
	if i := slices.IndexFunc(o, func(m member) bool { return m.name == name }); i >= 0 {
		return o[i].value
	}
	return nil
}

func (o *object) set(name string, value []byte) {
	if i := slices.IndexFunc(*o, func(m member) bool { return m.name == name }); i >= 0 {
		(*o)[i].value = value
		return
	}
	*o = append(*o, member{name, value})
}

func (o object) json() json.RawMessage {
	parts := make([][]byte, len(o))
	for i, m := range o {
		name, _ := marshal(m.name)
		parts[i] = slices.Concat(name, []byte(":"), m.value)
	}
	return slices.Concat([]byte("{"), bytes.Join(parts, []byte(",")), []byte("}"))
}

// mapArray applies f to each element of a JSON array. Any other value comes back as it was.
func mapArray(data json.RawMessage, f func(json.RawMessage) json.RawMessage) json.RawMessage {
	var items []json.RawMessage
	if json.Unmarshal(data, &items) != nil {
		return data
	}
	for i := range items {
		items[i] = f(items[i])
	}
	out, _ := marshal(items)
	return out
}
