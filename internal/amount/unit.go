package amount

import (
	"cmp"
	"strings"

	"github.com/jinzhu/inflection"
	"github.com/shopspring/decimal"

	"errand/internal/words"
)

// Unit is what an amount counts, in its one stored spelling. It is empty for a bare number.
type Unit string

// Minutes is the unit of every length of time.
const Minutes Unit = "min"

// Times is the unit of a count, which no currency can be taken for: "3x".
const Times Unit = "×"

const (
	signs = "£ $ € ¥ ₹"
	codes = "USD CAD AUD NZD CHF SEK NOK DKK PLN CZK ZAR MXN BRL SGD HKD CNY JPY AED kr"
	// counted units take a plural.
	counted = "tablet pill capsule drop puff dose spray sachet spoon scoop unit glass cup pint bottle can mile step page lap rep gallon second"
	doses   = "ml mg mcg IU tsp tablet pill capsule drop puff dose spray sachet"
)

// spellings are the other ways to write each unit.
var spellings = map[Unit]string{
	"£": "gbp quid pound pounds", "€": "eur euro euros", "$": "dollar dollars buck bucks", "¥": "yen", "₹": "inr rs rupee rupees",
	"ml": "ml mls mil mils millilitre millilitres milliliter milliliters", "l": "l litre litres liter liters",
	"mg": "mg mgs milligram milligrams", "mcg": "mcg µg ug microgram micrograms", "IU": "iu",
	"g": "g gram grams", "kg": "kg kgs kilo kilos kilogram kilograms", "lb": "lb lbs", "oz": "oz ounce ounces",
	"tsp": "tsp teaspoon teaspoons", "tbsp": "tbsp tablespoon tablespoons", "tablet": "tab tabs", "spoon": "spoonful spoonfuls",
	"km": "k km kms kilometre kilometres kilometer kilometers", "metres": "metre metres meter meters", "cm": "cm", "mile": "mi",
	"kcal": "kcal cal cals calorie calories", "kWh": "kwh", "°C": "c °c celsius", "°F": "f °f fahrenheit", "degrees": "° degree degrees",
	Times: "x × times", "second": "sec secs", Minutes: "m min mins minute minutes",
}

// measure is a unit, and how many of it one of some spelling makes.
type measure struct {
	unit   Unit
	factor decimal.Decimal
}

func measureOf(spelling string) (measure, bool) {
	one := decimal.NewFromInt(1)
	switch {
	case spelling == "" || words.Among(spelling, signs+" kr"):
		return measure{Unit(spelling), one}, true
	case strings.Contains(spelling, " "):
		return measure{}, false
	case words.Among(spelling, "h hr hrs hour hours"):
		return measure{Minutes, decimal.NewFromInt(60)}, true
	case words.Among(spelling, "p pence"):
		return measure{"£", decimal.New(1, -2)}, true
	case words.Among(strings.ToUpper(spelling), codes):
		return measure{Unit(strings.ToUpper(spelling)), one}, true
	}
	for _, singular := range []string{spelling, strings.TrimSuffix(spelling, "s"), strings.TrimSuffix(spelling, "es")} {
		if words.Among(singular, counted) {
			return measure{Unit(singular), one}, true
		}
	}
	for unit, others := range spellings {
		if words.Among(spelling, others) {
			return measure{unit, one}, true
		}
	}
	return measure{}, false
}

// IsMoney reports whether it is a currency.
func (u Unit) IsMoney() bool { return u.isSign() || u != "" && words.Among(string(u), codes) }

// IsDose reports whether medicine is measured in it.
func (u Unit) IsDose() bool { return u != "" && words.Among(string(u), doses) }

func (u Unit) isSign() bool { return u != "" && words.Among(string(u), signs) }

func (u Unit) noun(count decimal.Decimal) string {
	if words.Among(string(u), counted) && !count.Equal(decimal.NewFromInt(1)) {
		return inflection.Plural(string(u))
	}
	return string(u)
}

// currencies are those that each sign may stand for.
var currencies = map[Unit]string{
	"$": "USD CAD AUD NZD MXN SGD HKD", "£": "GBP", "€": "EUR", "₹": "INR", "¥": "JPY CNY", "kr": "SEK NOK DKK ISK",
}

// Currency returns the code of its currency, or "" if it is none or is in doubt. A dollar is taken to be a US one.
func (u Unit) Currency() string {
	switch {
	case u == "$":
		return "USD"
	case !u.IsMoney() || strings.Contains(currencies[u], " "):
		return ""
	}
	return cmp.Or(currencies[u], string(u))
}

// MayMean reports whether it can stand for the currency with a code.
func (u Unit) MayMean(code string) bool { return string(u) == code || words.Among(code, currencies[u]) }
