package store

import "time"

// MessageKind is why Errand speaks. Every kind but Reply is unprompted.
type MessageKind string

// The kinds of outgoing message.
const (
	Reply  MessageKind = "reply"
	Alert  MessageKind = "reminder" // never expires, and is exempt from every cap
	Notice MessageKind = "notice"
)

// Delivery is how far an outgoing message has got.
type Delivery string

// The states of delivery.
const (
	Pending     Delivery = "pending"
	Held        Delivery = "held" // waiting to be fetched over HTTP
	Delivered   Delivery = "delivered"
	Undelivered Delivery = "failed"
	Lapsed      Delivery = "expired"
	Withdrawn   Delivery = "withdrawn" // a reminder that another message stands for
)

// Outgoing is a message in the outbox.
type Outgoing struct {
	ID             int64
	CreatedAt      time.Time
	ExpiresAt      *time.Time
	ConversationID int64 // 0 when queued means wherever the person can be reached
	SpaceID        int64
	PersonID       int64
	TurnID         int64
	QuestionID     int64 // the question that it asks

	Kind     MessageKind
	Text     string
	Markdown bool // a model wrote it; otherwise it is literal text
	Outside  bool
	Aloud    bool      // a recording of it follows the text, where the channel can send one
	Buttons  []Button  `gorm:"serializer:json"`
	About    []Subject `gorm:"serializer:json"`

	// Files go before the text. Send stores them apart, and a message that is read has only their count.
	Files     []Enclosure `gorm:"-"`
	FileCount int

	Via       string   // the channel to try first, whatever the person prefers
	Tried     []string `gorm:"serializer:json"` // the channels that failed for good
	Status    Delivery
	MaybeSent bool   // its next part may have arrived already
	Problem   string // the latest failure

	ReminderID int64
	Ring       *Ring `gorm:"serializer:json"` // nil unless it is a reminder's
	CopyOf     int64 // the overdue message that it repeats on another channel
	Stranded   bool  // every channel has refused it, and it goes when someone next writes
}

// TableName names the table for GORM.
func (Outgoing) TableName() string { return "outbox" }

// Button is a canned reply.
type Button struct {
	Label string `json:"label"`
	Data  string `json:"data"`
}

// Subject is what a message is about, so that "done" or "the second one" finds it.
type Subject struct {
	Kind string  `json:"kind"`
	IDs  []int64 `json:"ids"`
	// First is the number shown beside the first id, or 0 if they were not numbered.
	First int `json:"first,omitempty"`
	// Unanswered is set on a list of reminders that stands for their open firings, and not for their schedules.
	Unanswered bool `json:"unanswered,omitempty"`
}

// Part is a delivered piece of an outgoing message.
type Part struct {
	ID             int64
	SentAt         time.Time
	OutgoingID     int64
	ConversationID int64
	PlatformID     string
	Seq            int64
	Cost           int
}

// Send queues a message. A reply over HTTP waits for its caller; all else goes to the delivery loop.
func (tx *Tx) Send(m *Outgoing) error {
	to, err := tx.destination(m)
	if err != nil {
		return err
	}
	m.ConversationID = to.ID
	m.SpaceID = to.SpaceID
	m.Status = Pending
	if m.Kind == Reply && (to.Channel == HTTP || to.Channel == Room) {
		m.Status = Held
	} else {
		tx.wake.outbox = true
	}
	m.FileCount = len(m.Files)
	if err := tx.db.Create(m).Error; err != nil {
		return err
	}
	return tx.addFiles(m)
}

// destination is the message's conversation, unless it names none or that has passed to another space.
// A voice device cannot be made to speak first.
func (tx *Tx) destination(m *Outgoing) (Conversation, error) {
	if m.ConversationID != 0 {
		to, err := Get[Conversation](tx.View, m.ConversationID)
		isOpen := to.SpaceID == m.SpaceID && (to.Channel != Room || m.Kind == Reply)
		if err != nil || isOpen {
			return to, err
		}
	}
	person, err := Get[Person](tx.View, m.PersonID)
	if err != nil {
		return Conversation{}, err
	}
	return tx.Home(person)
}

// Undelivered returns the oldest messages after an id that wait for delivery.
func (v View) Undelivered(after int64, limit int) ([]Outgoing, error) {
	return All[Outgoing](v.db.Where("status = 'pending' AND id > ?", after).Order("id").Limit(limit))
}

// SaveDelivery records how far a message has got.
func (tx *Tx) SaveDelivery(m *Outgoing) error {
	if err := tx.releaseFiles(m); err != nil {
		return err
	}
	return tx.db.Model(m).Select("conversation_id", "tried", "status", "maybe_sent", "problem", "stranded").Updates(m).Error
}

// Fetched records that those of the messages that were held have been handed over.
func (tx *Tx) Fetched(messages []Outgoing) error {
	for _, m := range messages {
		result := tx.db.Model(&m).Where("status = ?", Held).Update("status", Delivered)
		if result.Error != nil {
			return result.Error
		}
		if result.RowsAffected == 0 {
			continue
		}
		if err := tx.offerFiles(m); err != nil {
			return err
		}
		if err := tx.db.Create(&Part{SentAt: time.Now(), OutgoingID: m.ID, ConversationID: m.ConversationID}).Error; err != nil {
			return err
		}
	}
	return nil
}

