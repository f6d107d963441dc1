package store

import (
	"strings"
	"time"
)

// Search picks turns out of the audit trail.
type Search struct {
	Person Person // whose own space, and own turns in groups, to look in
	Text   string // words that the message or its reply must all hold
	Before int64  // only turns older than this one, if not 0
	Limit  int
}

// History returns the turns that match, newest first.
func (v View) History(s Search) ([]Turn, error) {
	query := v.Where("person_id = ?", s.Person.ID)
	if s.Before != 0 {
		query = query.Where("id < ?", s.Before)
	}
	for _, word := range strings.Fields(s.Text) {
		query = query.Where(`text || ' ' || reply LIKE ? ESCAPE '\'`, containing(word))
	}
	return All[Turn](query.Order("id DESC").Limit(s.Limit))
}

// containing returns a LIKE pattern in which no character of text is special.
func containing(text string) string {
	return "%" + strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`).Replace(text) + "%"
}

// Earlier returns the turns of a space that came before one, newest first.
func (v View) Earlier(turn Turn, limit int) ([]Turn, error) {
	return All[Turn](v.Where("space_id = ? AND id < ?", turn.SpaceID, turn.ID).Order("id DESC").Limit(limit))
}

// Spending is what model calls have used.
type Spending struct {
	Turns     int   `json:"turns"`
	TokensIn  int64 `json:"tokens_in"`
	TokensOut int64 `json:"tokens_out"`
	MicroUSD  int64 `json:"micro_usd" gorm:"column:micro_usd"`
}

// Spent adds up the model calls of a period: a person's, or everyone's if personID is 0.
func (v View) Spent(personID int64, from, to time.Time) (s Spending, err error) {
	err = v.Raw(`SELECT count(*) AS turns, coalesce(sum(tokens_in), 0) AS tokens_in,
			coalesce(sum(tokens_out), 0) AS tokens_out, coalesce(sum(micro_usd), 0) AS micro_usd
		FROM turns WHERE model <> '' AND created_at >= ? AND created_at < ? AND ? IN (0, person_id)`, from, to, personID).Scan(&s).Error
	return s, err
}
