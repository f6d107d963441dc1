package store

import "time"

// ReminderKind is what a reminder was asked for as.
type ReminderKind string

// The kinds of reminder.
const (
	PlainReminder ReminderKind = "reminder"
	Alarm         ReminderKind = "alarm"
	Timer         ReminderKind = "timer"
)

// Reminder is a schedule: what to say, when, and to whom.
type Reminder struct {
	Owned
	Kind ReminderKind
	Text string

	Wall   string     // the first time, on the wall clock of Zone
	Zone   string     // an IANA name; "" is the host's zone
	Rule   string     // an RRULE, or "" for a one-off
	NextAt *time.Time // nil once there is no next time
	Paused bool       // NextAt is kept, and does not fire

	ConversationID int64 // where it was set; 0 is wherever the person can be reached
	ForID          int64 // the person to remind

	NagEvery      time.Duration // repeat this often until done
	EscalateAfter time.Duration // unanswered for this long, it also goes to EscalateVia
	EscalateVia   string
	UnlessTask    int64 // it stays silent once this task is done
}

func (*Reminder) timed() {}

// Location returns the zone of the reminder's wall clock.
func (r Reminder) Location() *time.Location { return location(r.Zone) }

// Occurrence is one firing of a reminder. It is in the space where the reminder was heard.
type Occurrence struct {
	Owned
	ReminderID int64
	DueAt      time.Time
	FiredAt    time.Time  // the latest time that it was said
	ClosedAt   *time.Time // when it was done, moved or overtaken by the next one
	Done       bool
	Snoozed    bool       // AgainAt was asked for; otherwise it is a nag
	AgainAt    *time.Time // when to say it again
	EscalateAt *time.Time
	Nags       int
}

func (*Occurrence) timed() {}

// AboutReminders is the Subject.Kind of reminders, and AboutOccurrences that of their firings.
const (
	AboutReminders   = "reminder"
	AboutOccurrences = "occurrence"
)
