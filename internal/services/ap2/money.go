package ap2

import (
	"errors"
	"fmt"

	"github.com/shopspring/decimal"

	"errand/internal/words"
)

// The currencies of ISO 4217, by their number of decimals.
const (
	noDecimals    = "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF"
	threeDecimals = "BHD IQD JOD KWD LYD OMR TND"
	twoDecimals   = "AED AFN ALL AMD AOA ARS AUD AWG AZN BAM BBD BDT BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF CNY COP CRC CUP CVE CZK " +
		"DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GTQ GYD HKD HNL HTG HUF IDR ILS INR IRR JMD KES KGS KHR KPW KYD KZT LAK LBP " +
		"LKR LRD LSL MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR RON RSD RUB " +
		"SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB TJS TMT TOP TRY TTD TWD TZS UAH USD UYU UZS VES WST XCD XCG YER ZAR ZMW ZWG"
)

// maxMinor keeps every amount exact in a verifier that reads JSON numbers as floats.
const maxMinor = 999_999_999_999

// Money is a whole number of a currency's minor units, such as cents.
type Money struct {
	Minor    int64  `json:"amount"`
	Currency string `json:"currency"`
}

// Decimals returns how many a currency has, and whether the code is one at all.
func Decimals(currency string) (int32, bool) {
	switch {
	case len(currency) != 3:
		return 0, false
	case words.Among(currency, noDecimals):
		return 0, true
	case words.Among(currency, threeDecimals):
		return 3, true
	}
	return 2, words.Among(currency, twoDecimals)
}

// NewMoney returns an amount that can be paid. It never rounds. Its error is a sentence.
func NewMoney(value decimal.Decimal, currency string) (Money, error) {
	decimals, known := Decimals(currency)
	minor := value.Shift(decimals)
	switch {
	case !known:
		return Money{}, errors.New("I don't know that currency. Give its code, such as USD or EUR.")
	case !minor.IsPositive():
		return Money{}, errors.New("The amount must be more than nothing.")
	case !minor.IsInteger():
		return Money{}, fmt.Errorf("That amount has more decimals than %s has.", currency)
	case minor.GreaterThan(decimal.NewFromInt(maxMinor)):
		return Money{}, errors.New("That amount is too large.")
	}
	return Money{minor.IntPart(), currency}, nil
}

// Figures gives the amount in whole units, with all of its decimals: "65.00".
func (m Money) Figures() string {
	decimals, _ := Decimals(m.Currency)
	return decimal.New(m.Minor, -decimals).StringFixed(decimals)
}

// String always names the currency, since many share a sign: "$65.00 USD", "20.00 CHF".
func (m Money) String() string {
	signs := map[string]string{"USD": "$", "GBP": "£", "EUR": "€"}
	return signs[m.Currency] + m.Figures() + " " + m.Currency
}
