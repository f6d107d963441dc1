package payments

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"errand/internal/amount"
	"errand/internal/services/ap2"
	"errand/internal/ticks"
	"errand/internal/tools/pick"
	"errand/internal/when"
	"errand/registry"
	"errand/store"
)

const (
	usualDays = 7
	maxName   = 100 // characters
)

// Either could be thousands or decimals: "1.200", and "1,200" in a currency that has three.
var (
	dotThenThree   = regexp.MustCompile(`\.\d{3}\b`)
	commaThenThree = regexp.MustCompile(`^\D*\d+,\d{3}\D*$`)
)

type mandateArgs struct {
	Payee      string `json:"payee"`
	Amount     string `json:"amount" jsonschema:"the most that may be paid, such as 65.00"`
	Currency   string `json:"currency" jsonschema:"its code, such as USD"`
	Expires    string `json:"expires,omitempty" jsonschema:"a time within a year; the default is in a week"`
	MerchantID string `json:"merchant_id,omitempty" jsonschema:"the id that the payee has in its checkouts"`
}

type issued struct {
	mandateData
	CheckoutMandate string  `json:"checkout_mandate"`
	Key             ap2.JWK `json:"key"`
}

func (f Family) mandateTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "payments.mandate", About: "Sign an AP2 mandate for one payment. It moves no money.", Level: registry.Hard,
		Traits:   traits | registry.AlwaysHard | registry.Irrevocable,
		Examples: []string{"authorize a $65 payment mandate for the electric company"},
	}, prepareMandate, f.issue)
}

func prepareMandate(env registry.Env, args mandateArgs) (p registry.Prepared[ap2.Terms], err error) {
	t := ap2.Terms{Payee: ticks.Spell(strings.Join(strings.Fields(args.Payee), " ")), MerchantID: strings.TrimSpace(args.MerchantID)}
	if t.Payee == "" {
		return p, &registry.Ask{Question: "Who is to be paid?", Field: "payee"}
	}
	if !isPlainName(t.Payee) || !isPlainName(t.MerchantID) {
		return p, registry.Refuse("A payee's name or id can have up to %d characters, and none that can't be seen.", maxName)
	}
	t.Limit, err = readMoney(args.Amount, args.Currency)
	if err != nil {
		return p, err
	}
	t.Expires, err = readExpiry(env, args.Expires)
	if err != nil {
		return p, err
	}
	payee := t.Payee
	if t.MerchantID != "" {
		payee += fmt.Sprintf(" (merchant id %q)", t.MerchantID)
	}
	p.Target = t
	p.Due = t.Expires
	p.Preview = fmt.Sprintf("Sign a mandate for one payment of up to %s to %s, which expires %s", t.Limit, payee, sayTime(env, t.Expires))
	return p, nil
}

// isPlainName keeps what is signed the same as what the question shows.
func isPlainName(name string) bool {
	isUnseen := func(r rune) bool { return !unicode.IsPrint(r) }
	return utf8.RuneCountInString(name) <= maxName && !strings.ContainsFunc(name, isUnseen)
}

func readMoney(figures, currency string) (ap2.Money, error) {
	if strings.TrimSpace(figures) == "" {
		return ap2.Money{}, &registry.Ask{Question: "Up to how much?", Field: "amount"}
	}
	a, err := amount.Parse(figures)
	if errors.Is(err, amount.ErrAmbiguous) {
		return ap2.Money{}, registry.Refuse("%v", err)
	}
	if err != nil || a.Unit != "" && !a.Unit.IsMoney() {
		return ap2.Money{}, registry.Refuse(`I couldn't read that amount. Write it like "65.00".`)
	}
	currency = cmp.Or(codeOf(currency), currencyOf(figures))
	decimals, _ := ap2.Decimals(currency)
	switch {
	case currency == "":
		return ap2.Money{}, &registry.Ask{Question: "In which currency? Give its code, such as USD.", Field: "currency"}
	case a.Unit != "" && !a.Unit.MayMean(currency):
		return ap2.Money{}, registry.Refuse("The amount and the currency don't agree. Give the amount in figures alone.")
	case decimals < 3 && dotThenThree.MatchString(figures):
		return ap2.Money{}, registry.Refuse("%v", amount.ErrAmbiguous)
	case decimals == 3 && commaThenThree.MatchString(figures):
		return ap2.Money{}, registry.Refuse("That comma could mark thousands or decimals. Write the amount with no comma.")
	}
	money, err := ap2.NewMoney(a.Value, currency)
	if err != nil {
		return money, registry.Refuse("%v", err)
	}
	return money, nil
}

