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
	return []queue{
		{store.ReminderQueue(), startReminder},
		{store.ConditionQueue(), reviewCondition},
		{store.RepeatQueue(), fireAgain},
		{store.EscalationQueue(), fireEscalation},
		{store.CallReviewQueue(), reviewCall},
	}
}

// Next returns when something is next to be said.
func (Reminders) Next(v store.View) (time.Time, error) { return earliest(v, reminderQueues()) }

// Fire says what is due, oldest first.
func (job Reminders) Fire(tx *store.Tx, now time.Time) error {
	return fireAll(tx, reminderQueues(), now, job.Log)
}
