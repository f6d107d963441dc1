package heartbeat

import (
	"fmt"
	"strings"
	"time"

	"gorm.io/gorm"

	"errand/store"
)

// Proposals is the job that applies the synthesis's changes to core memory once their review window has passed.
type Proposals struct{}

func proposed(v store.View) *gorm.DB {
	return v.Where("log = 'proposals' AND closed = ''").Order("applies_at, id")
}

// Next returns when a review window next ends.
func (Proposals) Next(v store.View) (time.Time, error) {
	first, err := store.First[store.LogEntry](proposed(v))
	if first == nil {
		return time.Time{}, err
	}
	return *first.AppliesAt, nil
}

// Fire applies one person's proposals that are due, and tells them.
func (Proposals) Fire(tx *store.Tx, now time.Time) error {
	first, err := store.First[store.LogEntry](proposed(tx.View))
	if first == nil {
		return err
	}
	due, err := store.All[store.LogEntry](proposed(tx.View).Where("space_id = ? AND applies_at <= ?", first.SpaceID, now))
	if err != nil {
		return err
	}
	blocks, err := tx.Adopt(due)
	if len(blocks) == 0 {
		return err
	}
	person, err := store.Get[store.Person](tx.View, first.AuthorID)
	if err != nil {
		return err
	}
	_, err = tx.Advise(person, store.Advisory{
		Key: fmt.Sprintf("heartbeat:applied:%d", first.ID), Kind: adviceKind, Asked: true,
		Text: fmt.Sprintf(`I've applied what I proposed for core memory (%s). To take it back, say "roll back the %s block".`,
			strings.Join(blocks, ", "), blocks[0]),
	})
	return err
}
