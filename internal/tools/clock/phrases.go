package clock

// Pieces of phrases.
const (
	tell = "[tell [me]|give me|show [me]|get [me]|let me know|remind me [of]|check|say|find [out]|look up|know|" +
		"do you (know|have)|have you [got]|[do] you happen to (know|have)|(may|can|could) i (have|know|get|ask)|" +
		"i (need|want|would like) [to know]|i (wonder|am wondering|was wondering)] "
	now   = " [right now|now|currently|at (the|this) moment|at present|exactly|today]"
	exact = "[the] [current|exact|correct|present|local|actual|right|full] "
	itIs  = "(is it|it is|will it be|it will be|would it be|it would be|is it going to be)"
)

func timePhrases() []string {
	const (
		theTime = "(what time (is it|it is|would it be|is|do you have|have you got)|what (is|would be) " + exact + "time [of day]|" +
			"what " + exact + "time is|" + exact + "time [is [what]]|what does the clock say)"
		whatTime = "what (time " + itIs + "|time is (that|this)|is the time|is (it|that))"
		mine     = "(here|[in] my time [zone]|[in] my timezone|for me|[in] local time)"
	)
	return []string{
		tell + theTime + now + " [here]" + now,
		tell + theTime + now + " [over|out|down|up] (in|at|for) {place:zone}" + now,
		tell + "(what time (is it|it is)|what is " + exact + "time|the [current|local] time|current time)" + now + " [over] in {place:place}" + now,
		tell + "[what is] " + exact + "time [of] {place:zone}" + now,
		tell + "[what is] " + exact + "{place:zone} time" + now,
		"(in|if i (am|was|were) in) {place:zone} " + theTime + now,
		tell + "[what is] [the] (time [zone]|timezone|hour|hours) difference [is] " +
			"((between|from) {from:place} (and|to) {place:place}|(with|to|in|for) {place:place})",
		"how (many hours|far) (ahead|behind|ahead or behind) is {place:zone} [(of|from|than) {from:place}]",
		"how (many hours|far) is {place:zone} (ahead|behind) [[of] {from:place}]",
		"what (time zone|timezone) is {place:zone} [in]",

		"[convert|what is|what time is|when is] {at:hour} [[in] {from:zone}] ((in|to|into) {place:zone}|" + mine + ")",
		"(what is|what time is|when is) {at:hour} {from:zone}",
		"[if|when] it is {at:hour} [here|in {from:zone}] " + whatTime + " (in {place:zone}|" + mine + ")",
		whatTime + " (in {place:zone}|here) (at|(when|if) it is) {at:hour} [here|[in] {from:zone}]",
		"what time (is it|will it be) {at:delay}",
	}
}

func datePhrases() []string {
	const (
		unit    = "(day|date|day of [the] (week|month)|weekday|month|year)"
		units   = unit + " [[and] " + unit + "] [and " + unit + "]"
		which   = "(what|which) " + units
		theDate = exact + "(date|day|day of the (week|month)|day and date|date and (day|month|year)|(month|day) (day|month) and year)"
		asToday = " -> date=today"
	)
	return []string{
		tell + which + " (is it|it is|is this|are we (in|on)|do we have|is)" + now + asToday,
		tell + which + " (today [is]|is it today)" + asToday,
		tell + "[what is] " + theDate + " [is it]" + now + asToday,
		tell + "what " + theDate + " is" + now + asToday,
		tell + "what is " + exact + "(month|year)" + now + asToday,
		tell + "[what is] [the] [current|todays] (date and time|time and date|day and time)" + now,
		"(today is " + which + "|what is today)" + asToday,
		tell + "(" + which + " (is it|it is)|what is " + theDate + ")" + now + " in {place:zone}" + now + asToday,

		tell + which + " (" + itIs + "|is|will be|does|will|would) [on] {date:day} [be|fall|land] [on] [this year]",
		tell + which + " {date:day} (is|will be|falls on|lands on)",
		tell + "[what is|what (will|would) be] " + theDate + " [for|of|on] {date:day}",
		tell + "what [will|would|is] " + theDate + " (be|is|will be|going to be) [on] {date:day}",
		tell + "[what is|what|what will] {date:day} [full|exact|actual] date [is|be|will be]",
		"{date:day} ([is [on]|falls on|lands on|will be] " + which + " [" + itIs + "]|what (is|will|would) " + theDate + " [be])",
		"(what is|when is|when will it be) {date:counted}",
		tell + "(" + which + " (was [it]|did)|what was " + theDate + ") [on] {date:day} [fall on] -> past=true",
	}
}
