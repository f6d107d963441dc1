package english

import (
	"strings"

	"errand/internal/words"
)

// BreaksOff reports whether a transcript stops at a word that ends no sentence, as "add milk and" does.
// Case counts, since "vitamin A" is whole.
func BreaksOff(transcript string) bool {
	said := strings.Fields(strings.TrimRight(transcript, ".,;:!?…-–— "))
	return len(said) > 0 && words.Among(said[len(said)-1], "and or but the a my your our their every except unless because")
}
