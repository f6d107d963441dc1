package store

import (
	"cmp"
	"slices"
	"time"

	"gorm.io/gorm"
)

// AboutFacts is the Subject.Kind of facts.
const AboutFacts = "fact"

// Fact is something that a person asked Errand to remember. A correction is a new row.
type Fact struct {
	Owned
	Text       string
	Category   string
	Root       int64 // the first fact of its lineage, or 0 if it is that one
	Superseded bool
	Outdates   []int64   `gorm:"serializer:json"` // the recent turns that told of what it replaced
	TouchedAt  time.Time // when it was last stated or kept
}

// First is the id that all the facts of a lineage share.
func (f Fact) First() int64 { return cmp.Or(f.Root, f.ID) }

func (v View) current(spaceID int64) *gorm.DB {
	return v.db.Where("space_id = ? AND NOT superseded", spaceID)
}

// Facts returns the current facts of a space, oldest first.
func (v View) Facts(spaceID int64) ([]Fact, error) { return All[Fact](v.current(spaceID).Order("id")) }

// FactsUntouchedSince returns the current facts that were last stated or kept by a time, oldest first.
func (v View) FactsUntouchedSince(spaceID int64, since time.Time) ([]Fact, error) {
	return All[Fact](v.current(spaceID).Where("touched_at <= ?", since).Order("id"))
}

// EarlierForPrompt is Earlier without the turns that tell of a fact that has been corrected since.
// It reads only who said what.
func (v View) EarlierForPrompt(turn Turn, limit int) ([]Turn, error) {
	said := v.db.Select("id", "created_at", "person_id", "text", "quote", "forwarded", "hidden_links", "answers", "carrier", "reply", "outside", "reading")
	turns, err := View{said}.Earlier(turn, limit)
	if err != nil || len(turns) == 0 {
		return nil, err
	}
	corrections, err := All[Fact](v.db.Select("outdates").Where("space_id = ? AND root <> 0", turn.SpaceID).Order("id DESC").Limit(limit))
	return slices.DeleteFunc(turns, func(t Turn) bool {
		return slices.ContainsFunc(corrections, func(f Fact) bool {
			return slices.Contains(f.Outdates, t.ID) || slices.Contains(f.Outdates, t.Answers)
		})
	}), err
}

// Block is one edition of a core block: a short text that every prompt holds.
type Block struct {
	Owned
	Name    string
	Edition int // counts from 1 within its name
	Text    string
}

// Blocks returns the latest edition of each of a space's core blocks, unless that is empty.
func (v View) Blocks(spaceID int64) ([]Block, error) {
	return All[Block](v.db.Where(`text <> '' AND id IN
		(SELECT max(id) FROM blocks WHERE space_id = ? AND deleted_at IS NULL GROUP BY name)`, spaceID).Order("name"))
}

// Editions returns every edition of a core block, newest first.
func (v View) Editions(spaceID int64, name string) ([]Block, error) {
	return All[Block](v.db.Where("space_id = ? AND name = ?", spaceID, name).Order("id DESC"))
}

// FactSearch picks among a space's current facts. A field left empty does not narrow it.
type FactSearch struct {
	Text           string // words that a fact must all hold
	UntouchedSince time.Time
}

// FindFacts returns the current facts of a space that match, newest first.
func (v View) FindFacts(spaceID int64, search FactSearch, page Page) ([]Fact, error) {
	query := Holding(v.current(spaceID), "text", search.Text)
	if !search.UntouchedSince.IsZero() {
		query = query.Where("touched_at <= ?", search.UntouchedSince.UTC())
	}
	return All[Fact](page.of(query.Order("id DESC")))
}

// SupersededFacts returns the facts that corrections have replaced in some lineages, newest first.
func (v View) SupersededFacts(spaceID int64, roots []int64, limit int) ([]Fact, error) {
	return All[Fact](v.db.Where("space_id = ? AND superseded AND (id IN ? OR root IN ?)", spaceID, roots, roots).Order("id DESC").Limit(limit))
}

// LatestEdition returns a core block as it stands, which has no ID if it was never written.
func (v View) LatestEdition(spaceID int64, name string) (latest Block, err error) {
	err = v.db.Where("space_id = ? AND name = ?", spaceID, name).Order("id DESC").Limit(1).Find(&latest).Error
	return latest, err
}

// EditionsBefore returns the editions of a core block that are older than one, newest first.
func (v View) EditionsBefore(b Block, page Page) ([]Block, error) {
	return All[Block](page.of(v.db.Where("space_id = ? AND name = ? AND id < ?", b.SpaceID, b.Name, b.ID).Order("id DESC")))
}
