package fake

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// MatrixMessage is a message of Errand's, as it now stands.
type MatrixMessage struct {
	ID, Room       string
	Text, HTML     string
	Thread         string
	FileName, File string
	Previews       bool // an app would fetch its links
}

// Direct returns a person's latest direct room with Errand. If there is none, they make one and invite it.
func (s *Matrix) Direct(user string) (id string) {
	s.change(func() {
		for _, room := range s.rooms {
			if room.partner == user {
				id = room.id
			}
		}
		if id == "" {
			id = s.newRoom(user, MatrixUser, user).id
		}
	})
	return id
}

// Group has a person make a room with a name, and invite Errand.
func (s *Matrix) Group(creator, name string) (id string) {
	s.change(func() {
		id = s.newRoom(creator, MatrixUser, "").id
		s.add(MatrixEvent{Room: id, Type: "m.room.name", Sender: creator, StateKey: new(""), Content: fmt.Appendf(nil, `{"name":%q}`, name)})
	})
	return id
}

// SetMember has a user "join" or "leave" a room.
func (s *Matrix) SetMember(room, user, status string) {
	s.change(func() { s.setMember(s.room(room), user, user, status) })
}

// Joined reports whether Errand is in a room.
func (s *Matrix) Joined(room string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.room(room).joinedAt > 0
}

// Post adds a person's event, whose content is JSON.
func (s *Matrix) Post(room, from, eventType, content string) (e MatrixEvent) {
	s.change(func() {
		e = s.add(MatrixEvent{Room: room, Type: eventType, Sender: from, Content: json.RawMessage(content)})
	})
	return e
}

// SayIn sends a person's text to a room.
func (s *Matrix) SayIn(room, from, text string) MatrixEvent {
	body, _ := json.Marshal(text)
	return s.Post(room, from, "m.room.message", `{"msgtype":"m.text","body":`+string(body)+`}`)
}

// Say sends a person's text in private.
func (s *Matrix) Say(from, text string) MatrixEvent { return s.SayIn(s.Direct(from), from, text) }

// Redeliver hands an event over again.
func (s *Matrix) Redeliver(e MatrixEvent) {
	s.change(func() {
		last := s.log[len(s.log)-1]
		s.log = append(s.log, e, MatrixEvent{Time: last.Time}) // the blank keeps time moving forward
	})
}

// React puts a person's reaction on a message.
func (s *Matrix) React(from string, on MatrixMessage, key string) {
	s.Post(on.Room, from, "m.reaction", fmt.Sprintf(`{"m.relates_to":{"rel_type":"m.annotation","event_id":%q,"key":%q}}`, on.ID, key))
}

// SendFile sends a file from a person, in private.
func (s *Matrix) SendFile(from, name, mediaType, content, caption string) {
	var address string
	s.change(func() { address = s.keepMedia(content) })
	kind, _, _ := strings.Cut(mediaType, "/")
	if kind != "image" && kind != "audio" {
		kind = "file"
	}
	s.Post(s.Direct(from), from, "m.room.message", fmt.Sprintf(`{"msgtype":"m.%s","body":%q,"filename":%q,"url":%q,"info":{"mimetype":%q,"size":%d}}`,
		kind, cmp.Or(caption, name), name, address, mediaType, len(content)))
}

// Reactions returns those that Errand has put on a message.
func (s *Matrix) Reactions(on MatrixMessage) (keys []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.log {
		relation := gjson.GetBytes(e.Content, `m\.relates_to`)
		if e.Type == "m.reaction" && e.Sender == MatrixUser && relation.Get("event_id").Str == on.ID {
			keys = append(keys, relation.Get("key").Str)
		}
	}
	return keys
}

// Sent returns all Errand's messages.
func (s *Matrix) Sent() []MatrixMessage {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sent()
}

func (s *Matrix) sent() (messages []MatrixMessage) {
	for _, e := range s.log {
		if e.Sender != MatrixUser || e.Type != "m.room.message" {
			continue
		}
		content := gjson.ParseBytes(e.Content)
		target := content.Get(`m\.relates_to.event_id`).Str
		if content.Get(`m\.relates_to.rel_type`).Str == "m.replace" {
			at := slices.IndexFunc(messages, func(m MatrixMessage) bool { return m.ID == target && m.Text != "" })
			if at >= 0 {
				messages[at].Text = content.Get(`m\.new_content.body`).Str
				messages[at].Previews = content.Get(`m\.new_content.com\.beeper\.linkpreviews`).Raw != "[]"
			}
			continue
		}
		messages = append(messages, MatrixMessage{
			ID: e.ID, Room: e.Room, Text: content.Get("body").Str, HTML: content.Get("formatted_body").Str, Thread: target,
			FileName: content.Get("filename").Str, File: s.media[content.Get("url").Str],
			Previews: content.Get(`com\.beeper\.linkpreviews`).Raw != "[]",
		})
	}
	return messages
}

// Next waits for the first message that it has not yet returned in a group, or in a person's direct rooms.
func (s *Matrix) Next(to string) (next MatrixMessage) {
	s.t.Helper()
	s.await("a Matrix message for "+to, func() bool {
		theirs := slices.DeleteFunc(s.sent(), func(m MatrixMessage) bool { return m.Room != to && s.room(m.Room).partner != to })
		if s.taken[to] == len(theirs) {
			return false
		}
		next = theirs[s.taken[to]]
		s.taken[to]++
		return true
	})
	return next
}
