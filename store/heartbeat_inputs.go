package store

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"gorm.io/gorm"
)

// maxInputs is how many rows of each kind a beat is given.
const maxInputs = 25

// unattendedWrites selects the journalled writes of a space's unattended turns to one table.
const unattendedWrites = `SELECT c.value ->> 'id' AS id, c.value ->> 'columns' IS NULL AS inserted
	FROM turns CROSS JOIN actions ON turn_id = turns.id CROSS JOIN json_each(actions.changes) AS c
	WHERE unattended AND turns.space_id = ? AND c.value ->> 'table' = ?`

// Inputs is what a beat works from. It holds no outside text, and no row that an unattended turn made.
type Inputs struct {
	Tasks   []Task
	Facts   []Fact
	Entries []LogEntry
	// Digest changes when the person changes such rows, and not with time. It is "" if there is nothing to work from.
	Digest string
}

// Inputs gathers what a heartbeat's next beat would work from.
func (v View) Inputs(h Heartbeat, now time.Time) (in Inputs, err error) {
	tasks := func() *gorm.DB { return v.own(h.SpaceID, "tasks").Where("list = ''") }
	facts := func() *gorm.DB { return v.own(h.SpaceID, "facts") }
	entries := func() *gorm.DB { return v.own(h.SpaceID, "log_entries").Where("NOT by_errand") }
	var errs [6]error
	var edits [3]int64
	switch h.Kind {
	case Wonder: // each thread is taken up once, in order
		last, _ := strconv.ParseInt(h.Digest, 10, 64) // "" before the first
		in.Entries, err = All[LogEntry](entries().Where("log = ? AND closed = '' AND id > ?", Threads, last).Order("id").Limit(1))
		if len(in.Entries) > 0 {
			in.Digest = strconv.FormatInt(in.Entries[0].ID, 10)
		}
		return in, err
	case Work:
		in.Tasks, errs[0] = All[Task](tasks().Where("done_at IS NULL").Order("due_at IS NULL, due_at, id DESC").Limit(maxInputs))
		in.Facts, errs[1] = All[Fact](facts().Where("NOT superseded AND touched_at <= ?", now.Add(-ReviewAfter)).Order("touched_at").Limit(maxInputs))
	case Synthesis:
		since := *cmp.Or(h.RanAt, new(h.CreatedAt.AddDate(0, 0, -7)))
		in.Tasks, errs[0] = All[Task](tasks().Where("coalesce(done_at, created_at) > ?", since).Order("id DESC").Limit(maxInputs))
		in.Facts, errs[1] = All[Fact](facts().Where("NOT superseded AND created_at > ?", since).Order("id DESC").Limit(maxInputs))
		in.Entries, errs[2] = All[LogEntry](entries().Where("created_at > ?", since).Order("id DESC").Limit(maxInputs))
		edits[2], errs[3] = v.edits(h.SpaceID, "log_entries", entries)
	}
	edits[0], errs[4] = v.edits(h.SpaceID, "tasks", tasks)
	edits[1], errs[5] = v.edits(h.SpaceID, "facts", facts)
	if len(in.Tasks)+len(in.Facts)+len(in.Entries) > 0 {
		in.Digest = fmt.Sprint(edits)
	}
	return in, cmp.Or(errs[:]...)
}

// own starts a query for the rows of a table that the person made, in their own words.
func (v View) own(spaceID int64, table string) *gorm.DB {
	return v.Table(table).Where("space_id = ? AND NOT outside AND id NOT IN (SELECT id FROM ("+unattendedWrites+") WHERE inserted)",
		spaceID, spaceID, table)
}

// edits counts the person's writes to some rows, removed ones too. Every write adds one to a row's
// version, so those of unattended turns can be taken off.
func (v View) edits(spaceID int64, table string, rows func() *gorm.DB) (n int64, err error) {
	err = v.Raw("SELECT (?) - (SELECT count(*) FROM ("+unattendedWrites+") WHERE id IN (?))",
		rows().Select("coalesce(sum(version), 0)"), spaceID, table, rows().Select("id")).Scan(&n).Error
	return n, err
}
