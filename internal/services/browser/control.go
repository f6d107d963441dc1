package browser

import (
	_ "embed"
	"fmt"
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
	Acts      bool     `json:"acts"`    // its markup says that it is more than a link
	Action    string   `json:"action"`  // of its form
	Options   []string `json:"options"` // of a menu
	Self      field    `json:"self"`
	Fields    []field  `json:"fields"` // those of its form, or else of its page
	// Prices and Row are what a screenshot shows it to be for.
	Prices []string `json:"prices"`
	Row    string   `json:"row"`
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

// values is what the person is shown of a control's form.
func (c control) values() (values []Value) {
	tokens := 0
	for _, f := range c.Fields {
		switch {
		case f.Value == "":
		case f.isToken():
			tokens++
		case f.isSecret():
			values = append(values, Value{f.Label, "(not shown)"})
		case f.Type == "checkbox", f.Type == "radio":
			values = append(values, Value{f.Label, "ticked"})
		default:
			values = append(values, Value{f.Label, f.Value})
		}
	}
	if tokens > 0 {
		values = append(values, Value{"hidden codes", fmt.Sprintf("%d (not shown)", tokens)})
	}
	return values
}

// valuesWith is values, once a text has been put in the control.
func (c control) valuesWith(text string) []Value {
	c.Fields = slices.Clone(c.Fields)
	if at := slices.IndexFunc(c.Fields, func(f field) bool { return f.IsTarget }); at >= 0 {
		c.Fields[at].Value = text
	}
	return c.values()
}

// plainLink returns the address of a link that only leads to another page, or "".
func (c control) plainLink(label string) string {
	link, err := Address(c.Href)
	page, _, _ := strings.Cut(c.Page, "#")
	if !strings.HasPrefix(c.Href, "http") || err != nil || strings.HasPrefix(c.Href, page+"#") {
		return ""
	}
	u, _ := url.Parse(link) // Address has parsed it
	isIcon := !strings.ContainsFunc(label, isWordPart)
	if c.Acts || isIcon || mayAct(strings.Join([]string{label, u.Path, u.RawQuery, u.Fragment}, " ")) {
		return ""
	}
	return link
}

// mayAct reports whether a link's words or its address suggest that following it does something.
func mayAct(text string) bool {
	const (
		verbs = "buy pay order bid donate book reserve renew upgrade transfer send submit post publish share invite vote like follow unfollow " +
			"verify activate deactivate enable disable approve accept agree decline reject rsvp subscribe join leave claim redeem apply " +
			"revoke reset add archive spam block mark toggle out token " +
			"kaufen bestellen bezahlen senden löschen abmelden bestätigen comprar pagar enviar eliminar satın öde gönder sil onayla"
		stems = "addto buynow paynow purchase checkout confirm cancel delete remove destroy trash unsub optout logout logoff signout signoff"
	)
	return mentions(text, verbs) || spells(text, stems)
}

func isWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// spells reports whether a text has one of some runs of letters, however it is spaced: "addtocart" or "Add to cart".
func spells(text, list string) bool {
	joined := strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !isWordPart(r) }), "")
	return slices.ContainsFunc(strings.Fields(list), func(run string) bool { return strings.Contains(joined, run) })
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
