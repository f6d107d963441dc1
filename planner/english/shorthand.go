package english

import (
	"strings"

	"errand/internal/remind"
	"errand/internal/words"
)

var shorthand = map[string]string{
	"2moro": "tomorrow", "2morrow": "tomorrow", "2mrw": "tomorrow", "2mro": "tomorrow", "tmoro": "tomorrow",
	"tomoro": "tomorrow", "tomoz": "tomorrow", "2day": "today", "2nite": "tonight", "2night": "tonight", "tn": "tonight",
	"tsk": "task", "mornin": "morning", "evenin": "evening", "evey": "every", "evry": "every", "evrey": "every", "thnaks": "thanks",
}

// errandVerbs follow the "2" that means "to".
const errandVerbs = words.ChoreVerbs + " bring get go do text email send book order check ask tell grab put make move leave start finish " +
	"cancel study drink eat charge turn lock switch wake meet reply txt msg unplug plug empty change close open give read write pray stretch " +
	"exercise revise practise practice register apply confirm venmo visit cook shave brush"

// spellOutShorthand reads "2moro", "remind me 2 call", "@ 3" and "shoping list".
func spellOutShorthand(text string) string {
	return rewrite(text, func(tokens []token, i int) (edit, bool) {
		t := tokens[i]
		before := wordOf(tokens, i-1)
		after := wordOf(tokens, i+1)
		isHour := words.Among(before, "at @ by around for until till in")
		var word string
		switch {
		case t.word == "tn" && after != "" && !words.Among(after, "at @ to 2"): // it may be a name
		case shorthand[t.word] != "":
			word = shorthand[t.word]
		case words.Among(t.word, "2 too") && !isHour && meansTo(tokens, i):
			word = "to"
		case t.word == "@" && after != "" && tokens[i+1].isNumber():
			word = "at"
		case t.word == "second" && before == "a" && words.Among(after, remind.Nouns): // it is no length
			word = "new"
		case before == "at" && words.Among(after, "am pm a.m p.m oclock"):
			word = misheardHours[t.word]
		case t.word == "em" && before == "remind", t.word == "mr" && before == "remind" && after == "to":
			word = "me"
		case len(t.word) > 5 && words.Among(respeltTimeWord(before), reminderDayWords+" this"):
			word = nearest(t.word, "morning afternoon evening")
		case t.word == "teh": //nolint:misspell // as people type it
			word = "the"
		case words.Among(t.word, "lsit lits lst") && !words.Among(after, "is of"):
			word = "list"
		case i > 0 && (tokens[i-1].isNumber() || words.Among(before, spokenNumbers)) && words.Among(wordOf(tokens, i-2), "in for timer snooze every"):
			word = nearestUnit(t.word)
		case after == "list":
			word = nearest(t.word, "shopping grocery groceries")
		}
		return replaceWord(text, t, word)
	})
}

var misheardHours = map[string]string{"won": "1", "to": "2", "too": "2", "for": "4", "ate": "8"}

// nearestUnit returns the unit of time that a word after a number is a slip for, or "".
func nearestUnit(typed string) string {
	switch {
	case words.Among(typed, reminderUnitWords+" mints minis miles mines tours yours house hoses second"):
		return ""
	case words.Among(typed, "mnis misn imns mims minz mns"):
		return "mins"
	}
	return nearest(typed, "minutes minute hours seconds")
}

// meansTo reports whether a "2" or a "too" stands between a request and its errand, or before a list.
func meansTo(tokens []token, i int) bool {
	if i == 0 || i == len(tokens)-1 || tokens[i+1].apart {
		return false
	}
	before := tokens[i-1].word
	after := tokens[i+1].word
	if tokens[0].word == "add" {
		return tokens[i].word == "2" && (words.Among(after, "my the") || wordOf(tokens, i+2) == "list")
	}
	if words.Among(before, "need have forget remember") {
		return words.Among(after, errandVerbs)
	}
	unit := strings.TrimLeft(before, "0123456789")
	afterTime := isClockWord(before) || shorthand[before] != "" || words.Among(unit, reminderDayWords+" "+reminderUnitWords+" am pm tmrw tmr")
	reminds := holdsWord(tokens[:i], "remind reminder")
	// Before any other word, a "2" may count it: "2 aspirin".
	isErrand := words.Among(after, errandVerbs) || tokens[i].word == "too" && !words.Among(after, "to about that late early much many please")
	followsRequest := afterTime || before == "me" || before == "reminder"
	hasLink := holdsWord(tokens[:i], "to about that")
	opensErrand := reminds && followsRequest && !hasLink
	return opensErrand && isErrand
}

// replaceWord puts a word, unless it is empty, in the place of a token's own, inside its punctuation.
func replaceWord(text string, t token, word string) (edit, bool) {
	typed := strings.TrimRight(text[t.start:t.end], ",.;:!? ")
	return edit{start: t.start, end: t.start + len(typed), with: word}, word != ""
}

// nearest returns the word of a list that another is one slip away from, or "".
func nearest(typed, list string) string {
	if words.Among(typed, list) || words.Among(typed, lookAlikes) {
		return ""
	}
	for word := range strings.FieldsSeq(list) {
		if words.OneTypo(typed, word) {
			return word
		}
	}
	return ""
}

// lookAlikes are real words that are one slip away from a command's.
const lookAlikes = "rewind remand reminds reminded remainder remainders time times timed timber tier tiger alarms timers dad tasks tusk " +
	"shipping chopping stopping swapping moaning mourning evenings mornings afternoons grocer cancer deleted deletes shows lists slit lits stet " +
	"sundae sundry frida toady marc marcy marsh augusta minutia very ever seconded scheduled schedules scheduler calendars tomorrows task tacks takes forgot forged forge forgets tamer"

// respell mends the command words at the start of a message that has no reading as it stands.
func respell(text string) string {
	const commandWords = "remind reminder reminders alarm timer add set task show list delete cancel remember snooze"
	const reach = 4 // words
	return rewrite(text, func(tokens []token, i int) (edit, bool) {
		if i >= skipAll(tokens, 0, openers)+reach {
			return edit{}, false
		}
		if i == 0 && tokens[i].word == "ad" { // too short for the rule of typos
			return replaceWord(text, tokens[i], "add")
		}
		return replaceWord(text, tokens[i], nearest(tokens[i].word, commandWords))
	})
}
