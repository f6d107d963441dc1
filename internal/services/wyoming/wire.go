// Package wyoming speaks the Wyoming protocol, which Home Assistant's voice services use over TCP.
// An event is one line of JSON, then more JSON data, then a binary payload. Nothing in it is authenticated.
package wyoming

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
)

// The largest parts of an event, in bytes. A Piper that lists every voice sends about 100 kB of data.
const (
	maxHeader  = 64 << 10
	maxData    = 1 << 20
	maxPayload = 4 << 20
)

// ErrMalformed means that the other end sent something that is not an event, or one past the limits.
var ErrMalformed = errors.New("not a Wyoming event")

// Event is one message, in either direction.
type Event struct {
	Type    string
	Data    json.RawMessage // an object, or nil
	Payload []byte
}

type header struct {
	Type          string          `json:"type"`
	Data          json.RawMessage `json:"data,omitempty"`
	DataLength    int             `json:"data_length,omitempty"`
	PayloadLength int             `json:"payload_length,omitempty"`
}

// NewEvent returns an event whose data is a struct of strings, numbers and lists, which always encodes.
func NewEvent[T any](kind string, data T) Event {
	encoded, _ := json.Marshal(data)
	return Event{Type: kind, Data: encoded}
}

// Decode returns an event's data.
func Decode[T any](e Event) (data T, err error) {
	if len(e.Data) > 0 && json.Unmarshal(e.Data, &data) != nil {
		return data, fmt.Errorf("%w: its data has the wrong form", ErrMalformed)
	}
	return data, nil
}

// Write sends an event.
func Write(w io.Writer, e Event) error {
	line, err := json.Marshal(header{Type: e.Type, DataLength: len(e.Data), PayloadLength: len(e.Payload)})
	if err != nil {
		return err
	}
	line = append(line, '\n')
	line = append(line, e.Data...)
	_, err = w.Write(append(line, e.Payload...))
	return err
}

// Read returns the next event.
func Read(r *bufio.Reader) (Event, error) {
	line, err := readLine(r)
	if err != nil {
		return Event{}, err
	}
	var h header
	if json.Unmarshal(line, &h) != nil || h.Type == "" {
		return Event{}, fmt.Errorf("%w: it must start with a line of JSON that has a type", ErrMalformed)
	}
	data, err := readPart(r, h.DataLength, maxData)
	if err != nil {
		return Event{}, err
	}
	data, err = merge(h.Data, data)
	if err != nil {
		return Event{}, err
	}
	payload, err := readPart(r, h.PayloadLength, maxPayload)
	return Event{Type: h.Type, Data: data, Payload: payload}, err
}

func readLine(r *bufio.Reader) (line []byte, err error) {
	for {
		piece, err := r.ReadSlice('\n')
		line = append(line, piece...)
		if len(line) > maxHeader {
			return nil, fmt.Errorf("%w: its first line is over %d kB", ErrMalformed, maxHeader>>10)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// readPart takes memory as the bytes come, and not on the header's word.
func readPart(r io.Reader, length, limit int) ([]byte, error) {
	if length < 0 || length > limit {
		return nil, fmt.Errorf("%w: a part of it is not between 0 and %d MB", ErrMalformed, limit>>20)
	}
	if length == 0 {
		return nil, nil
	}
	part, err := io.ReadAll(io.LimitReader(r, int64(length)))
	if err == nil && len(part) < length {
		return nil, io.ErrUnexpectedEOF
	}
	return part, err
}

// merge joins the data in a header with the data after it, which takes precedence.
func merge(inline, following json.RawMessage) (json.RawMessage, error) {
	all := map[string]json.RawMessage{}
	for _, part := range []json.RawMessage{inline, following} {
		var fields map[string]json.RawMessage
		if len(part) > 0 && json.Unmarshal(part, &fields) != nil {
			return nil, fmt.Errorf("%w: its data must be a JSON object", ErrMalformed)
		}
		maps.Copy(all, fields)
	}
	if len(all) == 0 {
		return nil, nil
	}
	return json.Marshal(all)
}
