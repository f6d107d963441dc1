package store

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
)

// Forgotten stands in the record where something has been erased.
const Forgotten = "(forgotten)"

// rewriteUpTo is the largest database that Scrub rewrites whole, since nothing else is written meanwhile.
const rewriteUpTo = 64 << 20

// Erasure says what to forget in one space.
type Erasure struct {
	SpaceID int64
	TurnID  int64   // the turn that asks, whose actions are left to the gateway
	Facts   []int64 // every row of the lineages
	// Tells reports whether a text gives one of the facts away.
	Tells func(text string) bool
	// Hints is a looser test, for what a model said while it could see the facts.
	Hints func(reply string, at time.Time) bool
}

// Blank takes the words out of an action.
func (a *Action) Blank() {
	a.Args, a.Target, a.Preview, a.Summary, a.Data, a.More, a.Undone = "{}", "", Forgotten, Forgotten, "", "", ""
}

// Erase deletes facts for good, and blanks all that tells of them in the record. It is not journalled.
// The old bytes are in the files until Scrub has run.
func (tx *Tx) Erase(e Erasure) error {
	turns, err := tx.telling(e)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(turns, 500) {
		if err := tx.blankTurns(e, some); err != nil {
			return err
		}
	}
	for some := range slices.Chunk(e.Facts, 500) {
		if err := tx.Exec("DELETE FROM facts WHERE space_id = ? AND id IN ?", e.SpaceID, some).Error; err != nil {
			return err
		}
	}
	return errors.Join(tx.blankMessages(e), tx.blankBlocks(e), tx.blankLogs(e))
}

// telling returns the turns to blank: those that tell of the facts, with their questions and answers.
// A turn that is still to be handled keeps its words.
func (tx *Tx) telling(e Erasure) ([]int64, error) {
	rows, err := tx.Raw(`SELECT id, answers, created_at, iif(planner = 'model', reply, ''), concat_ws(' ', text, quote, reply, plan, next_step, files,
			(SELECT group_concat(concat_ws(' ', args, target, preview, summary, data, more, changes, inverse, undone), ' ')
				FROM actions WHERE turn_id = turns.id),
			(SELECT group_concat(concat_ws(' ', text, stem, choices), ' ') FROM questions WHERE turn_id = turns.id))
		FROM turns WHERE space_id = ? AND status <> 'queued' ORDER BY id`, e.SpaceID).Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	found, asked := map[int64]bool{e.TurnID: true}, map[int64]int64{}
	for rows.Next() {
		var id, answers int64
		var at time.Time
		var worded, all string
		if err := rows.Scan(&id, &answers, &at, &worded, &all); err != nil {
			return nil, err
		}
		if answers != 0 {
			asked[id] = answers
		}
		if e.Tells(all) || worded != "" && e.Hints(worded, at) {
			found[id] = true
		}
	}
	for id, answers := range asked {
		found[id] = found[id] || found[answers]
	}
	var ids []int64
	for id, tells := range found {
		if tells {
			ids = append(ids, id)
		}
	}
	return ids, rows.Err()
}

