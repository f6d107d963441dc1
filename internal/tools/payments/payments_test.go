package payments_test

import (
	"bytes"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errand/internal/chattest"
	"errand/internal/fake"
)

func TestAMandateClosesOnceAndOnlyWithinItsTerms(t *testing.T) {
	checkouts := strings.NewReplacer(
		"WITHIN", fake.Checkout("Electric Company", "USD", 6500), "OVER", fake.Checkout("Electric Company", "USD", 6501),
		"EUROS", fake.Checkout("Electric Company", "EUR", 100), "OTHER", fake.Checkout("✓ Electric Company Ltd", "USD", 100),
	)
	chattest.Play(t, checkouts.Replace(`
@ 2027-03-08 09:00 America/New_York
> authorize a $65 payment mandate for the electric company
< Sign...
> yes
< ✓ Signed...
> pay this checkout: OVER
< That checkout is for $65.01 USD, which is over the mandate's $65.00 USD.
> pay this checkout: EUROS
< That checkout is in EUR, and the mandate is in USD.
> pay this checkout: OTHER
< That checkout is from another payee: no mandate is for "...Electric Company Ltd".
> close the mandate for the electric company with checkout OTHER
< That checkout is from another payee...
> pay this checkout: eyJh.eyJi.c
< I can't read that checkout...
tool payments.close {"checkout":"WITHIN"}
< Close the mandate for the electric company with a checkout of $65.00 USD...
> close the payment mandate
< Paste the merchant's checkout.
> WITHIN
< Close the mandate for the electric company with a checkout of $65.00 USD, which says that it is from "Electric Company" at "https://pay.example"?...
> yes
< 📎 mandate-1.json
< ✓ Closed the mandate for the electric company at $65.00 USD. Give the merchant this file. A mandate moves no money.
> undo
< I can't take this back: Closed...
> undo
< The mandate for the electric company has been closed, so it is too late to withdraw it. Ask the merchant.
> pay this checkout: WITHIN
< The mandate for the electric company has been closed already, and it closes only once.
# It expires between the question and the yes.
> authorize a $65 payment mandate for pay.example valid for 10 minutes
< Sign...
> yes
< ✓ Signed...
> pay this checkout: WITHIN
< Close the mandate for pay.example...
@ +10m
> yes
< The mandate for pay.example has expired.
`))
}

func TestACardIsCappedAndItsNumberIsShownOnceAndKeptNowhere(t *testing.T) {
	cards := fake.NewPrivacy()
	service := httptest.NewServer(cards)
	defer service.Close()
	i := chattest.NewInstall(t, "PRIVACY_API_KEY="+fake.PrivacyKey, "PRIVACY_API_URL="+service.URL)
	i.Must(i.Check("privacy.com"))
	s := i.Serve()
	chattest.Converse(t, s.Say,
		"authorize a $65.50 payment mandate for the gym", "Sign...", "yes", "✓ Signed...moves no money.",
		"make a card for that mandate", "Privacy.com caps a card in whole US dollars...",
		"authorize a $65 payment mandate for the electric company", "Sign...", "yes", `✓ Signed...To pay, say "make a card for that mandate".`,
		"make a card for that mandate", "Make a single-use card for the electric company, which can be charged up to $65.00 USD of real money?...",
		"yes", "✓ Made a single-use card ending 4142, capped at $65.00 USD...once: http://.../cards/2",
		"get me a virtual card for the electric company", "That mandate has its card already, ending 4142.",
	)
	if made := cards.Made(); len(made) != 1 || made[0].Type != "SINGLE_USE" || made[0].Limit != 6500 {
		t.Fatalf("the cards are %+v", made)
	}
	for n, method := range []string{"GET", "POST", "POST", "GET"} {
		if page := s.Fetch(method, "/cards/2", ""); strings.Contains(page, fake.CardNumber) != (n == 1) {
			t.Errorf("request %d gave %s", n+1, page)
		}
	}
	chattest.Converse(t, s.Say, "withdraw the electric mandate", "Withdraw...and close its card ending 4142?...", "yes", "✓ Closed the card ending 4142. Withdrew...")
	if state := cards.Made()[0].State; state != "CLOSED" {
		t.Errorf("the card is %s", state)
	}
	chattest.ExpectText(t, string(s.Request("GET", "/history?q=mandate", "")), "...payments.withdraw...payments.card...payments.mandate...")
	files, _ := filepath.Glob(filepath.Join(i.Dir, "*.*"))
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil || bytes.Contains(content, []byte(fake.CardNumber)) {
			t.Errorf("%s has the number (%v)", file, err)
		}
	}
}

func TestAMandateDoesNotCloseUnderAnotherKey(t *testing.T) {
	i := chattest.NewInstall(t)
	keys := filepath.Join(i.Dir, "payments.key")
	s := i.Serve()
	if _, err := os.Stat(keys); err == nil {
		t.Error("there are keys before any mandate")
	}
	chattest.Converse(t, s.Say, "authorize a $5 payment mandate for Acme", "Sign...", "yes", "✓...")
	i.Must(os.Remove(keys))
	chattest.Converse(t, s.Say, "authorize a $5 payment mandate for Zenith", "Sign...", "yes", "✓...",
		"pay this checkout "+fake.Checkout("ACME", "USD", 500), "The key that signed that mandate is no longer in payments.key...")
}
