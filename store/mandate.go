package store

import (
	"context"
	"errors"
	"time"
)

// AboutMandates is the Subject.Kind of payment mandates.
const AboutMandates = "mandate"

// CardPath is the dashboard's page that shows a mandate's card once. The mandate's id follows.
const CardPath = "/cards/"

// CardState is how far a mandate's card has got.
type CardState string

// The states of a card.
const (
	NoCard    CardState = ""
	CardAsked CardState = "asked" // and it is not known whether it was made
	CardMade  CardState = "made"
	CardShown CardState = "shown"
)

// Mandate is a signed permission for one payment. Its card's number is never stored.
type Mandate struct {
	Owned
	Payee      string
	MerchantID string
	Minor      int64 // the most that may be paid, in the currency's minor units
	Currency   string
	ExpiresAt  time.Time

	KeyID        string // of the key that signed it, or "" if it came from a backup or an export
	OpenPayment  string
	OpenCheckout string

	ClosedFor     int64 // the total of the checkout that closed it, or 0
	ClosedPayment string
	Withdrawn     bool

	Card         CardState
	CardToken    string
	CardLastFour string
}

// IsRestored reports whether it came from a backup or an export, after which it may have been used or withdrawn.
func (m Mandate) IsRestored() bool { return m.KeyID == "" }

// retireMandates marks all the mandates as restored, if the database is a copy that has yet to be used. That covers a
// restore, an import and a backup that was copied by hand: only a database in use has a log.
func (f Folder) retireMandates(ctx context.Context) error {
	if !isStandalone(f.database()) {
		return nil
	}
	db, err := f.openAs(ctx, writable)
	if errors.Is(err, ErrNoDatabase) {
		return nil
	}
	if err != nil {
		return err
	}
	defer db.Close()
	var hasMandates bool
	err = db.QueryRowContext(ctx, "SELECT count(*) FROM sqlite_schema WHERE name = 'mandates'").Scan(&hasMandates)
	if err != nil || !hasMandates {
		return asDamage(err)
	}
	_, err = db.ExecContext(ctx, "UPDATE mandates SET key_id = '', version = version + 1 WHERE key_id <> ''") // a waiting yes no longer holds
	return asDamage(err)
}

// Mandates returns the payment mandates, newest first.
func (s SpaceView) Mandates() ([]Mandate, error) { return All[Mandate](s.Here().Order("id DESC")) }

// ChangeMandate is Change out of the reach of undo, which could otherwise open a mandate again.
func (s *SpaceTx) ChangeMandate(m *Mandate, columns ...string) error {
	journalled := len(s.tx.changes)
	err := s.Change(m, columns...)
	s.tx.changes = s.tx.changes[:journalled]
	return err
}
