package store

import (
	"time"
)

// Conversation is one place where Errand talks.
type Conversation struct {
	ID        int64
	CreatedAt time.Time
	Channel   string
	Account   string
	Chat      string
	Thread    string
	SpaceID   int64
}

// conversationAt returns the stored conversation at c's address, or nil.
func (v View) conversationAt(c Conversation) (*Conversation, error) {
	return recall(v, [4]string{c.Channel, c.Account, c.Chat, c.Thread}, func() (*Conversation, error) {
		return First[Conversation](v.Where("channel = ? AND account = ? AND chat = ? AND thread = ?", c.Channel, c.Account, c.Chat, c.Thread))
	})
}

// Converse returns the stored conversation at c's address, in c's space, adding it if it is new.
func (tx *Tx) Converse(c Conversation) (Conversation, error) {
	known, err := tx.conversationAt(c)
	switch {
	case err != nil:
		return c, err
	case known == nil:
		err = tx.Create(&c).Error
		return c, err
	case known.SpaceID != c.SpaceID: // the account now belongs to someone else
		err = tx.Model(known).Update("space_id", c.SpaceID).Error
	}
	return *known, err
}

// Home returns a person's conversation on the HTTP channel.
func (tx *Tx) Home(p Person) (Conversation, error) {
	return tx.Converse(Conversation{Channel: HTTP, Chat: p.Handle(), SpaceID: p.SpaceID})
}

// MoveGroup gives a group chat its new id, keeping its space and its conversations.
func (tx *Tx) MoveGroup(channel, from, to string) error {
	if old, err := tx.GroupSpace(channel, from); old == nil || from == to {
		return err
	}
	// A message from the new id may have come first and opened an empty space, which steps aside.
	for _, table := range []string{"spaces", "conversations"} {
		for _, step := range [][2]string{{to, to + " before " + from}, {from, to}} {
			err := tx.Table(table).Where("channel = ? AND chat = ?", channel, step[0]).Update("chat", step[1]).Error
			if err != nil {
				return err
			}
		}
	}
	return nil
}
