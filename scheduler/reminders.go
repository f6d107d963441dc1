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

// Reminders is the job that says reminders, and says them again when they are snoozed, nag or escalate.
type Reminders struct {
	Log *slog.Logger // nil is the default logger
}

// queue is a column of due times, and what to do with a row whose time has come.
type queue struct {
	table, column, live string
	fire                func(tx *store.Tx, id int64, now time.Time) error
}

func queues() []queue {
	const open = "closed_at IS NULL AND EXISTS (SELECT 1 FROM reminders r WHERE r.id = reminder_id AND r.deleted_at IS NULL)"
	return []queue{
		{"reminders", "next_at", "NOT paused", fireReminder},
		{"occurrences", "again_at", open, fireAgain},
		{"occurrences", "escalate_at", open, fireEscalation},
	}
}

func (q queue) waiting(v store.View) *gorm.DB {
	return v.Table(q.table).Where(q.column + " IS NOT NULL AND deleted_at IS NULL AND " + q.live).Order(q.column + ", id")
}

// Next returns when something is next to be said.
func (Reminders) Next(v store.View) (next time.Time, err error) {
	for _, q := range queues() {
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

// Fire says what is due, oldest first.
func (job Reminders) Fire(tx *store.Tx, now time.Time) error {
	now = now.UTC()
	for _, q := range queues() {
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
			cmp.Or(job.Log, slog.Default()).Error("a reminder could not be fired; trying again later", "table", q.table, "id", id, "error", err)
			if err := tx.Table(q.table).Where("id = ?", id).Update(q.column, now.Add(setAside)).Error; err != nil {
				return err
			}
		}
	}
	return nil
}
