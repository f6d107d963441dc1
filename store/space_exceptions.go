package store

import (
	"time"

	"gorm.io/gorm"
)

// This file has all that a SpaceView or a SpaceTx can reach beyond its spaces.

// Who is in the household, and how they can be reached.

// Household returns the owner and the members, oldest first.
func (s SpaceView) Household() ([]Person, error) { return s.whole.Household() }

// PersonByID returns a person as they now stand, even if they have been removed.
func (s SpaceView) PersonByID(id int64) (Person, error) { return Get[Person](s.whole, id) }

// Identities returns a person's accounts on channels that can push, oldest first.
func (s SpaceView) Identities(personID int64) ([]Identity, error) {
	return s.whole.Identities(personID)
}

// JoinedGroups returns the group chats that have the household's lists.
func (s SpaceView) JoinedGroups() ([]Space, error) { return s.whole.JoinedGroups() }

// JoinHousehold gives one of the spaces, a group's, the household's lists or takes them away, in a way that undo can take back.
func (s *SpaceTx) JoinHousehold(groupID int64, joined bool) error {
	if err := s.check(groupID); err != nil {
		return err
	}
	s.householdLists = joined
	return s.tx.setJoined(groupID, joined)
}

// ChangePerson writes some of a person's settings, in a way that undo can take back.
func (s *SpaceTx) ChangePerson(p *Person, columns ...string) error { return s.tx.Change(p, columns...) }

// RemovePerson takes a member out of the household, in a way that undo can take back.
func (s *SpaceTx) RemovePerson(p *Person) error { return s.tx.Remove(p) }

// UnlinkChannel removes a person's accounts on one channel.
func (s *SpaceTx) UnlinkChannel(personID int64, channel string) error {
	return s.tx.db.Where("person_id = ? AND channel = ?", personID, channel).Delete(&Identity{}).Error
}

// IssueCode stores a pairing code or an invitation.
func (s *SpaceTx) IssueCode(token Token) (string, error) { return s.tx.IssueCode(token) }

// Reminders that one member sets for another stay in the space of the one who set them.

// RemindersFromOthers returns those that are on their way to a person whose space is among the spaces.
func (s SpaceView) RemindersFromOthers(p Person) ([]Reminder, error) {
	return s.of(p.SpaceID).RemindersFromOthers(p)
}

// LiveReminders is View.LiveReminders, which also has anyone's reminders that have gone off in the space and are still open.
func (s SpaceView) LiveReminders(spaceID int64, before time.Time) ([]Reminder, error) {
	return s.of(spaceID).LiveReminders(spaceID, before)
}

// ReminderOf returns the reminder that went off in one of the spaces, or nil if it has been deleted.
func (s SpaceView) ReminderOf(o Occurrence) (*Reminder, error) {
	return Lookup[Reminder](s.of(o.SpaceID), o.ReminderID)
}

// RemindersToAccountFor returns a space's reminders that are to come for a person, and then anyone's
// that went off there since a time.
func (s SpaceView) RemindersToAccountFor(spaceID, personID int64, since time.Time) ([]Reminder, error) {
	const fired = "SELECT reminder_id FROM occurrences WHERE space_id = ? AND fired_at > ? AND deleted_at IS NULL"
	return All[Reminder](s.of(spaceID).db.
		Where("(space_id IN ? AND for_id = ? AND next_at IS NOT NULL) OR id IN ("+fired+")", s.spaceIDs, personID, spaceID, since).
		Order("next_at IS NULL, id DESC"))
}

// ChangeReminder is Change, also for a reminder that another member has set for someone whose space is among the spaces.
func (s *SpaceTx) ChangeReminder(r *Reminder, columns ...string) error {
	return s.tx.change(s.ownAndReceived(), r, columns)
}

// RemoveReminder is Remove for the same reminders as ChangeReminder.
func (s *SpaceTx) RemoveReminder(r *Reminder) error { return s.tx.remove(s.ownAndReceived(), r) }

func (s SpaceView) ownAndReceived() *gorm.DB {
	return s.whole.db.Where("+space_id IN ? OR +for_id IN (SELECT id FROM people WHERE space_id IN ?)", s.spaceIDs, s.spaceIDs)
}

// ConditionMet reports whether the task that silences a reminder has been done.
func (s SpaceView) ConditionMet(r Reminder) (bool, error) { return s.whole.TaskIsDone(r.UnlessTask) }

// An event stays in its author's space when members are its guests.

// EventsAsGuest returns other members' own events that have a person as a guest, and may fall in a stretch of time.
func (s SpaceView) EventsAsGuest(p Person, from, to time.Time) ([]Event, error) {
	const (
		members = "SELECT space_id FROM people WHERE id <> ? AND role <> ? AND deleted_at IS NULL"
		invited = "SELECT 1 FROM json_each(guests) WHERE value ->> 'person' = ?"
	)
	return All[Event](s.of(p.SpaceID).db.Where(eventOverlaps, from.Unix(), to.Unix()).
		Where("guests IS NOT NULL AND +space_id IN ("+members+") AND EXISTS ("+invited+")", p.ID, Guest, p.ID))
}

