// Package payments has the tools that issue, close, list and withdraw payment mandates, and make a card for one.
package payments

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"errand/internal/services/ap2"
	"errand/internal/services/privacy"
	"errand/internal/ticks"
	"errand/internal/tools/pick"
	"errand/internal/when"
	"errand/registry"
	"errand/store"
)

const (
	traits       = registry.OwnerOnly | registry.Unlisted | registry.Extra
	movesNoMoney = "A mandate moves no money."
)

// Family is what the tools work with.
type Family struct {
	// KeyFile holds the signing keys, from the first mandate on.
	KeyFile string
	// Cards is nil without a Privacy.com key.
	Cards *privacy.Client
	// DB records a card around the call that makes or closes it.
	DB *store.DB
	// Address returns where the dashboard is reached.
	Address func() string
}

// Tools returns the family.
func (f Family) Tools() []*registry.Tool {
	return []*registry.Tool{f.mandateTool(), f.closeTool(), listTool(), f.withdrawTool(), f.cardTool()}
}

type mandateRef struct {
	Mandate string `json:"mandate,omitempty" jsonschema:"its payee, or its id" ref:"mandate"`
}

// Limit is the most that a mandate allows.
func Limit(m store.Mandate) ap2.Money { return ap2.Money{Minor: m.Minor, Currency: m.Currency} }

func termsOf(m store.Mandate) ap2.Terms {
	return ap2.Terms{Payee: m.Payee, MerchantID: m.MerchantID, Limit: Limit(m), Expires: m.ExpiresAt}
}

// status is how a mandate stands.
type status string

const (
	open      status = "open"
	closed    status = "closed"
	withdrawn status = "withdrawn"
	expired   status = "expired"
	restored  status = "restored"
)

// statusOf goes by the clock, and not by when a message was sent, since a yes may come much later.
func statusOf(m store.Mandate) status {
	switch {
	case m.ClosedFor > 0:
		return closed
	case m.Withdrawn:
		return withdrawn
	case !time.Now().Before(m.ExpiresAt):
		return expired
	case m.IsRestored():
		return restored
	}
	return open
}

func isOpen(m store.Mandate) bool { return statusOf(m) == open }

// checkOpen refuses a mandate that can no longer be used.
func checkOpen(m store.Mandate) error {
	switch statusOf(m) {
	case closed:
		return registry.Refuse("The mandate for %s has been closed already, and it closes only once.", m.Payee)
	case withdrawn:
		return registry.Refuse("The mandate for %s has been withdrawn.", m.Payee)
	case expired:
		return registry.Refuse("The mandate for %s has expired.", m.Payee)
	case restored:
		const sentence = "The mandate for %s came from a backup, and may have been used or withdrawn since, so I won't use it. If it is still unpaid, authorize a new one."
		return registry.Refuse(sentence, m.Payee)
	}
	return nil
}

func setOf(env registry.Env, rows []store.Mandate) pick.Set[store.Mandate] {
	return pick.Set[store.Mandate]{
		Noun: "mandate", Kind: store.AboutMandates, Field: "mandate", Rows: rows, NewestFirst: true,
		Item: func(m store.Mandate) pick.Item {
			return pick.Item{ID: m.ID, Title: m.Payee, Line: line(env, m), Outside: m.Outside}
		},
	}
}

func load(env registry.Env) (pick.Set[store.Mandate], error) {
	rows, err := env.Mandates()
	return setOf(env, rows), err
}

// find returns the mandate that is named. Among several that fit, or with no name, only those count that are of use.
func find(env registry.Env, name string, isOfUse func(store.Mandate) bool) (store.Mandate, error) {
	all, err := load(env)
	if err != nil {
		return store.Mandate{}, err
	}
	useful := setOf(env, slices.DeleteFunc(slices.Clone(all.Rows), func(m store.Mandate) bool { return !isOfUse(m) }))
	switch {
	case name == "" && len(useful.Rows) == 0:
		return store.Mandate{}, registry.NotFound("You have no open payment mandate.")
	case name == "" && len(useful.Rows) == 1:
		return useful.Rows[0], nil
	case pick.IsPointer(name):
		return all.One(env, name)
	}
	m, err := useful.One(env, name)
	if errors.Is(err, registry.ErrNotFound) {
		return all.One(env, name)
	}
	return m, err
}

func line(env registry.Env, m store.Mandate) string {
	text := fmt.Sprintf("%s: up to %s, %s", m.Payee, Limit(m), statusOf(m))
	switch statusOf(m) {
	case open:
		text += " until " + sayTime(env, m.ExpiresAt)
	case restored:
		text += " from a backup, so no longer usable"
	case closed:
		text += " for " + ap2.Money{Minor: m.ClosedFor, Currency: m.Currency}.String()
	}
	if m.CardToken != "" {
		text += ", card ending " + m.CardLastFour
	}
	return ticks.Spell(text)
}

func sayTime(env registry.Env, t time.Time) string {
	return when.Say(t.In(env.Now.Location()), env.Now)
}

func about(m store.Mandate) []store.Subject {
	return []store.Subject{{Kind: store.AboutMandates, IDs: []int64{m.ID}}}
}

// change writes some columns of a mandate from a tool that holds no transaction. It is not cut short with its turn.
func (f Family) change(ctx context.Context, m *store.Mandate, columns ...string) error {
	return f.DB.Write(context.WithoutCancel(ctx), func(tx *store.Tx) error { return tx.Within(m.SpaceID).ChangeMandate(m, columns...) })
}
