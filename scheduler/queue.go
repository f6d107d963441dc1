package scheduler

import (
	"cmp"
	"log/slog"
	"time"

	"gorm.io/gorm"

	"errand/store"
)

const (
	// batch bounds one transaction, so that a backlog does not hold up people's messages.
	batch = 100
	// setAside is how long a row that cannot be fired waits, so that those behind it can.
	setAside = 5 * time.Minute
)

// queue is a column of due times, and what to do with a row whose time has come.
type queue struct {
	table, column, live string
	fire                func(tx *store.Tx, id int64, now time.Time) error
}

func (q queue) waiting(v store.View) *gorm.DB {
	return v.Table(q.table).Where(q.column + " IS NOT NULL AND deleted_at IS NULL AND " + q.live).Order(q.column + ", id")
}

func earliest(v store.View, queues []queue) (next time.Time, err error) {
	for _, q := range queues {
		var due []time.Time
		if err := q.waiting(v).Limit(1).Pluck(q.column, &due).Error; err != nil {
			return next, err
		}
		if len(due) > 0 && (next.IsZero() || due[0].Before(next)) {
			next = due[0]
		}
	}
	return next, nil
}

func fireAll(tx *store.Tx, queues []queue, now time.Time, log *slog.Logger) error {
	now = now.UTC()
	for _, q := range queues {
		var ids []int64
		if err := q.waiting(tx.View).Where(q.column+" <= ?", now).Limit(batch).Pluck("id", &ids).Error; err != nil {
			return err
		}
		for _, id := range ids {
			// The savepoint takes back whatever a failing row had written.
			err := tx.Try(func() error { return q.fire(tx, id, now) })
			if err == nil {
				continue
			}
			cmp.Or(log, slog.Default()).Error("something that is due could not be fired; trying again later", "table", q.table, "id", id, "error", err)
			if err := tx.Table(q.table).Where("id = ?", id).Update(q.column, now.Add(setAside)).Error; err != nil {
				return err
			}
		}
	}
	return nil
}
