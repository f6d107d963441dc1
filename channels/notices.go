package channels

import (
	"context"
	"fmt"
	"time"

	"errand/store"
)

const (
	capPeriod  = 24 * time.Hour
	noticeLife = 24 * time.Hour
)

// notify queues a notice, and keeps its id under key so that it is given once, across restarts too.
func notify(tx *store.Tx, key string, m store.Outgoing) error {
	expires := time.Now().Add(noticeLife)
	m.Kind, m.ExpiresAt = store.Notice, &expires
	if err := tx.Send(&m); err != nil {
		return err
	}
	return setNumber(tx, key, m.ID)
}

func blockKey(conversationID int64) string { return fmt.Sprintf("told:blocked:%d", conversationID) }

// tellOfBlock tells the person, somewhere else, why a chat gets nothing.
func (e *endpoint) tellOfBlock(tx *store.Tx, m store.Outgoing, cause error) error {
	key := blockKey(m.ConversationID)
	if told, err := number(tx.View, key); told != 0 || err != nil {
		return err
	}
	space, err := store.Get[store.Space](tx.View, m.SpaceID)
	if err != nil {
		return err
	}
	notice := store.Outgoing{PersonID: m.PersonID, Tried: m.Tried, Text: fmt.Sprintf("I can't reach you by %s: %s.", e.info.Name, cause)}
	if space.Shared {
		owner, err := tx.Owner()
		if err != nil {
			return err
		}
		notice = store.Outgoing{PersonID: owner.ID, Outside: true, Text: fmt.Sprintf("I can't write in the group %q: %s.", space.Name, cause)}
	}
	return notify(tx, key, notice)
}

// forgetBlock notes that a chat works, so that a later block is news again.
func forgetBlock(tx *store.Tx, conversationID int64) error {
	if told, err := number(tx.View, blockKey(conversationID)); told == 0 {
		return err
	}
	return setNumber(tx, blockKey(conversationID), 0)
}

// enforceCap gives up on m here if the channel has used up its daily cost, and says so once a day.
// Reminders pass, and so does the notice itself.
func (e *endpoint) enforceCap(ctx context.Context, m *store.Outgoing) (capped bool, err error) {
	if e.info.DailyCost <= 0 || m.Kind == store.Alert {
		return false, nil
	}
	v, since := e.db.Read(ctx), time.Now().Add(-capPeriod)
	var cost int
	err = v.Raw(`SELECT coalesce(sum(cost), 0) FROM parts WHERE cost > 0 AND sent_at > ?
		AND +conversation_id IN (SELECT id FROM conversations WHERE channel = ?)`, since, e.info.Name).Scan(&cost).Error
	if err != nil || cost < e.info.DailyCost {
		return false, err
	}
	key := fmt.Sprintf("told:capped:%s:%d", e.info.Name, m.PersonID)
	told, err := number(v, key)
	if err != nil || told == m.ID {
		return false, err
	}
	return true, e.amend(ctx, m, func(tx *store.Tx, m *store.Outgoing) error {
		recent, err := store.First[store.Outgoing](tx.Where("id = ? AND created_at > ?", told, since))
		if err == nil && recent == nil {
			err = notify(tx, key, store.Outgoing{
				ConversationID: m.ConversationID, SpaceID: m.SpaceID, PersonID: m.PersonID, Via: e.info.Name,
				Text: fmt.Sprintf("I've reached the daily %s limit. I still act on your messages, but for up to a day I send only reminders here.", e.info.Name),
			})
		}
		if err != nil {
			return err
		}
		return e.giveUp(tx, m, &SendError{Kind: Permanent, Err: fmt.Errorf("the daily %s limit of %d was reached", e.info.Name, e.info.DailyCost)})
	})
}

// tellOfOutage tells the owner, on another channel, that this one is down. Once it works again
// (problem is nil), a notice that has yet to leave is withdrawn.
func (e *endpoint) tellOfOutage(ctx context.Context, problem error) error {
	key := "told:down:" + e.info.Name
	told, err := number(e.db.Read(ctx), key)
	if err != nil || (told != 0) == (problem != nil) {
		return err
	}
	return e.db.Write(ctx, func(tx *store.Tx) error {
		if problem == nil {
			err := tx.Model(&store.Outgoing{ID: told}).Where("status = ?", store.Pending).Update("status", store.Lapsed).Error
			if err != nil {
				return err
			}
			return setNumber(tx, key, 0)
		}
		owner, err := tx.Owner()
		if err != nil {
			return err
		}
		return notify(tx, key, store.Outgoing{
			PersonID: owner.ID, Tried: []string{e.info.Name},
			Text: fmt.Sprintf("⚠ My %s connection has been down for %.0f minutes: %s.", e.info.Name, outagePatience.Minutes(), problem),
		})
	})
}
