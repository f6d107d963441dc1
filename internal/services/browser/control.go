package browser

import (
	_ "embed"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"errand/internal/words"
)

//go:embed control.js
var describeControl string

// control is a target as its page has it now.
type control struct {
	Connected bool     `json:"connected"`
	Disabled  bool     `json:"disabled"`
	Editable  bool     `json:"editable"`
	Origin    string   `json:"origin"`
	Page      string   `json:"page"`
	Href      string   `json:"href"`
	Action    string   `json:"action"`  // of its form
	Options   []string `json:"options"` // of a menu
	Self      field    `json:"self"`
	Fields    []field  `json:"fields"` // those of its form, or else of its page
}

type field struct {
	Label        string `json:"label"`
	Name         string `json:"name"`
	Type         string `json:"type"`
	Autocomplete string `json:"autocomplete"`
	Masked       bool   `json:"masked"`
	Value        string `json:"value"`
	IsTarget     bool   `json:"is_target"`
}

// Value is something that a step may send.
type Value struct{ Label, Text string }

// isSecret reports whether it holds a password, a code or a card's number.
func (f field) isSecret() bool {
	const (
		purposes = "current-password new-password one-time-code cc-number cc-csc"
		names    = "password passwd pwd passcode passphrase passwort kennwort contraseña şifre parola pin otp totp cvv cvc secret token csrf xsrf"
	)
	isPurpose := func(word string) bool { return words.Among(word, purposes) }
	return f.Type == "password" || f.Masked || slices.ContainsFunc(strings.Fields(strings.ToLower(f.Autocomplete)), isPurpose) || mentions(f.Label+" "+f.Name, names)
}

// values is what the person is shown of a control's form.
func (c control) values() (values []Value) {
	const longestHidden = 20 // past that it is a token, which tells a person nothing and may be a secret
	for _, f := range c.Fields {
		isToken := f.Type == "hidden" && (f.isSecret() || len(f.Value) > longestHidden)
		switch {
		case f.Value == "", isToken:
		case f.isSecret():
			values = append(values, Value{f.Label, "(not shown)"})
		case f.Type == "checkbox", f.Type == "radio":
			values = append(values, Value{f.Label, "ticked"})
		default:
			values = append(values, Value{f.Label, f.Value})
		}
	}
	return values
}

// plainLink returns the address of a link that only leads to another page, or "".
func (c control) plainLink(label string) string {
	link, err := Address(c.Href)
	page, _, _ := strings.Cut(c.Page, "#")
	if !strings.HasPrefix(c.Href, "http") || err != nil || strings.HasPrefix(c.Href, page+"#") {
		return ""
	}
	u, _ := url.Parse(link) // Address has parsed it
	if MayAct(label + " " + u.RequestURI()) {
		return ""
	}
	return link
}

// MayAct reports whether a link's words or its address suggest that following it does something.
func MayAct(text string) bool {
	return mentions(text, "buy pay purchase order checkout bid donate book reserve renew upgrade transfer send submit post publish share invite vote like follow "+
		"confirm verify activate approve accept agree decline reject rsvp subscribe unsubscribe optout cancel delete remove revoke reset add logout signout out token "+
		"kaufen bestellen bezahlen senden löschen abmelden bestätigen comprar pagar enviar eliminar confirmar satın öde gönder sil onayla")
}

// mentions reports whether a text has one of some words, also as a part of "buyNow" or "buy_now".
func mentions(text, list string) bool {
	var spaced strings.Builder
	var last rune
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		last = r
	}
	parts := strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(parts, func(word string) bool { return words.Among(word, list) })
}

// siteOf returns the host of an address, as Chromium has spelt it in ASCII.
func siteOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return u.Host
}
