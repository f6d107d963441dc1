package payments

import (
	"context"
	"fmt"

	"errand/registry"
	"errand/store"
)

const withdrawName = "payments.withdraw"

type withdrawal struct{ store.Mandate }

// IsLocal reports whether there is no card to close.
func (w withdrawal) IsLocal() bool { return w.CardToken == "" }

func (f Family) withdrawTool() *registry.Tool {
	return registry.Either(registry.Spec{
		Name: withdrawName, About: "Withdraw a payment mandate for good, and close its card.", Level: registry.Hard, Traits: traits,
		Examples: []string{"withdraw the payment mandate for the electric company"},
	}, f.prepareWithdrawal, withdraw, f.withdrawWithCard)
}

// mayWithdraw reports whether there is anything left to withdraw. A card outlives its mandate.
func mayWithdraw(m store.Mandate) bool { return !m.Withdrawn && (isOpen(m) || m.CardToken != "") }

func (f Family) prepareWithdrawal(_ context.Context, env registry.Env, args mandateRef) (p registry.Prepared[withdrawal], err error) {
	m, err := find(env, args.Mandate, mayWithdraw)
	switch {
	case err != nil:
		return p, err
	case !mayWithdraw(m) && statusOf(m) == closed:
		return p, registry.Refuse("The mandate for %s has been closed, so it is too late to withdraw it. Ask the merchant.", m.Payee)
	case !mayWithdraw(m):
		return p, checkOpen(m)
	case m.CardToken != "" && f.Cards == nil:
		return p, registry.Refuse("That mandate has a card, which I can't close without PRIVACY_API_KEY. Set that again first.")
	}
	p.Target = withdrawal{m}
	p.Rows = []store.Row{&m}
	p.Preview = fmt.Sprintf("Withdraw the mandate for up to %s to %s", Limit(m), m.Payee)
	if m.CardToken != "" {
		p.Preview += ", and close its card ending " + m.CardLastFour
	}
	return p, nil
}

func withdraw(_ registry.Env, tx *store.SpaceTx, w withdrawal) (registry.Result, error) {
	w.Withdrawn = true
	return withdrawnResult(w.Mandate), tx.ChangeMandate(&w.Mandate, "withdrawn")
}

func (f Family) withdrawWithCard(ctx context.Context, env registry.Env, w withdrawal) (registry.Result, error) {
	if f.Cards == nil {
		return registry.Result{}, registry.Refuse("%s", noCards)
	}
	if err := f.Cards.Close(ctx, w.CardToken); err != nil { // closing it again does no harm
		return registry.Result{}, registry.Refuse("The mandate still stands, and its card may be open. %v", err)
	}
	m, err := store.Get[store.Mandate](env, w.ID) // its card may have been shown meanwhile
	if err != nil {
		return registry.Result{}, err
	}
	m.Withdrawn = true
	return withdrawnResult(m), f.change(ctx, &m, "withdrawn")
}

func withdrawnResult(m store.Mandate) registry.Result {
	summary := fmt.Sprintf("Withdrew the mandate for %s.", m.Payee)
	if statusOf(m) == closed {
		summary = fmt.Sprintf("The merchant may still have the closed mandate for %s.", m.Payee)
	}
	if m.CardToken != "" {
		summary = fmt.Sprintf("Closed the card ending %s. %s", m.CardLastFour, summary)
	}
	if m.Card == store.CardAsked {
		summary += " A card may have been made for it: close that at Privacy.com."
	}
	return registry.Result{Summary: summary, About: about(m), Final: true}
}