// HouseholdEvents is Events for the household's calendar alone, which a voice device may read.
func (s SpaceView) HouseholdEvents(from, to time.Time) ([]Event, error) {
	if !s.householdEvents {
		return nil, errOutOfBounds
	}
	return s.whole.Within(HouseholdSpace).Events(from, to)
}

// AddHouseholdEvent is Insert for the household's calendar. A joined group may add to that, though it can never read it.
func (s *SpaceTx) AddHouseholdEvent(e *Event) error {
	e.SpaceID = HouseholdSpace
	if s.householdLists {
		return s.tx.Insert(e)
	}
	return s.Insert(e)
}

// A person's own record, wherever they spoke.

// OpenQuestions returns what a person can still answer, newest first.
func (s SpaceView) OpenQuestions(personID int64) ([]Question, error) {
	return s.whole.OpenQuestions(personID)
}

// ChannelOf returns the channel that a turn of one of the spaces came by.
func (s SpaceView) ChannelOf(turn Turn) (string, error) {
	conversation, err := Get[Conversation](s.of(turn.SpaceID), turn.ConversationID)
	return conversation.Channel, err
}

// Deeds returns the actions of a period that changed something, or may have, and whose summary holds every
// word of text: those of a space, and in a private one also the person's own in groups. They come newest first.
func (s SpaceView) Deeds(space Space, personID int64, from, to time.Time, text string, limit int) ([]Action, error) {
	db := s.of(space.ID).db
	within := db.Where("space_id = ?", space.ID)
	if !space.Shared {
		within = db.Where("space_id IN (SELECT id FROM spaces WHERE shared OR id = ?) AND (space_id = ? OR person_id = ?)", space.ID, space.ID, personID)
	}
	return All[Action](Holding(within, "summary", text).
		Select("tool", "summary", "status", "finished_at", "marked", "outside").
		Where("finished_at >= ? AND finished_at < ? AND (changed OR status = ?)", from, to, ActionUnknown).
		Order("finished_at DESC, id DESC").Limit(limit))
}

// Spent adds up the model calls of a period: a person's, or everyone's if personID is 0.
func (s SpaceView) Spent(personID int64, from, to time.Time) (Spending, error) {
	return s.whole.Spent(personID, from, to)
}

// FailedMessage returns one of a person's StrandedMessages, unless it is being tried again, or nil.
func (s SpaceView) FailedMessage(personID, id int64) (*Outgoing, error) {
	return First[Outgoing](s.whole.stranded(personID).Where("id = ? AND status <> ?", id, Pending))
}

// Resend queues a fresh copy of a FailedMessage.
func (s *SpaceTx) Resend(m Outgoing) error { return s.tx.Resend(m) }

// The dashboard's sessions, and the owner's choice of tool levels.

// HasSession reports whether a dashboard session is a person's, and live.
func (s SpaceView) HasSession(personID, id int64) (bool, error) {
	session, err := First[Token](s.whole.sessions(personID).Where("id = ?", id))
	return session != nil, err
}

// EndSession signs one of a person's browsers out, and ends the links and codes that it may have asked for.
func (s *SpaceTx) EndSession(personID, id int64) error {
	if err := s.tx.DropTokens(personID, SignIn, Pairing); err != nil {
		return err
	}
	return s.whole.sessions(personID).Delete(&Token{ID: id}).Error
}

// Invitation returns one that a person has made and that can still be used, or nil.
func (s SpaceView) Invitation(personID, id int64) (*Token, error) {
	return First[Token](s.whole.invitations(personID).Where("id = ?", id))
}

// CancelInvitation ends one that a person has made.
func (s *SpaceTx) CancelInvitation(personID, id int64) error {
	return s.whole.invitations(personID).Delete(&Token{ID: id}).Error
}

// IssueSignIn stores the secret of a link that opens one session.
func (s *SpaceTx) IssueSignIn(personID int64, secret string, expires time.Time) error {
	return s.tx.Issue(Token{Purpose: SignIn, PersonID: personID, ExpiresAt: expires}, secret)
}

const (
	toolLevelsKey = "tool_levels"
	toolPinKey    = "tool_pin:"
)

// ToolLevels returns what SetToolLevels stored, or "".
func (s SpaceView) ToolLevels() (string, error) { return s.whole.Setting(toolLevelsKey) }

// SetToolLevels stores the levels that the owner has chosen.
func (s *SpaceTx) SetToolLevels(encoded string) error { return s.tx.Set(toolLevelsKey, encoded) }

// ToolPin returns the digest of the definition for which a foreign tool's level was chosen, or "".
func (s SpaceView) ToolPin(tool string) (string, error) { return s.whole.Setting(toolPinKey + tool) }

// SetToolPin stores what ToolPin returns.
func (s *SpaceTx) SetToolPin(tool, digest string) error { return s.tx.Set(toolPinKey+tool, digest) }

// Figures that tell nothing of anyone's words.

// Vitals returns how the database and its work stand.
func (s SpaceView) Vitals() (Vitals, error) { return s.whole.vitals() }

// NewestFeedItem returns the id past which every item of a feed is yet to come.
func (s SpaceView) NewestFeedItem() (id int64, err error) {
	err = s.whole.db.Model(&FeedItem{}).Select("coalesce(max(id), 0)").Scan(&id).Error
	return id, err
}
