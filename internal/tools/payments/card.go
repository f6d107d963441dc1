package payments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"errand/internal/services/privacy"
	"errand/internal/services/webapi"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

const (
	noCards    = "Cards aren't set up. The owner can set PRIVACY_API_KEY."
	lookThere  = "Its number is in your account at Privacy.com."
	centsInOne = 100
)

type cardData struct {
	LastFour string `json:"last_four"`
	URL      string `json:"url"`
}

func (f Family) cardTool() *registry.Tool {
	spec := registry.Spec{
		Name: "payments.card", About: "Make a single-use Privacy.com card, capped at a mandate's amount.", Level: registry.Hard,
		Traits:   traits | registry.AlwaysHard,
		Examples: []string{"make a card for that mandate"},
	}
	if f.Cards == nil {
		spec.Missing = noCards
	}
	return registry.Remote(spec, prepareCard, f.makeCard)
}

func checkCardLimit(m store.Mandate) error {
	if m.Currency != "USD" || m.Minor%centsInOne != 0 {
		return registry.Refuse("Privacy.com caps a card in whole US dollars, and that mandate is for %s. Authorize one for a round amount.", Limit(m))
	}
	return nil
}

func checkCard(m store.Mandate) error {
	if err := checkOpen(m); err != nil {
		return err
	}
	if m.Card == store.CardAsked {
		return registry.Refuse("A card may have been made for that mandate already, so I won't make another. Look at Privacy.com.")
	}
	if m.Card != store.NoCard {
		return registry.Refuse("That mandate has its card already, ending %s.", m.CardLastFour)
	}
	return checkCardLimit(m)
}

func prepareCard(_ context.Context, env registry.Env, args mandateRef) (p registry.Prepared[store.Mandate], err error) {
	m, err := find(env, args.Mandate, isOpen)
	if err != nil {
		return p, err
	}
	p.Target = m
	p.Rows = []store.Row{&m}
	p.Preview = fmt.Sprintf("Make a single-use card for %s, which can be charged up to %s of real money", m.Payee, Limit(m))
	return p, checkCard(m)
}

// makeCard notes the request before it makes it, so that no mandate gets two cards, whatever becomes of the answer.
func (f Family) makeCard(ctx context.Context, _ registry.Env, m store.Mandate) (registry.Result, error) {
	if err := checkCard(m); err != nil { // it may have expired since the question
		return registry.Result{}, err
	}
	m.Card = store.CardAsked
	if f.change(ctx, &m, "card") != nil {
		return registry.Result{}, registry.Refuse("I couldn't note the card on its mandate, so I made none. Try again.")
	}
	card, err := f.Cards.Create(ctx, words.Clip(m.Payee, 50), m.Minor)
	if webapi.Refused(err) {
		m.Card = store.NoCard
		return registry.Result{}, cmp.Or(f.change(ctx, &m, "card"), registry.Refuse("No card was made. %v", err))
	}
	if err != nil {
		return registry.Result{}, err
	}
	m.Card = store.CardMade
	m.CardToken = card.Token
	m.CardLastFour = words.Truncate(card.LastFour, 4)
	if err := f.change(ctx, &m, "card", "card_token", "card_last_four"); err != nil {
		return registry.Result{}, err
	}
	link := fmt.Sprint(strings.TrimRight(f.Address(), "/"), store.CardPath, m.ID)
	const receipt = "Made a single-use card ending %s, capped at %s. It works until it is charged or you withdraw the mandate.\n" +
		"Sign in here to see its number, once: %s"
	return registry.Result{Summary: fmt.Sprintf(receipt, m.CardLastFour, Limit(m), link), Data: cardData{m.CardLastFour, link}, About: about(m)}, nil
}

// CheckShowable says in a sentence why the number of a mandate's card cannot be shown, or returns nil.
func CheckShowable(m store.Mandate) error {
	switch {
	case m.CardToken == "":
		return registry.Refuse("That mandate has no card.")
	case m.Withdrawn:
		return registry.Refuse("That card has been closed.")
	case m.IsRestored():
		return registry.Refuse("That card came from a backup, and may have been shown already. %s", lookThere)
	case m.Card == store.CardShown:
		return registry.Refuse("That card has been shown already. %s", lookThere)
	}
	return nil
}

// ShowCard fetches the number of a mandate's card, once. It is no tool, since all that a tool returns is stored.
func (f Family) ShowCard(ctx context.Context, m store.Mandate) (privacy.Number, error) {
	if err := CheckShowable(m); err != nil {
		return privacy.Number{}, err
	}
	if f.Cards == nil {
		return privacy.Number{}, registry.Refuse("%s", noCards)
	}
	number, err := f.Cards.Number(ctx, m.CardToken)
	if err != nil {
		return privacy.Number{}, registry.Refuse("%v", err)
	}
	if number.PAN == "" {
		return privacy.Number{}, registry.Refuse("Privacy.com doesn't give this key the numbers of cards. %s", lookThere)
	}
	m.Card = store.CardShown
	err = f.change(ctx, &m, "card")
	if errors.Is(err, store.ErrChanged) {
		err = registry.Refuse("That card has just changed. Open its link again.")
	}
	if err != nil {
		return privacy.Number{}, err
	}
	return number, nil
}
