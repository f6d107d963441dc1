package store

import (
	"fmt"
	"time"
)

// HouseholdSpace is the id of the space that all members share. No conversation belongs to it.
const HouseholdSpace int64 = -1

// SharedList says that the household has a list of some name, even while nothing is on it.
type SharedList struct {
	Owned
	Name string
}

// IsShared reports whether the row is the household's.
func (o Owned) IsShared() bool { return o.SpaceID == HouseholdSpace }

// IsSharedByOther reports whether a row is the household's, in the words of somebody other than a person.
func IsSharedByOther(row Row, personID int64) bool {
	owned, ok := row.(OwnedRow)
	return ok && owned.owned().IsShared() && owned.owned().AuthorID != personID
}

// Reach returns a view of all that a person may use in a space. In private, a member also has the household's
// rows. In a group that is joined to the household, everyone has its lists and nothing else of it, since
// whatever is said there is heard by guests too. A voice device, which is in the home, can also read its events.
func (v View) Reach(p Person, space Space) SpaceView {
	view := v.Within(space.ID)
	switch {
	case p.DeletedAt.Valid:
	case space.Shared:
		view.householdLists = space.Joined
		view.householdEvents = space.IsRoom()
	case p.Role != Guest:
		view.spaceIDs = append(view.spaceIDs, HouseholdSpace)
	}
	return view
}

// JoinedGroups returns the group chats that are joined to the household.
func (v View) JoinedGroups() ([]Space, error) {
	return All[Space](v.db.Where("joined AND channel <> ?", Room).Order("id"))
}

func (tx *Tx) setJoined(groupID int64, joined bool) (err error) {
	change := Change{Table: "spaces", ID: groupID, Columns: []string{"joined"}}
	change.Before, err = tx.image(change)
	if err != nil {
		return err
	}
	if err := tx.db.Model(&Space{ID: groupID}).Update("joined", joined).Error; err != nil {
		return err
	}
	change.After, err = tx.image(change)
	tx.changes = append(tx.changes, change)
	return err
}

// householdListRows is the condition that keeps a table to the household's lists. It is "" for a table that has none.
func householdListRows(table string) string {
	switch table {
	case "tasks":
		return "space_id = -1 AND list <> ''"
	case "shared_lists":
		return "space_id = -1"
	}
	return ""
}

// isOnHouseholdList reports whether a row is one of those that householdListRows finds.
func isOnHouseholdList(row OwnedRow) bool {
	switch row := row.(type) {
	case *Task:
		return row.IsShared() && row.List != ""
	case *SharedList:
		return row.IsShared()
	}
	return false
}

// Welcome puts a turn in the owner's inbox, which tells them of a new member.
func (tx *Tx) Welcome(member Person) error {
	owner, err := tx.Owner()
	if owner == nil {
		return err
	}
	home, err := tx.Home(*owner)
	if err != nil {
		return err
	}
	return tx.Receive(&Turn{
		SentAt: time.Now(), ConversationID: home.ID, SpaceID: owner.SpaceID, PersonID: owner.ID, PlatformID: "welcome:" + member.Handle(),
		Text: "a member has joined", Unattended: true,
		Plan: fmt.Sprintf(`{"version":1,"actions":[{"tool":"household.welcome","args":{"member":%d}}]}`, member.ID),
	})
}

// OwnerHasLists reports whether anything is open on a list of the owner's.
func (v View) OwnerHasLists() (bool, error) {
	const owners = "SELECT space_id FROM people WHERE role = ?"
	item, err := First[Task](v.db.Where("list <> '' AND done_at IS NULL AND space_id IN ("+owners+")", Owner))
	return item != nil, err
}
