package store

import (
	"slices"
	"time"
)

// ActiveDay is some of the messages of one day, newest first.
type ActiveDay struct {
	Start time.Time
	Turns []Turn // only their ids, times, words and statuses
}

// LastActiveDay returns the last day before now's on which a person wrote in their own space, unless it ended by a
// time. It has what they typed themselves, less what was forgotten, deleted or undone, and less the business of memory.
func (s SpaceView) LastActiveDay(spaceID int64, after, now time.Time, limit int) (day ActiveDay, err error) {
	v := s.of(spaceID)
	last, err := v.lastBefore(spaceID, midnight(now))
	if last == 0 {
		return day, err
	}
	latest, err := First[Turn](v.db.Select("id", "created_at").Where("space_id = ? AND id <= ? AND NOT unattended", spaceID, last).Order("id DESC"))
	if latest == nil || latest.CreatedAt.Before(after) {
		return day, err
	}
	day.Start = midnight(latest.CreatedAt.In(now.Location()))
	before, err := v.lastBefore(spaceID, day.Start)
	if err != nil {
		return day, err
	}
	day.Turns, err = All[Turn](v.db.Select("id", "created_at", "text", "status").
		Where("space_id = ? AND id > ? AND id <= ?", spaceID, before, latest.ID).
		Where("NOT unattended AND NOT forwarded AND NOT hidden_links AND NOT button AND answers = 0 AND text NOT IN ('', ?)", Forgotten).
		Where("reading <> ? AND NOT "+toldOfDeleted, InMode).
		Where("conversation_id NOT IN (SELECT id FROM conversations WHERE channel = ?)", MCP).
		Where(`NOT EXISTS (SELECT 1 FROM actions WHERE turn_id = turns.id
			AND (tool LIKE 'memory.%' OR tool = 'history.undo' OR tool = turns.text AND NOT changed OR actions.status = ?))`, ActionUndone).
		Order("id DESC").Limit(limit))
	return day, err
}

// Setback is how often one kind of thing went wrong.
type Setback struct {
	Cause string // a tool's name, or ClashAdvice
	Times int
}

// Setbacks counts a space's failed actions and its calendar's clashes, after one time and up to another. What
// failed in a heartbeat is not counted, so that no setback leads to another.
func (s SpaceView) Setbacks(spaceID int64, after, until time.Time) (all []Setback, err error) {
	err = s.of(spaceID).db.Raw(`SELECT tool AS cause, count(*) AS times FROM actions
			WHERE space_id = @space AND finished_at > @after AND finished_at <= @until AND status IN ('failed', 'unknown')
				AND NOT EXISTS (SELECT 1 FROM turns WHERE id = turn_id AND `+beatTurns+` ) GROUP BY tool
		UNION ALL SELECT kind, count(*) FROM advisories
			WHERE space_id = @space AND kind = @clash AND created_at > @after AND created_at <= @until GROUP BY kind`,
		map[string]any{"space": spaceID, "after": after.UTC(), "until": until.UTC(), "clash": ClashAdvice}).Scan(&all).Error
	return all, err
}

// Responses returns what Errand wrote beneath some reflections, by the id of each reflection.
func (v View) Responses(spaceID int64, reflections []LogEntry) (map[int64]string, error) {
	beneath := map[int64]string{}
	for some := range slices.Chunk(reflections, batch) {
		ids := make([]int64, len(some))
		for i, e := range some {
			ids[i] = e.ID
		}
		responses, err := All[LogEntry](v.log(spaceID, Responses).Where("beneath IN ?", ids))
		if err != nil {
			return nil, err
		}
		for _, e := range responses {
			beneath[e.Beneath] = e.Text
		}
	}
	return beneath, nil
}

// Responses is View.Responses, within the spaces.
func (s SpaceView) Responses(spaceID int64, reflections []LogEntry) (map[int64]string, error) {
	return s.of(spaceID).Responses(spaceID, reflections)
}

// EntryAfter returns a log's first open entry after an id that the person wrote in their own words since a time,
// or nil. Errand's own threads count too.
func (s SpaceView) EntryAfter(spaceID int64, log Log, after int64, since time.Time) (*LogEntry, error) {
	v := s.of(spaceID)
	return First[LogEntry](v.log(spaceID, log).Where("closed = '' AND id > ? AND created_at >= ?", after, since).
		Where("id IN (?) OR log = ? AND by_errand", v.authored(spaceID, LogTable).Select("id"), Threads).Order("id"))
}
