package ap2

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"
	"unicode"

	"errand/internal/words"
)

var errNoCheckout = errors.New("I can't read that checkout. It must be the merchant's signed JWT, with its merchant, currency and total.")

// Checkout is what a merchant asks to be paid. All of it is outside text.
type Checkout struct {
	JWT       string
	Merchant  Merchant
	Total     Money
	IsOneItem bool
	Expires   time.Time // zero if it does not say
}

// checkoutClaims are those of a checkout in the Universal Commerce Protocol.
type checkoutClaims struct {
	Merchant Merchant `json:"merchant"`
	Currency string   `json:"currency"`
	Totals   []struct {
		Type   string `json:"type"`
		Amount int64  `json:"amount"`
	} `json:"totals"`
	Items []struct {
		Quantity int64 `json:"quantity"`
	} `json:"line_items"`
	ExpiresAt time.Time `json:"expires_at"`
	Expires   int64     `json:"exp"`
}

// ReadCheckout reads a merchant's JWT. Its signature is left to whoever takes the payment, who has the
// merchant's key: a closed mandate holds the digest of the whole. Its error is a sentence.
func ReadCheckout(jwt string) (Checkout, error) {
	jwt = strings.Join(strings.Fields(jwt), "") // a long line may have been wrapped
	parts := strings.Split(jwt, ".")
	if len(parts) != 3 || parts[2] == "" {
		return Checkout{}, errNoCheckout
	}
	body, err := base64.RawURLEncoding.DecodeString(parts[1])
	var claims checkoutClaims
	if err != nil || json.Unmarshal(body, &claims) != nil {
		return Checkout{}, errNoCheckout
	}
	c := Checkout{JWT: jwt, Merchant: claims.Merchant, Expires: claims.ExpiresAt}
	c.IsOneItem = len(claims.Items) == 1 && claims.Items[0].Quantity == 1
	if expires := time.Unix(claims.Expires, 0); claims.Expires != 0 && (c.Expires.IsZero() || expires.Before(c.Expires)) {
		c.Expires = expires
	}
	totals := 0
	for _, line := range claims.Totals {
		if line.Type == "total" {
			c.Total = Money{line.Amount, strings.ToUpper(claims.Currency)}
			totals++
		}
	}
	_, isCurrency := Decimals(c.Total.Currency)
	isPayable := totals == 1 && isCurrency && c.Total.Minor > 0
	if !isPayable || c.Merchant.Name == "" {
		return Checkout{}, errNoCheckout
	}
	return c, nil
}

// Admit says in a sentence why a checkout is not within the terms, or returns nil.
func (t Terms) Admit(c Checkout, now time.Time) error {
	switch {
	case !t.IsFor(c.Merchant):
		return fmt.Errorf(`That checkout is from another payee, "%s", and the mandate is for %s.`, words.Clip(c.Merchant.Name, 60), t.Payee)
	case !now.Before(t.Expires):
		return fmt.Errorf("The mandate for %s has expired.", t.Payee)
	case !c.Expires.IsZero() && !now.Before(c.Expires):
		return errors.New("That checkout has expired. Ask the merchant for a new one.")
	case c.Total.Currency != t.Limit.Currency:
		return fmt.Errorf("That checkout is in %s, and the mandate is in %s.", c.Total.Currency, t.Limit.Currency)
	case c.Total.Minor > t.Limit.Minor:
		return fmt.Errorf("That checkout is for %s, which is over the mandate's %s.", c.Total, t.Limit)
	}
	return nil
}

// IsFor reports whether a merchant is the payee: by its id if the terms have one, and else by its whole name or its site.
func (t Terms) IsFor(m Merchant) bool {
	if t.MerchantID != "" {
		return m.ID == t.MerchantID
	}
	site, err := url.Parse(m.Website)
	if err == nil && site.Host != "" && bareHost(site.Hostname()) == bareHost(t.Payee) {
		return true
	}
	return bareName(t.Payee) != "" && bareName(t.Payee) == bareName(m.Name)
}

func bareHost(host string) string { return strings.TrimPrefix(strings.ToLower(host), "www.") }

// bareName leaves out case, punctuation and a leading "the".
func bareName(name string) string {
	name = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(name))
	parts := strings.FieldsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) })
	return strings.TrimPrefix(strings.Join(parts, " "), "the ")
}
