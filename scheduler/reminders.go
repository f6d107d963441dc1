package scheduler

import (
	"log/slog"
	"time"

	"errand/store"
)

// Reminders is the job that says reminders, and says them again when they are snoozed, nag or escalate.
type Reminders struct {
	Log *slog.Logger // nil is the default logger
}

func reminderQueues() []queue {
	const open = "closed_at IS NULL AND EXISTS (SELECT 1 FROM reminders r WHERE r.id = reminder_id AND r.deleted_at IS NULL)"
	return []queue{
		{"reminders", "next_at", "NOT paused", fireReminder},
		{"occurrences", "again_at", open, fireAgain},
		{"occurrences", "escalate_at", open, fireEscalation},
	}
}

// Next returns when something is next to be said.
func (Reminders) Next(v store.View) (time.Time, error) { return earliest(v, reminderQueues()) }

// Fire says what is due, oldest first.
func (job Reminders) Fire(tx *store.Tx, now time.Time) error {
	return fireAll(tx, reminderQueues(), now, job.Log)
}
