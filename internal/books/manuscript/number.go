package manuscript

import (
	"slices"
	"strconv"
	"strings"

	"errand/internal/words"
)

const (
	cardinals = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
	ordinals  = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth " +
		"sixteenth seventeenth eighteenth nineteenth twentieth"
	tens = "twenty thirty forty fifty sixty seventy eighty ninety"
)

// cutNumber reads the number that starts a text, in digits, Roman numerals or English. It is 0 if there is none.
func cutNumber(text string) (number int, rest string) {
	word, rest := cutWord(text)
	if strings.EqualFold(word, "the") { // "Book the First"
		word, rest = cutWord(rest)
		return placeIn(ordinals, word), rest
	}
	if n, err := strconv.Atoi(word); err == nil {
		return n, rest
	}
	if ten := placeIn(tens, word); ten > 0 {
		unitWord, afterUnit := cutWord(rest)
		unit := placeIn(cardinals, unitWord)
		if unit == 0 || unit > 9 {
			return 10 * (ten + 1), rest
		}
		return 10*(ten+1) + unit, afterUnit
	}
	return max(placeIn(cardinals, word), placeIn(ordinals, word), roman(word)), rest
}

// placeIn counts from 1, and is 0 for a word that is not in the list.
func placeIn(list, word string) int {
	word = strings.ToLower(word)
	if !strings.Contains(list, word) {
		return 0
	}
	return slices.Index(strings.Fields(list), word) + 1
}

// roman returns the value of a numeral below 400, or 0.
func roman(word string) (value int) {
	rest := strings.ToUpper(word)
	for _, digit := range [...]struct {
		letters     string
		value, most int
	}{{"C", 100, 3}, {"XC", 90, 1}, {"L", 50, 1}, {"XL", 40, 1}, {"X", 10, 3}, {"IX", 9, 1}, {"V", 5, 1}, {"IV", 4, 1}, {"I", 1, 3}} {
		for n := 0; n < digit.most && strings.HasPrefix(rest, digit.letters); n++ {
			rest = rest[len(digit.letters):]
			value += digit.value
		}
	}
	if rest != "" {
		return 0
	}
	return value
}

// Spoken puts digits for the Roman numeral of a heading, which a voice would spell out.
func Spoken(text string) string {
	h, isHeading := wordedHeading(text)
	if !isHeading {
		h, isHeading = numberedHeading(text)
	}
	if !isHeading || h.number == 0 {
		return text
	}
	numeral, rest := cutWord(text)
	if words.Among(strings.ToLower(numeral), divisions) {
		numeral, rest = cutWord(rest)
	}
	if roman(numeral) == 0 {
		return text
	}
	return strings.TrimSuffix(text, numeral+rest) + strconv.Itoa(h.number) + rest
}
