package english

import (
	"slices"
	"strings"

	"errand/internal/when"
	"errand/internal/words"
)

// cut is a place where a clause may end and another begin.
type cut struct {
	end, start int // in bytes: the joining words lie between them
	// strong is set for the end of a sentence or a line, or an "also". After a bare "and" or a comma, the
	// same request often goes on.
	strong bool
}

var (
	strongJoints = sequences("also, and also, oh and, oh also, oh and also, plus, and another thing, one more thing, btw, ps, by the way, " +
		"while you are at it, and while you are at it, and before i forget")
	// runOns start a request of their own straight after a time or a list, with no joining word.
	runOns     = sequences("remind me, set an alarm, set a timer, set a reminder, add task")
	weakJoints = sequences("and, then, and then, after that, +, followed by, as well as")
)

// cutsIn returns the first few places where a message may go on to something else. None is inside quotes or a time.
func cutsIn(text string) []cut {
	tokens := tokenize(text)
	isQuoted := quotedIn(text)
	times := when.Find(text)
	var cuts []cut
	for at := 1; at < len(tokens) && len(cuts) < maxCuts; at++ {
		t := tokens[at]
		previous := tokens[at-1]
		if previous.colon { // what follows a heading is its content
			break
		}
		if t.tail {
			continue
		}
		strong := leading(tokens[at:], strongJoints)
		if t.word == "plus" && !t.apart { // it is a sum
			strong = 0
		}
		next := at + max(strong, leading(tokens[at:], weakJoints))
		breaksLine := strings.Contains(text[previous.end:t.start], "\n")
		inTime := slices.ContainsFunc(times, func(s when.Span) bool {
			return s.Start < previous.end && t.start < s.End && !joinsTwoRequests(text, s)
		})
		inQuotes := isQuoted(previous) && isQuoted(t)
		protected := inQuotes || inTime && !breaksLine
		endsTime := slices.ContainsFunc(times, func(s when.Span) bool { return s.End == previous.end && s.Start > 0 })
		runsOn := at > 3 && (endsTime || isClockWord(previous.word) || previous.word == "list") && leading(tokens[at:], runOns) > 0 && holdsWord(tokens[:at], "remind add put set")
		isJoint := next > at || t.apart || runsOn
		if protected || !isJoint || next == len(tokens) {
			continue
		}
		ends := breaksLine || endsSentence(text[previous.start:previous.end])
		cuts = append(cuts, cut{end: previous.end, start: tokens[next].start, strong: strong > 0 || ends || runsOn})
		at = next
	}
	return cuts
}

// joinsTwoRequests reports whether what looks like a list of times is the end of one request and the start of
// another: "alarm at 6 and at 5pm remind me to ...".
func joinsTwoRequests(text string, times when.Span) bool {
	opensSecond := strings.HasPrefix(strings.ToLower(text[times.End:]), " remind me ")
	return opensSecond && holdsAny(text[times.Start:times.End], "and then") && holdsAny(text[:times.Start], "alarm timer task add put set remind reminder")
}

func endsSentence(word string) bool {
	if stem, stopped := strings.CutSuffix(word, "."); stopped {
		return len(stem) > 1 && !words.Listed(stem, "dr mr mrs ms st prof vs etc approx no appt")
	}
	return strings.HasSuffix(word, "?") || strings.HasSuffix(word, "!") || strings.HasSuffix(word, ";")
}

// givesTwoOrders reports whether one clause snoozes or adds a thing, and another finishes or removes one. No single reading covers both.
func givesTwoOrders(text string) bool {
	const ending = "did done finished got take remove delete drop tick cross"
	var continues, ends bool
	start := 0
	for _, next := range append(cutsIn(text), cut{end: len(text)}) {
		said := wordsOf(text[start:next.end])
		start = next.start
		if len(said) < 2 || words.Among(said[1], "it that them a an to") {
			continue
		}
		continues = continues || words.Among(said[0], "snooze add")
		ends = ends || words.Among(said[0], ending)
	}
	return continues && ends
}
