package store

import (
	"context"
	"fmt"
	"slices"

	"gorm.io/gorm"
)

// SpaceView reads the rows of some spaces. It is what a tool gets in place of a View.
// All that it can learn of anything else is in space_exceptions.go.
type SpaceView struct {
	whole           View
	spaceIDs        []int64
	householdLists  bool // it has these, though not the household's space
	householdEvents bool // likewise, but only to read
}

// Within returns a view of some spaces.
func (v View) Within(spaceIDs ...int64) SpaceView {
	return SpaceView{whole: v, spaceIDs: slices.Clone(spaceIDs)}
}

// Like returns a view of this database with the reach of another view.
func (v View) Like(other SpaceView) SpaceView {
	other.whole = v
	return other
}

// Here starts a query that finds, updates or deletes only rows of the spaces, whatever its conditions.
// It refuses Raw, Exec, Table, Joins and Create, and any model that has no space. The text of a condition
// is not parsed, so a subquery is confined only if it too starts with Here.
func (s SpaceView) Here() *gorm.DB {
	return confine(s.whole.db, confinement{spaceIDs: s.spaceIDs, lists: s.householdLists})
}

func (s SpaceView) rows() *gorm.DB { return s.Here() }

// HasHousehold reports whether the household's space is among the spaces.
func (s SpaceView) HasHousehold() bool { return slices.Contains(s.spaceIDs, HouseholdSpace) }

// HasHouseholdLists reports whether the household's lists are within reach.
func (s SpaceView) HasHouseholdLists() bool { return s.householdLists || s.HasHousehold() }

// Context has the values of the context that the view was made with, and never ends.
func (s SpaceView) Context() context.Context { return s.whole.db.Statement.Context }

// Pin notes which version of a row was read.
func (s SpaceView) Pin(row Row) (Pin, error) { return s.whole.Pin(row) }

func (s SpaceView) check(spaceID int64) error {
	if !slices.Contains(s.spaceIDs, spaceID) {
		return fmt.Errorf("%w: space %d is not among %v", errOutOfBounds, spaceID, s.spaceIDs)
	}
	return nil
}

// checkRow is check for the place where a row is to be.
func (s SpaceView) checkRow(row OwnedRow) error {
	if s.householdLists && isOnHouseholdList(row) {
		return nil
	}
	return s.check(row.owned().SpaceID)
}

// of returns the view for a query that keeps to one space by itself. If that space is another, the query fails.
func (s SpaceView) of(spaceID int64) View {
	err := s.check(spaceID)
	if err == nil {
		return s.whole
	}
	failing := s.whole.db.Session(&gorm.Session{NewDB: true})
	failing.Error = err
	return View{failing}
}

// filtered returns the view for a query that finds rows by their ids. The plus keeps it on its own index.
func (s SpaceView) filtered() View {
	return View{s.whole.db.Where("+space_id IN ?", s.spaceIDs).Session(&gorm.Session{})}
}

// holding returns the query for the rows of a row's table that may be changed.
func (s SpaceView) holding(row OwnedRow) *gorm.DB {
	if s.householdLists && isOnHouseholdList(row) {
		pin, _ := s.Pin(row) // the change reports a model that cannot be parsed
		return s.whole.db.Where("(+space_id IN ? OR "+householdListRows(pin.Table)+")", s.spaceIDs)
	}
	return s.filtered().db
}
