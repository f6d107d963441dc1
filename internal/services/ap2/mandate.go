// Package ap2 signs the mandates of the Agent Payments Protocol, version 0.2, and reads a merchant's checkout.
// It uses no network, and moves no money.
package ap2

import (
	"cmp"
	"crypto/rand"
	"time"
)

// Merchant is who is paid.
type Merchant struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Website string `json:"website,omitempty"`
}

// Instrument is what a payment is made with.
type Instrument struct {
	ID          string `json:"id"`
	Type        string `json:"type"`
	Description string `json:"description"`
}

// Terms are what a person has agreed to: one payment.
type Terms struct {
	Payee      string
	MerchantID string // the payee's id in its own checkouts, if that is known
	Limit      Money
	Expires    time.Time
}

// merchant is the payee as mandates name it. The protocol requires an id.
func (t Terms) merchant() Merchant { return Merchant{ID: cmp.Or(t.MerchantID, t.Payee), Name: t.Payee} }

// Mandates are a payment mandate and the checkout mandate that it must refer to, as SD-JWTs.
type Mandates struct{ Payment, Checkout string }

type openMandate struct {
	Type        string       `json:"vct"`
	Constraints []constraint `json:"constraints"`
	Holder      confirmation `json:"cnf"`
	IssuedAt    int64        `json:"iat"`
	Expires     int64        `json:"exp"`
}

type confirmation struct {
	Key JWK `json:"jwk"`
}

// constraint has the fields of every kind that Errand writes.
type constraint struct {
	Type      string        `json:"type"`
	Currency  string        `json:"currency,omitempty"`
	Max       int64         `json:"max,omitempty"`
	Allowed   []Merchant    `json:"allowed,omitempty"`
	Items     []requirement `json:"items,omitempty"`
	Reference string        `json:"conditional_transaction_id,omitempty"`
}

type requirement struct {
	ID         string     `json:"id"`
	Acceptable []struct{} `json:"acceptable_items"` // an empty list takes any
	Quantity   int        `json:"quantity"`
}

type closedPayment struct {
	Type        string     `json:"vct"`
	Transaction string     `json:"transaction_id"`
	Payee       Merchant   `json:"payee"`
	Amount      Money      `json:"payment_amount"`
	Instrument  Instrument `json:"payment_instrument"`
	IssuedAt    int64      `json:"iat"`
	Expires     int64      `json:"exp"`
}

type closedCheckout struct {
	Type     string `json:"vct"`
	Checkout string `json:"checkout_jwt"`
	Hash     string `json:"checkout_hash"`
	IssuedAt int64  `json:"iat"`
	Expires  int64  `json:"exp"`
}

// Open issues the open mandates for some terms. The checkout mandate is for any one item, such as a bill.
func (k Keys) Open(t Terms, now time.Time) (open Mandates, err error) {
	payees := []Merchant{t.merchant()}
	mandate := openMandate{Holder: confirmation{publicJWK(k.holder)}, IssuedAt: now.Unix(), Expires: t.Expires.Unix()}

	mandate.Type = "mandate.checkout.open.1"
	mandate.Constraints = []constraint{
		{Type: "checkout.allowed_merchants", Allowed: payees},
		{Type: "checkout.line_items", Items: []requirement{{ID: "any", Acceptable: []struct{}{}, Quantity: 1}}},
	}
	open.Checkout, err = issue(k, mandate, now)
	if err != nil {
		return open, err
	}

	mandate.Type = "mandate.payment.open.1"
	mandate.Constraints = []constraint{
		{Type: "payment.amount_range", Currency: t.Limit.Currency, Max: t.Limit.Minor},
		{Type: "payment.allowed_payees", Allowed: payees},
		{Type: "payment.reference", Reference: digest(open.Checkout)},
	}
	open.Payment, err = issue(k, mandate, now)
	return open, err
}

// Close binds open mandates to a checkout, unless that breaks their terms. The nonce is the verifier's, or "".
// The checkout mandate is left out if it does not cover the basket.
func (k Keys) Close(open Mandates, t Terms, c Checkout, with Instrument, nonce string, now time.Time) (closed Mandates, err error) {
	if err := t.Admit(c, now); err != nil {
		return closed, err
	}
	nonce = cmp.Or(nonce, rand.Text())
	payment := closedPayment{
		Type: "mandate.payment.1", Transaction: digest(c.JWT), Payee: t.merchant(), Amount: c.Total, Instrument: with,
		IssuedAt: now.Unix(), Expires: t.Expires.Unix(),
	}
	closed.Payment, err = present(k, open.Payment, payment, "credential-provider", nonce, now)
	if err != nil || !c.IsOneItem {
		return closed, err
	}
	checkout := closedCheckout{Type: "mandate.checkout.1", Checkout: c.JWT, Hash: digest(c.JWT), IssuedAt: now.Unix(), Expires: t.Expires.Unix()}
	closed.Checkout, err = present(k, open.Checkout, checkout, "merchant", nonce, now)
	return closed, err
}
