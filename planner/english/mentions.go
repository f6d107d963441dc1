package english

import "slices"

// mentions returns a test of whether a message has one entry from each of some lists, which are parted by commas.
func mentions(lists ...string) func(message string) bool {
	return func(message string) bool {
		tokens := tokenize(message)
		return !slices.ContainsFunc(lists, func(list string) bool { return !holdsOneOf(tokens, sequences(list)) })
	}
}

func holdsOneOf(tokens []token, entries [][]string) bool {
	for i := range tokens {
		if leading(tokens[i:], entries) > 0 {
			return true
		}
	}
	return false
}