// codeOf reads a currency's code, its sign or a word such as "dollars".
func codeOf(currency string) string {
	currency = strings.TrimSpace(currency)
	return cmp.Or(currencyOf("1 "+currency), strings.ToUpper(currency))
}

// currencyOf returns the code of a sum's currency, or "" if that is in doubt.
func currencyOf(sum string) string {
	if strings.HasSuffix(strings.ToLower(sum), "yen") { // its sign is also the yuan's, but its name is not
		return "JPY"
	}
	a, _ := amount.Parse(sum) // what cannot be read has no unit
	return a.Unit.Currency()
}

// readExpiry takes a length of time or a moment. A day alone lasts to its end.
func readExpiry(env registry.Env, text string) (time.Time, error) {
	at := env.Now.AddDate(0, 0, usualDays)
	if length, isLength := when.Duration(text); isLength {
		at = env.Now.Add(length)
	} else if text != "" {
		m, err := when.Resolve(text, pick.Ref(env))
		isDay := errors.Is(err, when.ErrNeedsClock) || err == nil && !m.HasClock
		if err != nil && !isDay || m.Rule != "" {
			return at, registry.Refuse(`I couldn't read when it should expire. Try "until Friday" or "valid for 30 days".`)
		}
		at = m.At.In(env.Now.Location())
		if isDay {
			at = time.Date(at.Year(), at.Month(), at.Day(), 23, 59, 0, 0, at.Location())
		}
	}
	if !at.After(env.Now) || at.After(env.Now.AddDate(1, 0, 1)) {
		return at, registry.Refuse("A mandate must expire in the future, and within a year.")
	}
	return at.Truncate(time.Second), nil
}

// issue is the only use of the issuer's key, and it runs only on the terms that had a yes.
func (f Family) issue(env registry.Env, tx *store.SpaceTx, t ap2.Terms) (registry.Result, error) {
	if !time.Now().Before(t.Expires) {
		return registry.Result{}, registry.Refuse("That mandate would have expired already, so I didn't sign it.")
	}
	keys, err := ap2.ReadOrMakeKeys(f.KeyFile)
	if err != nil {
		return registry.Result{}, err
	}
	signed, err := keys.Open(t, time.Now())
	if err != nil {
		return registry.Result{}, err
	}
	m := store.Mandate{
		Owned: env.Owned(), Payee: t.Payee, MerchantID: t.MerchantID, Minor: t.Limit.Minor, Currency: t.Limit.Currency, ExpiresAt: t.Expires.UTC(),
		KeyID: keys.Issuer().ID, OpenPayment: signed.Payment, OpenCheckout: signed.Checkout,
	}
	if err := tx.InsertForGood(&m); err != nil {
		return registry.Result{}, err
	}
	summary := fmt.Sprintf("Signed a mandate for up to %s to %s, until %s. %s", t.Limit, t.Payee, sayTime(env, t.Expires), movesNoMoney)
	if f.Cards != nil && checkCardLimit(m) == nil {
		summary += ` To pay, say "make a card for that mandate".`
	}
	return registry.Result{
		Summary: summary, Data: issued{dataOf(m), signed.Checkout, keys.Issuer()}, About: about(m),
		Final: true, Undo: registry.Do(withdrawName, mandateRef{pick.ByID(m.ID)}),
	}, nil
}
