package store

// runningKey is set while the database is open, so finding it set means that the last run crashed.
const runningKey = "running"

// recoverFromCrash marks the work that may have been in hand. Each space's oldest turn and each
// chat's oldest message are the only ones that can have been, which saves a commit before each of them.
// A message that failed elsewhere joins a chat out of turn, so those count apart.
func (tx *Tx) recoverFromCrash() error {
	crashed, err := tx.Setting(runningKey)
	if err != nil {
		return err
	}
	if crashed == "" {
		return tx.Set(runningKey, "yes")
	}
	// The plus keeps SQLite on the index of open turns, and off that of all history.
	return tx.Exec(`
		UPDATE turns SET crashes = crashes + 1
		WHERE id IN (SELECT min(id) FROM turns WHERE status = 'queued' GROUP BY +space_id);
		UPDATE outbox SET maybe_sent = TRUE
		WHERE id IN (SELECT min(id) FROM outbox WHERE status = 'pending' GROUP BY conversation_id, tried)`).Error
}