// LastPart returns the last thing delivered in a conversation, or nil.
func (v View) LastPart(conversationID int64) (*Part, error) {
	return First[Part](v.db.Where("conversation_id = ?", conversationID).Order("id DESC"))
}

// Quoted returns the message of Errand's that a turn quotes or whose button it pressed, or nil.
func (v View) Quoted(turn Turn) (*Outgoing, error) {
	if turn.ReplyTo == "" {
		return nil, nil
	}
	return First[Outgoing](v.db.Where(`space_id = ? AND id = (SELECT max(outgoing_id) FROM parts
		WHERE platform_id <> '' AND platform_id = ? AND +conversation_id = ?)`, turn.SpaceID, turn.ReplyTo, turn.ConversationID))
}

// Said returns the latest messages that Errand sent in a space, newest first.
func (v View) Said(spaceID int64, limit int) ([]Outgoing, error) {
	return All[Outgoing](v.db.Where("space_id = ?", spaceID).Order("id DESC").Limit(limit))
}

// Notifications returns what Errand sent a person unprompted after an id, oldest first.
func (v View) Notifications(personID, after int64, limit int) ([]Outgoing, error) {
	return All[Outgoing](v.db.Where("kind <> 'reply' AND person_id = ? AND id > ? AND copy_of = 0", personID, after).Order("id").Limit(limit))
}

// Cost adds up what a channel has charged for the parts sent since a time.
func (v View) Cost(channel string, since time.Time) (cost int, err error) {
	err = v.db.Raw(`SELECT coalesce(sum(cost), 0) FROM parts WHERE cost > 0 AND sent_at > ?
		AND +conversation_id IN (SELECT id FROM conversations WHERE channel = ?)`, since, channel).Scan(&cost).Error
	return cost, err
}

// SegmentsWaiting estimates how many SMS segments the replies that wait on a channel will take.
func (v View) SegmentsWaiting(channel string, perSegment int) (segments int, err error) {
	err = v.db.Raw(`SELECT coalesce(sum(length(text) / ? + 1), 0) FROM outbox WHERE status = 'pending' AND kind = 'reply'
		AND conversation_id IN (SELECT id FROM conversations WHERE channel = ?)`, perSegment, channel).Scan(&segments).Error
	return segments, err
}

// NextPending returns the oldest message up to an id that waits for delivery in a conversation, or nil.
func (v View) NextPending(conversationID, upTo int64) (*Outgoing, error) {
	return First[Outgoing](v.db.Where("status = 'pending' AND conversation_id = ? AND id <= ?", conversationID, upTo).Order("id"))
}

// RepliesIn returns the replies to some turns in one conversation, oldest first.
func (v View) RepliesIn(conversationID int64, turnIDs []int64) ([]Outgoing, error) {
	return All[Outgoing](v.db.Where("turn_id IN ? AND conversation_id = ? AND kind = ?", turnIDs, conversationID, Reply).Order("id"))
}

// LapsePending ends a message, unless it has left already.
func (tx *Tx) LapsePending(id int64) error {
	return tx.db.Model(&Outgoing{ID: id}).Where("status = ?", Pending).Update("status", Lapsed).Error
}

// AddPart records a piece that has been delivered.
func (tx *Tx) AddPart(part Part) error { return tx.db.Create(&part).Error }

// PartsDelivered counts the pieces of a message that have reached its present conversation.
func (v View) PartsDelivered(m Outgoing) (int, error) {
	var delivered int64
	err := v.db.Model(&Part{}).Where("outgoing_id = ? AND +conversation_id = ?", m.ID, m.ConversationID).Count(&delivered).Error
	return int(delivered), err
}

// PartByPlatformID returns the latest part to which a channel's service gave an id, or nil.
func (v View) PartByPlatformID(channel, platformID string) (*Part, error) {
	const conversations = "SELECT id FROM conversations WHERE channel = ?"
	return First[Part](v.db.Where("platform_id <> '' AND platform_id = ? AND +conversation_id IN ("+conversations+")", platformID, channel).Order("id DESC"))
}

// PartInChat returns the latest part to which a service gave an id in a chat, in any of its threads, or nil.
func (v View) PartInChat(chat Conversation, platformID string) (*Part, error) {
	const threads = "SELECT id FROM conversations WHERE channel = ? AND account = ? AND chat = ?"
	return First[Part](v.db.Where("platform_id <> '' AND platform_id = ? AND +conversation_id IN ("+threads+")",
		platformID, chat.Channel, chat.Account, chat.Chat).Order("id DESC"))
}

// HasPendingReply reports whether some of a turn's reply has yet to be delivered in its conversation.
func (v View) HasPendingReply(turn Turn) (bool, error) {
	m, err := First[Outgoing](v.db.Where("status = 'pending' AND conversation_id = ? AND turn_id = ?", turn.ConversationID, turn.ID))
	return m != nil, err
}
