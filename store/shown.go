package store

import (
	"slices"
	"time"
)

// lateArrival is the delay past which a message must have been caught up on, not received live.
const lateArrival = 30 * time.Second

// Late reports whether a message was caught up on, well after it was sent.
func (t Turn) Late() bool { return !t.SentAt.IsZero() && t.CreatedAt.Sub(t.SentAt) > lateArrival }

// Written is when a message was sent, by our own clock unless it came late.
func (t Turn) Written() time.Time {
	if t.Late() {
		return t.SentAt
	}
	return t.CreatedAt
}

// Follows reports whether a message was sent after a part of Errand's had been delivered. The chat's
// own order decides where there is one.
func (t Turn) Follows(part Part) bool {
	switch {
	case part.ConversationID != t.ConversationID:
		return !part.SentAt.After(t.Written())
	case t.Seq != 0 && part.Seq != 0:
		return t.Seq > part.Seq
	case t.Seq != 0:
		return !part.SentAt.After(t.Written())
	}
	writtenFirst := t.Late() && t.SentAt.Before(part.SentAt)
	return t.AfterPart >= part.ID && !writtenFirst
}

// Showing is a message of Errand's, as it stood for someone when they wrote.
type Showing struct {
	Outgoing
	// Seen is set if it had reached them.
	Seen bool
	// At is when it had. For a reply that had not, it is when they sent the message that it answers.
	At time.Time
}

// Showings returns Errand's latest messages in a turn's space, the one last shown first. Replies to
// the turn itself and to later ones are left out. channel is the one that the turn came by.
func (v View) Showings(turn Turn, channel string, limit int) ([]Showing, error) {
	query := v.db.Where("space_id = ?", turn.SpaceID).Order("id DESC").Limit(limit)
	if turn.ID != 0 {
		query = query.Where("kind <> ? OR turn_id < ?", Reply, turn.ID)
	}
	messages, err := All[Outgoing](query)
	if err != nil || len(messages) == 0 {
		return nil, err
	}
	ids := make([]int64, len(messages))
	for i, m := range messages {
		ids[i] = m.ID
	}
	parts, err := All[Part](v.db.Where("outgoing_id IN ?", ids).Order("id"))
	if err != nil {
		return nil, err
	}
	showings := make([]Showing, len(messages))
	for i, m := range messages {
		showings[i], err = v.showing(m, parts, turn, channel)
		if err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(showings, func(a, b Showing) int { return b.At.Compare(a.At) })
	return showings, nil
}

func (v View) showing(m Outgoing, parts []Part, turn Turn, channel string) (Showing, error) {
	if turn.ID == 0 { // a preview, which has no place among the messages
		return Showing{Outgoing: m, Seen: true, At: m.CreatedAt}, nil
	}
	// Over HTTP all is there to be fetched from the moment when it is written.
	fetchable := channel == HTTP || channel == MCP || channel == Room
	if (fetchable || m.MaybeSent) && !m.CreatedAt.After(turn.Written()) {
		return Showing{Outgoing: m, Seen: true, At: m.CreatedAt}, nil
	}
	first := slices.IndexFunc(parts, func(p Part) bool { return p.OutgoingID == m.ID && turn.Follows(p) })
	if first >= 0 {
		return Showing{Outgoing: m, Seen: true, At: parts[first].SentAt}, nil
	}
	if m.Kind != Reply {
		return Showing{Outgoing: m, At: m.CreatedAt}, nil
	}
	var request Turn
	err := v.db.Select("created_at", "sent_at").Where("id = ?", m.TurnID).Limit(1).Find(&request).Error
	return Showing{Outgoing: m, At: request.Written()}, err
}

// UnpromptedBefore returns the delivered reminders and notices in a message's space that came before it, from some time on, newest first.
func (v View) UnpromptedBefore(m Outgoing, since time.Time, limit int) ([]Showing, error) {
	const sent = "SELECT sent_at FROM parts WHERE outgoing_id = ? ORDER BY id LIMIT 1"
	messages, err := All[Outgoing](v.db.
		Where("space_id = ? AND id < ? AND kind <> ? AND status IN ? AND created_at >= ?", m.SpaceID, m.ID, Reply, []Delivery{Delivered, Held}, since.UTC()).
		Order("id DESC").Limit(limit))
	if err != nil {
		return nil, err
	}
	showings := make([]Showing, len(messages))
	for i, message := range messages {
		showings[i] = Showing{Outgoing: message, Seen: true, At: message.CreatedAt}
		if err := v.db.Raw(sent, message.ID).Scan(&showings[i].At).Error; err != nil {
			return nil, err
		}
	}
	return showings, nil
}
