package english

import (
	"slices"
	"strings"

	"errand/internal/remind"
	"errand/internal/when"
	"errand/internal/words"
)

// cutReminderTime separates a text from the time in it.
func cutReminderTime(text string) (rest, at string) {
	var parts []string
	for _, span := range slices.Backward(when.Find(text)) {
		parts = slices.Insert(parts, 0, text[span.Start:span.End])
		text = strings.TrimRight(text[:span.Start], ", ") + text[span.End:]
	}
	return strings.Trim(text, ",. "), strings.Join(parts, " ")
}

// holdsTwoReminders reports whether a message has two parts that each end in a time, of which only one
// was read: "call mom at 6 and dad at 7".
func holdsTwoReminders(message, read string) bool {
	message = strings.TrimRight(message, ".! ")
	ending := func(part string) string {
		spans := when.Find(part)
		if n := len(spans) - 1; n >= 0 && spans[n].Start > 0 && spans[n].End == len(part) {
			return part[spans[n].Start:]
		}
		return ""
	}
	for _, joint := range []string{" and ", " then ", ", "} {
		left, right, found := strings.Cut(message, joint)
		if !found || wordOrNone(typedWords(left), 2) == "that" {
			continue
		}
		first := ending(strings.TrimRight(left, ","))
		second := ending(right)
		errand, _ := cutReminderTime(left)
		bothTimed := first != "" && second != ""
		oneRead := first == read || second == read
		if bothTimed && oneRead && len(typedWords(errand)) > 2 {
			return !strings.Contains(strings.ToLower(right), "remind")
		}
	}
	return false
}

// trimReminderLink drops the word that joined a text to "remind me".
func trimReminderLink(text string) string {
	if first, rest, _ := strings.Cut(text, " "); words.Among(strings.ToLower(first), "to about abt that of") {
		return rest
	}
	return text
}

const (
	reminderDayWords = "monday tuesday wednesday thursday friday saturday sunday tues weds thurs today tomorrow tonight yesterday weekend " +
		"january february august september october november december"
	reminderHourWords = "noon midday midnight morning afternoon evening night o'clock oclock a.m. p.m. a.m p.m pm sunrise sunset dawn dusk"
	reminderUnitWords = "sec secs seconds min mins minute minutes hr hrs hour hours day days week weeks fortnight month months year years"
	// belonging words make the time after them part of the errand.
	reminderBelongingWords = "for about my our your his her their a an the of"
	reminderRepeatWords    = "hourly daily nightly weekly fortnightly monthly yearly annually everyday weekdays weekends"
)

// holdsUnreadTime reports whether a reminder's text still holds words about its time, which the time that
// was read may therefore lack. Times that belong to the errand ("book a table for friday") are not such words.
func holdsUnreadTime(text string, read when.Moment) bool {
	said := typedWords(strings.TrimRight(text, ". "))
	if len(said) == 0 {
		return false
	}
	unfinished := words.Among(said[len(said)-1], "at before after until till every each next last this or and from between past than the")
	if unfinished && !onlyLooksUnfinished(said) {
		return true
	}
	for i := range said {
		if isUnreadTimeWord(said, i, read) {
			return true
		}
	}
	return false
}

// isUnreadTimeWord reports whether one of a text's words gives an offset, or a start, repeat, day or hour that a time lacks.
func isUnreadTimeWord(said []string, i int, read when.Moment) bool {
	before := wordOrNone(said, i-1)
	word := respeltTimeWord(said[i])
	after := wordOrNone(said, i+1)
	once := read.Rule == ""

	isUnit := words.Among(word, reminderUnitWords) || i <= 1 && after == "before" && words.Among(word, "night evening morning")
	offset := isUnit && words.Among(after, "before after earlier later early prior ahead ago from")
	start := words.Among(word, "starting beginning from") && words.Among(after, reminderDayWords+" next")
	window := word == "during" && !once && remind.Stepped(read.Rule)
	if offset || window || start && !once {
		return true
	}
	if words.Among(before, reminderBelongingWords) {
		return false
	}

	repeatWord := i > 0 && words.Among(word, reminderRepeatWords)
	everySo := words.Among(word, "every each evry evey evrey") && isReminderTimeWord(after)
	dayWord := i > 0 && words.Among(word, reminderDayWords)
	nextSo := words.Among(word, "next last") && isReminderTimeWord(after)
	bareHour := words.Among(before, "at by around") && words.IsDigits(word)
	closingHour := after == "" && (bareHour || words.Among(word, reminderHourWords))
	lacksDay := once && !read.HasDay
	lacksHour := i > 0 && !read.HasClock
	missedRepeat := once && (repeatWord || everySo)
	missedDay := lacksDay && (dayWord || nextSo)
	missedHour := lacksHour && (closingHour || isClockWord(word))
	return missedRepeat || missedDay || missedHour
}

// respeltTimeWord returns the long word about time that a word is one slip away from, or else the word.
func respeltTimeWord(word string) string {
	isPossessive := strings.ContainsAny(word, "'’")
	for known := range strings.FieldsSeq(reminderDayWords + " " + reminderRepeatWords) {
		isPlural := word == known+"s" || !isPossessive && words.OneTypo(word, known+"s")
		if len(known) > 5 && (isPlural || words.OneTypo(word, known)) {
			return known
		}
	}
	return word
}

// namesReminderDay reports whether a message says on which day something is to be.
func namesReminderDay(message string) bool {
	said := typedWords(strings.TrimRight(message, ". "))
	for i, word := range said {
		if words.Among(respeltTimeWord(word), reminderDayWords) && !words.Among(wordOrNone(said, i-1), reminderBelongingWords) {
			return true
		}
	}
	return false
}

// onlyLooksUnfinished reports whether a text ends in a word that only looks unfinished: "do this", "look after".
func onlyLooksUnfinished(said []string) bool {
	last := said[len(said)-1]
	return last == "this" || last == "after" && wordOrNone(said, len(said)-2) == "look"
}

func isReminderTimeWord(word string) bool {
	return words.Among(word, reminderDayWords+" "+reminderHourWords+" "+reminderUnitWords+" other") || words.IsDigits(word)
}

func isClockWord(word string) bool {
	rest := strings.TrimLeft(word, "0123456789")
	return rest != word && (words.Among(rest, "am pm ish") || strings.HasPrefix(rest, ":"))
}

func wordOrNone(said []string, i int) string {
	if i < 0 || i >= len(said) {
		return ""
	}
	return said[i]
}

// zoneAfterTime returns the place with a time zone that follows a time and "in", or "".
func zoneAfterTime(message string) string {
	const longest = 3
	for _, span := range when.Find(message) {
		after := strings.Fields(message[span.End:])
		if len(after) < 2 || !strings.EqualFold(after[0], "in") || strings.EqualFold(after[1], "the") {
			continue
		}
		for n := min(longest, len(after)-1); n > 0; n-- {
			place := strings.TrimRight(strings.Join(after[1:1+n], " "), ",.!")
			if _, ok := when.Zone(place); ok {
				return place
			}
		}
	}
	return ""
}
