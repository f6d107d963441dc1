package payments

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"errand/internal/services/ap2"
	"errand/internal/ticks"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

type closeArgs struct {
	Checkout string `json:"checkout" jsonschema:"the merchant's signed JWT" size:"long"`
	mandateRef
	Nonce string `json:"nonce,omitempty" jsonschema:"the verifier's challenge, if it gave one"`
}

type closing struct {
	Mandate  store.Mandate
	Checkout ap2.Checkout
	Nonce    string
}

type closedData struct {
	Mandate         string  `json:"mandate"`
	CheckoutMandate string  `json:"checkout_mandate,omitempty"`
	Key             ap2.JWK `json:"key"`
}

func (f Family) closeTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "payments.close", About: "Close a payment mandate, once, for a merchant's checkout that is within it.", Level: registry.Hard,
		Traits:   traits | registry.Irrevocable | registry.Outside,
		Examples: []string{"close the payment mandate"},
	}, f.prepareClose, f.close)
}

func (f Family) prepareClose(env registry.Env, args closeArgs) (p registry.Prepared[closing], err error) {
	if args.Checkout == "" {
		return p, &registry.Ask{Question: "Paste the merchant's checkout.", Field: "checkout", Slot: "jwt"}
	}
	checkout, err := ap2.ReadCheckout(args.Checkout)
	if err != nil {
		return p, registry.Refuse("%v", err)
	}
	checkout.Merchant.Name = ticks.Spell(checkout.Merchant.Name)
	m, err := mandateFor(env, args.Mandate, checkout)
	if err != nil {
		return p, err
	}
	if err := admit(m, checkout); err != nil {
		return p, err
	}
	if _, err := f.keysOf(m); err != nil {
		return p, err
	}
	from := fmt.Sprintf("%q", words.Clip(checkout.Merchant.Name, 60))
	if site := checkout.Merchant.Website; site != "" {
		from += fmt.Sprintf(" at %q", words.Clip(site, 80))
	}
	p.Target = closing{m, checkout, args.Nonce}
	p.Preview = ticks.Spell(fmt.Sprintf("Close the mandate for %s with a checkout of %s, which says that it is from %s", m.Payee, checkout.Total, from))
	p.Rows = []store.Row{&m}
	p.Outside = true
	return p, nil
}

// mandateFor returns the mandate that is named, or else the one that takes a checkout. Failing that, it
// returns the payee's likeliest, whose refusal then says what is wrong.
func mandateFor(env registry.Env, name string, checkout ap2.Checkout) (store.Mandate, error) {
	takes := func(m store.Mandate) bool { return admit(m, checkout) == nil }
	all, err := env.Mandates()
	if err != nil {
		return store.Mandate{}, err
	}
	if name != "" || slices.ContainsFunc(all, takes) {
		return find(env, name, takes)
	}
	payees := slices.DeleteFunc(all, func(m store.Mandate) bool { return !termsOf(m).IsFor(checkout.Merchant) })
	if len(payees) == 0 {
		return store.Mandate{}, registry.Refuse(`That checkout is from another payee: no mandate is for "%s".`, words.Clip(checkout.Merchant.Name, 60))
	}
	return payees[max(slices.IndexFunc(payees, isOpen), 0)], nil
}

func admit(m store.Mandate, checkout ap2.Checkout) error {
	if err := checkOpen(m); err != nil {
		return err
	}
	if err := termsOf(m).Admit(checkout, time.Now()); err != nil {
		return registry.Refuse("%v", err)
	}
	return nil
}

func (f Family) keysOf(m store.Mandate) (ap2.Keys, error) {
	keys, err := ap2.ReadKeys(f.KeyFile)
	if err != nil || keys.Issuer().ID != m.KeyID {
		return ap2.Keys{}, registry.Refuse("The key that signed that mandate is no longer in payments.key. Put that file back, or authorize a new mandate.")
	}
	return keys, nil
}

func (f Family) close(_ registry.Env, tx *store.SpaceTx, c closing) (registry.Result, error) {
	m := c.Mandate
	if err := admit(m, c.Checkout); err != nil { // either may have expired since the question
		return registry.Result{}, err
	}
	keys, err := f.keysOf(m)
	if err != nil {
		return registry.Result{}, err
	}
	signed, err := keys.Close(ap2.Mandates{Payment: m.OpenPayment, Checkout: m.OpenCheckout}, termsOf(m), c.Checkout, instrumentOf(m), c.Nonce, time.Now())
	if err != nil {
		return registry.Result{}, err
	}
	m.ClosedFor = c.Checkout.Total.Minor
	m.ClosedPayment = signed.Payment
	if err := tx.ChangeMandate(&m, "closed_for", "closed_payment"); err != nil {
		return registry.Result{}, err
	}
	data := closedData{signed.Payment, signed.Checkout, keys.Issuer()}
	file, err := json.Marshal(data)
	return registry.Result{
		Summary: fmt.Sprintf("Closed the mandate for %s at %s. Give the merchant this file. %s", m.Payee, c.Checkout.Total, movesNoMoney),
		Files:   []store.Enclosure{store.Enclose(fmt.Sprintf("mandate-%d.json", m.ID), "application/json", file)},
		Data:    data, About: about(m), Final: true,
	}, err
}

func instrumentOf(m store.Mandate) ap2.Instrument {
	if m.CardToken == "" {
		return ap2.Instrument{ID: "on_file", Type: "on_file", Description: "The payment method that the payee has on file"}
	}
	return ap2.Instrument{ID: m.CardToken, Type: "card", Description: "Card ending " + m.CardLastFour}
}
