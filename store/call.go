package store

import "time"

// ByCall is the Reminder.EscalateVia of one that rings the phone which the person has linked for SMS.
const ByCall = "call"

// CallStatus is how far a phone call got.
type CallStatus string

// The states of a call that Errand makes.
const (
	CallQueued  CallStatus = "queued"
	CallStarted CallStatus = "started" // it may have been placed, so it never is again
	CallPlaced  CallStatus = "placed"
	CallFailed  CallStatus = "failed"
	CallCapped  CallStatus = "capped"
	CallQuiet   CallStatus = "quiet" // it would have rung late, in quiet hours
)

// The states of a call to Errand.
const (
	CallIncoming CallStatus = "incoming"
	CallAdmitted CallStatus = "admitted" // the PIN was right
)

// Call is a phone call with its author, in either direction. It holds none of what was said.
type Call struct {
	Owned
	Status       CallStatus
	PlatformID   string
	OccurrenceID int64      // of the reminder that it says
	Problem      string     // why it could not be placed
	ReviewAt     *time.Time // when the reminder is texted, unless it has been answered; nil once that is past
	WrongPINs    int        `gorm:"column:wrong_pins"`
}

func (*Call) timed() {}

// CallReviewQueue holds the calls whose reminder has yet to be looked at again.
func CallReviewQueue() Queue { return Queue{"calls", "review_at", "TRUE"} }

// QueueCall stores a call that is to be placed.
func (tx *Tx) QueueCall(c *Call) error {
	c.Status = CallQueued
	tx.wake.calls = true
	return tx.Insert(c)
}

// NextCall returns the oldest call that waits to be placed and is not too late for that, or nil.
func (v View) NextCall(now time.Time) (*Call, error) {
	return First[Call](v.db.Where("review_at > ? AND status = ?", now.UTC(), CallQueued).Order("review_at, id"))
}

// CallsPlaced counts the calls since a time that were placed, or may have been.
func (v View) CallsPlaced(since time.Time) (int, error) {
	var placed int64
	err := v.db.Model(&Call{}).Where("created_at > ? AND status IN (?, ?)", since.UTC(), CallStarted, CallPlaced).Count(&placed).Error
	return int(placed), err
}

// CallSince returns the call to which the phone service gave an id, if it began after a time, or nil.
func (v View) CallSince(platformID string, since time.Time) (*Call, error) {
	return First[Call](v.db.Where("created_at > ? AND platform_id = ?", since.UTC(), platformID))
}

// callSilence is how long after its last words a call to Errand counts as over, since nothing reports its end.
const callSilence = time.Minute

// CallInProgress returns the call that a person seems to be on, or nil.
func (v View) CallInProgress(personID int64, now time.Time) (*Call, error) {
	call, err := First[Call](v.db.Where("created_at > ? AND author_id = ?", now.Add(-time.Hour).UTC(), personID).Order("id DESC"))
	if call == nil {
		return nil, err
	}
	lately := now.Add(-callSilence)
	var isOn bool
	switch call.Status {
	case CallStarted, CallPlaced:
		isOn = call.ReviewAt != nil // its end brings the review on
	case CallIncoming, CallAdmitted:
		const spoke = `SELECT count(*) > 0 FROM (SELECT created_at, platform_id FROM turns WHERE space_id = ? ORDER BY id DESC LIMIT 20)
			WHERE created_at > ? AND instr(platform_id, ?) > 0`
		err = v.db.Raw(spoke, call.SpaceID, lately.UTC(), call.PlatformID).Scan(&isOn).Error
		isOn = isOn || call.CreatedAt.After(lately)
	}
	if !isOn {
		return nil, err
	}
	return call, err
}

// WrongPINs counts those that were keyed in for a person since a time.
func (v View) WrongPINs(personID int64, since time.Time) (wrong int, err error) {
	err = v.db.Raw("SELECT coalesce(sum(wrong_pins), 0) FROM calls WHERE created_at > ? AND author_id = ?", since.UTC(), personID).Scan(&wrong).Error
	return wrong, err
}
