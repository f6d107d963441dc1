package store

import (
	"regexp"
	"time"
)

// linkShown is how long the reply that gave a secret link keeps it, for a program or the dashboard to fetch.
const linkShown = 10 * time.Minute

var secretLink = regexp.MustCompile(`\S*/(?:ics/[A-Z2-7]{26,}\.ics|hooks/[A-Z2-7]{26,}|podcast/[A-Z2-7]{26,}/feed\.xml)`)

// WithoutSecretLinks returns a reply as the audit trail shows it, with no link to a calendar, a webhook or a podcast feed.
func WithoutSecretLinks(reply string) string {
	return secretLink.ReplaceAllLiteralString(reply, "(a link, not kept)")
}

// blankLink takes a queued row's link out of the reply of a turn. While that is yet to be delivered, it waits.
func (tx *Tx) blankLink(queue Queue, id, turnID int64, now time.Time) error {
	const ofTurn = "SELECT id FROM turns WHERE id >= ? AND (id = ? OR answers = ?)" // a yes has the same reply
	messages, err := All[Outgoing](tx.db.Where("turn_id IN ("+ofTurn+")", turnID, turnID, turnID))
	if err != nil {
		return err
	}
	for _, m := range messages {
		if !secretLink.MatchString(m.Text) {
			continue
		}
		if m.Status == Pending {
			return tx.Postpone(queue, id, now.Add(linkShown))
		}
		if err := tx.db.Model(&m).Update("text", WithoutSecretLinks(m.Text)).Error; err != nil {
			return err
		}
	}
	turns, err := All[Turn](tx.db.Where("id IN ("+ofTurn+")", turnID, turnID, turnID))
	if err != nil {
		return err
	}
	for _, turn := range turns {
		if err := tx.db.Model(&turn).Update("reply", WithoutSecretLinks(turn.Reply)).Error; err != nil {
			return err
		}
	}
	return tx.db.Table(queue.table).Where("id = ?", id).Update("blank_at", nil).Error
}
