// Package httpapi is the channel of the API, the dashboard and the command line. It cannot push,
// so a message counts as delivered when it is returned to its person.
package httpapi

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"errand/channels"
	"errand/store"
)

const maxNotifications = 10_000

// ErrTooLong is the refusal of a request whose text or id is over channels.MaxText.
var ErrTooLong = fmt.Errorf("the message is over %d KB: send it in smaller pieces", channels.MaxText>>10)

// API takes the messages of people who have already been identified.
type API struct {
	db *store.DB
}

// New returns the channel for a database.
func New(db *store.DB) *API { return &API{db: db} }

// Request is a message.
type Request struct {
	Text   string
	ID     string // makes a repeat harmless; "" is a new message
	Plan   string // a stored plan to run, in place of planning from Text
	Button bool   // Text is the data of a pressed button
	InRoom bool   // it was said to a voice device, and the person is the owner
	Thread string // the name of its conversation; "" is the person's usual one
	// Above is the reply under which it was written, if the client says. A client may have many windows on one
	// conversation, and a bare yes must not approve a question that was put in another.
	Above string
	// Form and ForQuestion are as in store.Turn.
	Form        bool
	ForQuestion int64
	// Files are uploads, which store.DB.KeepUpload holds. They are dropped once the turn has finished with them.
	Files []store.File
}

// Submit stores a message and waits for Errand's reply. The same ID again returns the first
// turn as it now stands. If ctx ends first, the turn still runs.
func (a *API) Submit(ctx context.Context, person store.Person, r Request) (store.Turn, error) {
	if len(r.Text) > channels.MaxText || len(r.ID) > channels.MaxText {
		return store.Turn{}, ErrTooLong
	}
	if r.ID == "" {
		r.ID = rand.Text()
	}
	turn := store.Turn{
		SentAt: time.Now(), PersonID: person.ID,
		PlatformID: r.ID, Text: strings.ToValidUTF8(r.Text, "\uFFFD"), Plan: r.Plan, Button: r.Button, Files: r.Files,
		Form: r.Form, ForQuestion: r.ForQuestion,
	}
	err := a.db.Write(ctx, func(tx *store.Tx) error {
		chat, err := conversationOf(tx, person, r)
		if err != nil {
			return err
		}
		turn.ConversationID = chat.ID
		turn.SpaceID = chat.SpaceID
		inStep, err := showsLastPart(tx.View, chat, r.Above)
		if err != nil {
			return err
		}
		if !inStep {
			turn.AfterPart = store.OutOfStep
		}
		return tx.Receive(&turn)
	})
	if err != nil {
		return store.Turn{}, fmt.Errorf("the message was not stored: %w", err)
	}
	turn, err = a.db.Settled(ctx, turn.ID)
	if err != nil {
		return turn, err
	}
	for _, file := range r.Files {
		if turn.QuestionID == 0 {
			_ = a.db.DropUpload(file.Ref) // one that is left is swept at a later start
		}
	}
	turns := []int64{turn.ID}
	if turn.Answers != 0 {
		turns = append(turns, turn.Answers)
	}
	replies, err := a.db.Read(ctx).RepliesIn(turn.ConversationID, turns)
	if err != nil {
		return turn, err
	}
	return turn, a.handOver(ctx, replies)
}

func conversationOf(tx *store.Tx, person store.Person, r Request) (store.Conversation, error) {
	if r.InRoom {
		return tx.RoomConversation()
	}
	return tx.Thread(person, r.Thread)
}

// showsLastPart reports whether a reply, as a client gives it back, holds the last thing delivered in a chat.
// No reply counts as that one. Clients change spaces and markup, so only letters and digits are compared.
func showsLastPart(v store.View, chat store.Conversation, reply string) (bool, error) {
	if reply == "" {
		return true, nil
	}
	last, err := v.LastPart(chat.ID)
	if last == nil {
		return true, err
	}
	message, err := store.Get[store.Outgoing](v, last.OutgoingID)
	return strings.Contains(lettersAndDigits(reply), lettersAndDigits(message.Text)), err
}

func lettersAndDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

// Notifications returns what Errand sent a person unprompted after an id, on any channel or none,
// oldest first and at most 10,000 at a time.
func (a *API) Notifications(ctx context.Context, person store.Person, after int64) ([]store.Outgoing, error) {
	messages, err := a.db.Read(ctx).Notifications(person.ID, after, maxNotifications)
	if err != nil {
		return nil, err
	}
	return messages, a.handOver(ctx, messages)
}

// handOver records the delivery of those messages that were held.
func (a *API) handOver(ctx context.Context, messages []store.Outgoing) error {
	held := slices.DeleteFunc(slices.Clone(messages), func(m store.Outgoing) bool { return m.Status != store.Held })
	if len(held) == 0 {
		return nil
	}
	return a.db.Write(ctx, func(tx *store.Tx) error { return tx.Fetched(held) })
}
