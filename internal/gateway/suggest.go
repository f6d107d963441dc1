package gateway

import (
	"slices"
	"strings"
	"unicode"

	"errand/internal/words"
	"errand/planner"
)

// courtesy answers a message that asks for nothing, or returns "".
func courtesy(text string) string {
	switch strings.Join(slices.DeleteFunc(wordsOf(text), func(word string) bool {
		return words.Among(word, "ok okay great cool perfect so very much a lot many there errand good")
	}), " ") {
	case "thanks", "thank you", "thx", "ty", "ta", "cheers":
		return "You're welcome."
	case "hi", "hello", "hey", "hiya", "morning", "afternoon", "evening":
		return `Hello. Say "commands" to see what I can do.`
	case "are you", "you", "are you still", "are you working", "ping", "test":
		return "I'm here."
	case "night", "goodnight", "night night":
		return "Good night."
	case "bye", "goodbye", "see you":
		return "Bye."
	case "oops", "whoops", "wrong", "wrong one":
		return `To take back the last change, say "undo".`
	}
	return ""
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number) })
}

// suggest offers the person's own words as a command, or else examples that are like them.
func (r *run) suggest() string {
	tries := slices.DeleteFunc(planner.Reworded(r.turn.Text, words.ChoreVerbs), func(s string) bool {
		matches, _ := r.Matcher.Match(s)
		return len(matches) == 0
	})
	if len(tries) == 0 {
		tries = r.Catalogue.Nearest(r.turn.Text, r.allowed())
	}
	tries = slices.DeleteFunc(tries, func(s string) bool {
		taken := slices.ContainsFunc(wordsOf(s), func(word string) bool { return words.Among(word, "stop cancel help") }) // by Twilio
		return taken || strings.EqualFold(s, r.turn.Text) || s == "commands"
	})
	if len(tries) == 0 {
		return `Say "commands" to see what I can do.`
	}
	return `Try "` + strings.Join(tries, `" or "`) + `", or say "commands".`
}
