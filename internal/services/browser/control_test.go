package browser

import "testing"

func TestOnlyALinkThatLeadsSomewhereIsPlain(t *testing.T) {
	for _, link := range []struct {
		label, path string
		isPlain     bool
	}{
		{"Our story", "/about", true},
		{"My orders", "/account/orders?page=2", true},
		{"2", "/list?page=2", true},
		{"Gift box", "/addtocart?id=4", false},
		{"Here", "/unsub/7", false},
		{"Bye", "/logoff", false},
		{"This one", "/app#/delete/3", false},
		{"Weg", "/l%C3%B6schen", false},
		{"🗑", "/m/7", false},
	} {
		c := control{Page: "https://shop.test/", Href: "https://shop.test" + link.path}
		if got := c.plainLink(link.label) != ""; got != link.isPlain {
			t.Errorf("%q to %s: plain is %v", link.label, link.path, got)
		}
	}
}

func TestSecretFields(t *testing.T) {
	for f, want := range map[field]bool{
		{Label: "Card number"}:                        true,
		{Name: "cardnumber"}:                          true,
		{Label: "Security code"}:                      true,
		{Label: "Enter the 6-digit code"}:             true,
		{Name: "userpassword"}:                        true,
		{Name: "n", Value: "4111 1111 1111 1111"}:     true,
		{Label: "Coupon code"}:                        false,
		{Label: "Name on card"}:                       false,
		{Label: "Passenger"}:                          false,
		{Name: "to", Value: "GB82WEST12345698765432"}: false,
	} {
		if f.isSecret() != want {
			t.Errorf("%+v: secret is %v", f, !want)
		}
	}
}

func TestAnAddressIsShownWithoutItsSecrets(t *testing.T) {
	got := withoutSecrets("https://shop.test/in?u=ann&pw=swordfish&next=1#access_token=abc")
	if want := "https://shop.test/in?u=ann&pw=...&next=1#access_token=..."; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
