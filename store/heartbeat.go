package store

import (
	"fmt"
	"strings"
	"time"
)

// Beat is a kind of heartbeat.
type Beat string

// The kinds of heartbeat.
const (
	Work      Beat = "work"
	Wonder    Beat = "wonder"
	Synthesis Beat = "synthesis"
)

const (
	beatPrefix    = "heartbeat:"
	beatTurns     = "unattended AND platform_id LIKE '" + beatPrefix + "%'"
	synthesisHour = 17
)

// Heartbeat is one kind of unasked thinking for one person, who is its author.
type Heartbeat struct {
	Owned
	Kind    Beat
	Enabled bool
	NextAt  time.Time // when to look at it again

	Digest string     // of the inputs that it last dealt with
	RanAt  *time.Time // when it did so

	TurnID   int64  // the beat in hand, or 0
	Trying   string // the digest of that beat's inputs
	Failures int    // in a row
}

func (*Heartbeat) timed() {}

// RunID is the platform id of the turn for one of its beats.
func (h Heartbeat) RunID(at time.Time) string {
	return fmt.Sprintf("%s%s:%d:%d", beatPrefix, h.Kind, h.ID, at.Unix())
}

// Beat returns the kind of heartbeat that started a turn, or "" if none did.
func (t Turn) Beat() Beat {
	rest, ok := strings.CutPrefix(t.PlatformID, beatPrefix)
	if !ok || !t.Unattended {
		return ""
	}
	kind, _, _ := strings.Cut(rest, ":")
	return Beat(kind)
}

// NextSynthesis returns the first Sunday at 5 PM after a time, in that time's zone.
func NextSynthesis(after time.Time) time.Time {
	at := time.Date(after.Year(), after.Month(), after.Day()-int(after.Weekday()), synthesisHour, 0, 0, 0, after.Location())
	if at.After(after) {
		return at
	}
	return at.AddDate(0, 0, 7)
}

// Heartbeats returns those of a space that were ever switched on.
func (v View) Heartbeats(spaceID int64) ([]Heartbeat, error) {
	return All[Heartbeat](v.Where("space_id = ?", spaceID).Order("id"))
}

// HeartbeatTokens adds up what everyone's heartbeats have spent on the day of a time, in its zone.
func (v View) HeartbeatTokens(now time.Time) (tokens int, err error) {
	err = v.Raw("SELECT coalesce(sum(tokens_in + tokens_out), 0) FROM turns WHERE model <> '' AND created_at >= ? AND "+beatTurns,
		midnight(now)).Scan(&tokens).Error
	return tokens, err
}

// LastGoodBeat returns the id of anyone's latest heartbeat turn that a model saw through, or 0.
func (v View) LastGoodBeat() (id int64, err error) {
	err = v.Raw("SELECT coalesce(max(id), 0) FROM turns WHERE status = 'done' AND rounds > 0 AND " + beatTurns).Scan(&id).Error
	return id, err
}
