package matrix

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"html"
	"strconv"
	"strings"
	"time"

	"errand/channels"
	"errand/channels/matrix/internal/e2ee"
	"errand/channels/matrix/internal/homeserver"
)

const (
	typingFor = 5 * time.Second
	// extrasTimeout bounds what follows a send, which holds up the record of it.
	extrasTimeout = 5 * time.Second
)

// Send tries once to deliver a part. Its buttons become reactions, for the person to tap.
func (c *Channel) Send(ctx context.Context, part channels.Part) (channels.Receipt, error) {
	r, err := c.roomAt(ctx, part.To)
	if err != nil {
		return channels.Receipt{}, err
	}
	return c.deliver(ctx, r, part, textOf(part))
}

func (c *Channel) deliver(ctx context.Context, r room, part channels.Part, message content) (channels.Receipt, error) {
	if thread := part.To.Thread; thread != "" {
		message.Relation = relation{Type: relationThread, Event: thread, Reply: reference{thread}, FallsBack: true}
	}
	id, err := c.putMessage(ctx, r, part.Key, message)
	if err != nil {
		return channels.Receipt{}, err
	}
	// The message has arrived, and can be answered in words, so no failure counts from here on.
	ctx, cancel := context.WithTimeout(ctx, extrasTimeout)
	defer cancel()
	sent, _ := c.event(ctx, r.id, id)
	for i, button := range part.Buttons {
		reaction := content{Relation: relation{Type: relationReaction, Event: id, Key: button.Label}}
		if _, err := c.put(ctx, r.id, typeReaction, part.Key+"-"+strconv.Itoa(i), reaction); err != nil {
			break
		}
	}
	return channels.Receipt{ID: id, Seq: sent.Time}, nil
}

// textOf has an empty list of mentions, so that no name or "@room" in the text pings anyone.
func textOf(part channels.Part) content {
	message := content{Kind: "m.text", Body: part.Plain, Mentions: &mentions{}}
	isStyled := part.Text != part.Plain && html.UnescapeString(part.Text) != part.Plain
	if isStyled {
		message.Format = "org.matrix.custom.html"
		message.HTML = withBreaks(part.Text)
	}
	return message
}

// withBreaks spells out the line breaks that HTML would drop, which are those outside blocks of code.
func withBreaks(markup string) string {
	var out strings.Builder
	for section := range strings.SplitAfterSeq(markup, "</pre>") {
		prose, code, hasCode := strings.Cut(section, "<pre>")
		out.WriteString(strings.ReplaceAll(prose, "\n", "<br>"))
		if hasCode {
			out.WriteString("<pre>" + code)
		}
	}
	return out.String()
}

// putMessage sends a message, with no link previews and encrypted if its room is, and returns its id.
func (c *Channel) putMessage(ctx context.Context, r room, transaction string, message content) (string, error) {
	message.Previews = []json.RawMessage{}
	if message.NewContent != nil {
		message.NewContent.Previews = message.Previews
	}
	if r.encryption == nil {
		return c.put(ctx, r.id, typeMessage, transaction, message)
	}
	keys := c.keys.Load()
	if keys == nil {
		return "", errNoKeysYet()
	}
	plaintext, err := json.Marshal(message)
	if err != nil {
		return "", &channels.SendError{Kind: channels.Permanent, Err: err}
	}
	sealed, err := keys.Encrypt(ctx, e2ee.Event{Room: r.id, Type: typeMessage, Content: plaintext}, r.readers(), *r.encryption)
	if errors.Is(err, e2ee.ErrNoReader) && len(r.readers()) == 0 {
		return "", &channels.SendError{Kind: channels.Blocked, Err: err}
	}
	if err != nil {
		return "", transient(err)
	}
	return c.put(ctx, r.id, typeEncrypted, transaction, struct {
		e2ee.Sealed
		Relation relation `json:"m.relates_to,omitzero"`
	}{sealed, message.Relation})
}

// put sends an event. The server drops it if it has had the transaction before.
func (c *Channel) put(ctx context.Context, roomID, eventType, transaction string, body any) (string, error) {
	var sent reference
	err := c.server.Put(ctx, homeserver.Path("rooms", roomID, "send", eventType, transaction), body, &sent)
	if err == nil && sent.Event == "" {
		return "", transient(errors.New("Matrix gave no id for the message: check MATRIX_HOMESERVER"))
	}
	return sent.Event, blockedIfForbidden(err)
}

// Edit replaces the text of one of Errand's messages.
func (c *Channel) Edit(ctx context.Context, id string, part channels.Part) error {
	r, err := c.roomAt(ctx, part.To)
	if err != nil {
		return err
	}
	_, err = c.putMessage(ctx, r, "edit-"+part.Key, content{
		Kind: "m.text", Body: "* " + part.Plain, Mentions: &mentions{},
		NewContent: new(textOf(part)), Relation: relation{Type: relationEdit, Event: id},
	})
	return err
}

// Delete removes one of Errand's messages.
func (c *Channel) Delete(ctx context.Context, to channels.Address, id string) error {
	r, err := c.roomAt(ctx, to)
	if err != nil {
		return err
	}
	return c.server.Put(ctx, homeserver.Path("rooms", r.id, "redact", id, rand.Text()), struct{}{}, nil)
}

// EditPace is Synapse's usual allowance, in which an edit counts as a message.
func (*Channel) EditPace(channels.Address) time.Duration { return 5 * time.Second }

// Typing shows that Errand is at work.
func (c *Channel) Typing(ctx context.Context, to channels.Address) error {
	self, err := c.whoami(ctx)
	if err != nil {
		return err
	}
	roomID := to.Chat
	if id, known := c.directs.Load(to.Chat); known {
		roomID = id.(string)
	}
	if isUser(roomID) {
		return nil
	}
	request := struct {
		Typing    bool  `json:"typing"`
		TimeoutMS int64 `json:"timeout"`
	}{true, typingFor.Milliseconds()}
	return c.server.Put(ctx, homeserver.Path("rooms", roomID, "typing", self.User), request, nil)
}
