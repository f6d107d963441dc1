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
	Mode      *Mode `gorm:"serializer:json"` // nil for ordinary talk
}

// conversationAt returns the stored conversation at c's address, or nil.
func (v View) conversationAt(c Conversation) (*Conversation, error) {
	return First[Conversation](v.db.Where("channel = ? AND account = ? AND chat = ? AND thread = ?", c.Channel, c.Account, c.Chat, c.Thread))
}

// Converse returns the stored conversation at c's address, in c's space, adding it if it is new.
func (tx *Tx) Converse(c Conversation) (Conversation, error) {
	known, err := tx.conversationAt(c)
	switch {
	case err != nil:
		return c, err
	case known == nil:
		err = tx.db.Create(&c).Error
		return c, err
	case known.SpaceID != c.SpaceID: // the account now belongs to someone else
		err = tx.db.Model(known).Update("space_id", c.SpaceID).Error
	}
	return *known, err
}

// Home returns a person's conversation on the HTTP channel.
func (tx *Tx) Home(p Person) (Conversation, error) { return tx.Thread(p, "") }

// Thread returns a person's named conversation on the HTTP channel. The one with no name is their Home.
func (tx *Tx) Thread(p Person, name string) (Conversation, error) {
	return tx.Converse(Conversation{Channel: HTTP, Chat: p.Handle(), Thread: name, SpaceID: p.SpaceID})
}

// MoveGroup gives a group chat its new id, keeping its space and its conversations.
func (tx *Tx) MoveGroup(channel, from, to string) error {
	if old, err := tx.GroupSpace(channel, from); old == nil || from == to {
		return err
	}
	// A message from the new id may have come first and opened an empty space, which steps aside.
	for _, table := range []string{"spaces", "conversations"} {
		for _, step := range [][2]string{{to, to + " before " + from}, {from, to}} {
			err := tx.db.Table(table).Where("channel = ? AND chat = ?", channel, step[0]).Update("chat", step[1]).Error
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// ConversationChannels names the channel of each conversation, by its id. A household has few.
func (v View) ConversationChannels() (map[int64]string, error) {
	conversations, err := All[Conversation](v.db.Select("id", "channel"))
	names := make(map[int64]string, len(conversations))
	for _, c := range conversations {
		names[c.ID] = c.Channel
	}
	return names, err
}

// ConversationState is a conversation, and how far Errand has read it.
type ConversationState struct {
	Conversation
	Shared  bool  // it is a group's
	LastSeq int64 // of the latest message that was stored, in the chat's own order
}

// Conversations returns those of one bot account, oldest first.
func (v View) Conversations(channel, account string) (all []ConversationState, err error) {
	err = v.db.Raw(`SELECT c.*, s.shared,
			coalesce((SELECT max(seq) FROM turns WHERE conversation_id = c.id AND seq <> 0), 0) AS last_seq
		FROM conversations c JOIN spaces s ON s.id = c.space_id
		WHERE c.channel = ? AND c.account = ? ORDER BY c.id`, channel, account).Scan(&all).Error
	return all, err
}

// AddGroup stores the space of a group chat.
func (tx *Tx) AddGroup(channel, chat, name string) (*Space, error) {
	group := &Space{Name: name, Shared: true, Channel: channel, Chat: chat}
	return group, tx.db.Create(group).Error
}