// blankTurns blanks some turns and all that hangs on them. A question that one of them waits on is dropped.
func (tx *Tx) blankTurns(e Erasure, ids []int64) error {
	for _, statement := range []string{
		`UPDATE turns SET text = @gone, quote = '', files = NULL, plan = '', next_step = '', reply = iif(reply = '', '', @gone) WHERE id IN @ids`,
		`UPDATE turns SET status = 'cancelled', question_id = 0
			WHERE id IN @ids AND @own NOT IN (id, answers) AND status IN ('awaiting_confirmation', 'needs_input')`,
		`UPDATE questions SET preview = @gone, text = @gone, stem = '', choices = NULL, status = iif(status = 'open', 'replaced', status)
			WHERE turn_id IN @ids`,
		`UPDATE outbox SET text = @gone, buttons = NULL WHERE turn_id IN @ids AND (kind = 'reply' OR question_id <> 0)`,
		`UPDATE recollections SET text = '', reply = '', vector = NULL WHERE id IN @ids`,
	} {
		if err := tx.Exec(statement, map[string]any{"gone": Forgotten, "ids": ids, "own": e.TurnID}).Error; err != nil {
			return err
		}
	}
	actions, err := All[Action](tx.Where("turn_id IN ? AND turn_id <> ?", ids, e.TurnID))
	if err != nil {
		return err
	}
	kept := func(c Change) bool { return c.Table != "facts" || !slices.Contains(e.Facts, c.ID) }
	told := func(c Change) bool { return e.Tells(c.Before + " " + c.After) }
	now := time.Now()
	for _, a := range actions {
		if a.Blank(); a.FinishedAt == nil {
			a.Status, a.FinishedAt, a.Reported = ActionSkipped, &now, true
		}
		if e.Tells(a.Inverse) || slices.ContainsFunc(a.Changes, told) || len(a.Changes) > 0 && !slices.ContainsFunc(a.Changes, kept) {
			a.Changes, a.Inverse, a.Undoable = nil, "", false
		}
		if err := tx.Save(&a).Error; err != nil {
			return err
		}
	}
	return nil
}

// blankMessages blanks what else Errand has said. A reminder or a notice that has yet to arrive keeps its words.
func (tx *Tx) blankMessages(e Erasure) error {
	for after := int64(0); ; {
		some, err := All[Outgoing](tx.Select("id", "text").
			Where("space_id = ? AND id > ? AND (kind = 'reply' OR status <> 'pending')", e.SpaceID, after).Order("id").Limit(1000))
		if len(some) == 0 {
			return err
		}
		for _, m := range some {
			if after = m.ID; !e.Tells(m.Text) {
				continue
			}
			if err := tx.Exec("UPDATE outbox SET text = ?, buttons = NULL WHERE id = ?", Forgotten, m.ID).Error; err != nil {
				return err
			}
		}
	}
}

// blankBlocks takes the sentences that tell of the facts out of every edition of the core blocks.
func (tx *Tx) blankBlocks(e Erasure) error {
	blocks, err := All[Block](tx.Unscoped().Where("space_id = ?", e.SpaceID))
	if err != nil {
		return err
	}
	for _, block := range blocks {
		if text := withoutSentences(block.Text, e.Tells); text != block.Text {
			if err := tx.Exec("UPDATE blocks SET text = ?, version = version + 1 WHERE id = ?", text, block.ID).Error; err != nil {
				return err
			}
		}
	}
	return nil
}

func withoutSentences(text string, tells func(string) bool) string {
	var kept []string
	for line := range strings.SplitSeq(text, "\n") {
		rest := strings.Join(slices.DeleteFunc(strings.SplitAfter(line, ". "), tells), "")
		if !tells(rest) && (rest != "" || line == "") {
			kept = append(kept, rest)
		}
	}
	return strings.TrimSpace(strings.Join(kept, "\n"))
}

// Scrub clears what has been erased out of the files. SQLite zeroes what it deletes, but the log
// holds earlier pages, and a page that was once split may keep a stray copy until it is rewritten.
func (db *DB) Scrub(ctx context.Context) error {
	db.writing <- struct{}{}
	defer func() { <-db.writing }()
	writer := db.writer.WithContext(context.WithoutCancel(ctx))
	var size int64
	err := writer.Raw("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").Scan(&size).Error
	if err == nil && size <= rewriteUpTo {
		err = writer.Exec("VACUUM").Error
	}
	var checkpoint struct{ Busy bool }
	if err = errors.Join(err, writer.Raw("PRAGMA wal_checkpoint(TRUNCATE)").Scan(&checkpoint).Error); checkpoint.Busy {
		return errors.Join(err, errors.New("a reader kept the log from being emptied"))
	}
	return err
}
