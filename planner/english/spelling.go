package english

import (
	"strings"

	"errand/internal/words"
)

// mendCommandWords mends a slip in a word that the words around it show to be part of a command, wherever in the
// message that is. Left as it was, it would end up in the text of something, along with any request that it starts.
func mendCommandWords(text string) string {
	return rewrite(text, func(tokens []token, i int) (edit, bool) {
		return replaceWord(text, tokens[i], commandWordAt(tokens, i))
	})
}

// commandWordAt returns the word that a token is a slip for, or "".
func commandWordAt(tokens []token, i int) string {
	typed := tokens[i].word
	before := wordOf(tokens, i-1)
	after := wordOf(tokens, i+1)
	if meant := timeWordAt(tokens, i); meant != "" {
		return meant
	}
	switch {
	case words.Among(before, reminderUnitWords+" minute second") && holdsDigit(wordOf(tokens, i-2)):
		return nearest(typed, "timer")
	case after == "me":
		return nearest(typed, "remind")
	case words.Among(before, "add new") && typed == "tak":
		return "task"
	case words.Among(before, "add new") && after != "to":
		return nearest(typed, "task reminder alarm timer")
	case isListName(before) && words.Among(typed, "lit lis"):
		return "list"
	case isListName(before):
		return nearest(typed, "list")
	case words.Among(after, "lit lis lst lits lsit") || nearest(after, "list") != "":
		return nearest(typed, "shopping grocery")
	case typed == "dairy" && (before != "my" || after == "list"):
	case isDestination(tokens, i):
		return nearest(typed, "calendar diary tasks shopping")
	case words.Among(before, "me not") && after == "to":
		return nearest(typed, "forget")
	case before == "a" && holdsWord(tokens[max(0, i-2):i], "set need add"):
		return nearest(typed, "reminder timer task")
	case words.Among(after, "at for") && holdsDigit(wordOf(tokens, i+2)):
		return nearest(typed, "alarm timer")
	case i == skipAll(tokens, 0, openers):
		return nearest(typed, "schedule")
	}
	return ""
}

// timeWordAt is commandWordAt for the parts of a time. With its day unread, an hour would be taken for today's.
func timeWordAt(tokens []token, i int) string {
	const (
		days   = "monday tuesday wednesday thursday friday saturday sunday"
		plural = "mondays tuesdays wednesdays thursdays fridays saturdays sundays"
		months = "january february march april august september october november december"
		parts  = "morning afternoon evening"
	)
	typed := tokens[i].word
	before := wordOf(tokens, i-1)
	after := wordOf(tokens, i+1)
	candidates := "tomorrow"
	besideNumber := holdsDigit(before) || holdsDigit(after)
	leadsToHour := after == "at" || words.Among(after, parts+" night") || nearest(after, parts) != ""
	if besideNumber || leadsToHour || words.Among(before, "on by due every next this until till for noon") {
		candidates += " today tonight " + days
		if strings.Contains(typed[max(0, len(typed)-2):], "s") {
			candidates = plural + " " + candidates
		}
	}
	if besideNumber {
		candidates += " " + months
	}
	if holdsDigit(before) && (after == "timer" || nearest(after, "timer") != "") {
		candidates += " minute second"
	}
	if words.Among(after, days) || nearest(after, days) != "" {
		candidates += " every"
	}
	if words.Among(strings.TrimSuffix(typed, "s"), candidates) { // "tonight's"
		return ""
	}
	if nearest(typed, "tuesday tuesdays") != "" && nearest(typed, "thursday thursdays") != "" { // it is not for us to choose
		return ""
	}
	return nearest(typed, candidates)
}

func isListName(word string) bool {
	const names = "shopping grocery"
	return words.Among(word, names) || nearest(word, names) != ""
}

// isDestination reports whether a word stands where "calendar" does in "add lunch to my calendar".
func isDestination(tokens []token, i int) bool {
	link := i - 1
	if words.Among(wordOf(tokens, link), "my the our") {
		link--
	}
	return words.Among(wordOf(tokens, link), "to on in onto into") && holdsWord(tokens[:link], "add put pop stick")
}
