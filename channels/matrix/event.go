package matrix

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"maunium.net/go/mautrix/crypto/attachment"

	"errand/channels"
	"errand/channels/matrix/internal/homeserver"
)

// The types of event that Errand reads or writes.
const (
	typeMessage    = "m.room.message"
	typeEncrypted  = "m.room.encrypted"
	typeReaction   = "m.reaction"
	typeSticker    = "m.sticker"
	typeMember     = "m.room.member"
	typeName       = "m.room.name"
	typeEncryption = "m.room.encryption"
)

// The ways in which one event refers to another.
const (
	relationReaction = "m.annotation"
	relationEdit     = "m.replace"
	relationThread   = "m.thread"
)

// event is anything that happens in a room. Its content is its sender's, and may have any shape.
type event struct {
	ID       string          `json:"event_id"`
	Type     string          `json:"type"`
	Sender   string          `json:"sender"`
	Time     int64           `json:"origin_server_ts"` // in Unix milliseconds
	StateKey *string         `json:"state_key,omitempty"`
	Content  json.RawMessage `json:"content"`
}

// content is that of a message or a reaction.
type content struct {
	Kind       string    `json:"msgtype,omitempty"`
	Body       string    `json:"body,omitempty"`
	Format     string    `json:"format,omitempty"`
	HTML       string    `json:"formatted_body,omitempty"`
	Mentions   *mentions `json:"m.mentions,omitempty"`
	Relation   relation  `json:"m.relates_to,omitzero"`
	NewContent *content  `json:"m.new_content,omitempty"`
	// Previews, if empty and not nil, asks apps to fetch no link's preview (MSC4095).
	Previews []json.RawMessage `json:"com.beeper.linkpreviews,omitzero"`

	FileName string         `json:"filename,omitempty"`
	URL      string         `json:"url,omitempty"`
	File     *encryptedFile `json:"file,omitempty"`
	Info     fileInfo       `json:"info,omitzero"`
}

type mentions struct {
	Users []string `json:"user_ids,omitempty"`
}

type relation struct {
	Type  string    `json:"rel_type,omitempty"`
	Event string    `json:"event_id,omitempty"`
	Key   string    `json:"key,omitempty"` // a reaction's emoji or words
	Reply reference `json:"m.in_reply_to,omitzero"`
	// FallsBack is set in a thread when Reply is only for apps that show no threads.
	FallsBack bool `json:"is_falling_back,omitempty"`
}

type reference struct {
	Event string `json:"event_id"`
}

type encryptedFile struct {
	attachment.EncryptedFile
	URL string `json:"url"`
}

type fileInfo struct {
	Type       string `json:"mimetype,omitempty"`
	Size       int64  `json:"size,omitempty"`
	DurationMS int    `json:"duration,omitempty"`
}

// membership is the content of an m.room.member event.
type membership struct {
	Status   string `json:"membership"`
	Name     string `json:"displayname"`
	IsDirect bool   `json:"is_direct"`
}

// contentOf returns as much of an event's content as fits T.
func contentOf[T any](e event) T {
	var value T
	_ = json.Unmarshal(e.Content, &value) // a field of the wrong type is left empty
	return value
}

// isInviteOf reports whether an event invites a user.
func (e event) isInviteOf(user string) bool {
	isAboutThem := e.Type == typeMember && e.StateKey != nil && *e.StateKey == user
	return isAboutThem && contentOf[membership](e).Status == "invite"
}

// read returns an event with its content, decrypted if need be. The event's type is then the one inside.
func (c *Channel) read(ctx context.Context, roomID string, e event) (event, content, error) {
	outer := contentOf[content](e)
	if e.Type != typeEncrypted {
		return e, outer, nil
	}
	keys := c.keys.Load()
	if keys == nil {
		return e, content{}, errNoKeysYet()
	}
	opened, err := keys.Decrypt(ctx, roomID, e.Sender, e.Content)
	if err != nil {
		return e, content{Relation: outer.Relation}, err
	}
	e.Type = opened.Type
	e.Content = opened.Content
	inner := contentOf[content](e)
	if outer.Relation != (relation{}) { // it travels in the clear, for the server's use
		inner.Relation = outer.Relation
	}
	return e, inner, nil
}

func errNoKeysYet() error {
	return &channels.SendError{Kind: channels.Throttled, RetryAfter: time.Second, Err: errors.New("the keys for encrypted Matrix rooms are not loaded yet")}
}

func (c *Channel) event(ctx context.Context, roomID, eventID string) (event, error) {
	var e event
	err := c.server.Get(ctx, homeserver.Path("rooms", roomID, "event", eventID), &e)
	return e, err
}
