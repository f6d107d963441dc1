package english

import (
	"regexp"
	"slices"
	"strings"

	"errand/internal/when"
	"errand/internal/words"
)

// edit replaces some bytes of a message.
type edit struct {
	start, end int
	with       string
}

// rewrite applies to a message the edit that a function makes of each token, if any. Words in quotes stay as they are.
func rewrite(text string, editOf func(tokens []token, i int) (edit, bool)) string {
	tokens := tokenize(text)
	isQuoted := quotedIn(text)
	var out strings.Builder
	done := 0
	for i, t := range tokens {
		if t.tail || t.start < done || isQuoted(t) {
			continue
		}
		e, ok := editOf(tokens, i)
		if ok && e.start >= done {
			out.WriteString(text[done:e.start])
			out.WriteString(e.with)
			done = e.end
		}
	}
	return strings.TrimSpace(out.String() + text[done:])
}

var quotation = regexp.MustCompile(`"[^"]*"|“[^”]*”`)

// quotedIn returns a test of whether a token of a message stands in double quotes.
func quotedIn(text string) func(token) bool {
	if !strings.ContainsAny(text, "\"“") {
		return func(token) bool { return false }
	}
	spans := quotation.FindAllStringIndex(text, -1)
	return func(t token) bool {
		return slices.ContainsFunc(spans, func(span []int) bool { return t.start < span[1] && t.end > span[0] })
	}
}

// preamble announces several requests, and is none of them.
var preamble = regexp.MustCompile(`(?i)^(ok,? |right,? )?(two|three|2|3|a few|a couple of|couple of) things( please)?: `)

// tidy takes out what dictation and haste put into a message, and what the person took back at once.
func tidy(text string) string {
	text = partWords(unnumber(text))
	text = respellTimes(spreadSchedule(text))
	text = preamble.ReplaceAllString(text, "")
	text = dropFillers(text)
	text = spellOutShorthand(mendCommandWords(text))
	text = punctuate(text)
	text = dropClosingRemark(dropSignOff(text))
	return settleRepair(settleCorrectedTime(text))
}

func wordOf(tokens []token, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i].word
}

// dropFillers drops "um", a small word that was said twice, and the "like" of "at like 3".
func dropFillers(text string) string {
	return rewrite(text, func(tokens []token, i int) (edit, bool) {
		t := tokens[i]
		if i == len(tokens)-1 {
			return edit{}, false
		}
		next := tokens[i+1]
		typed := text[t.start:t.end]
		opensSentence := i == 0 || t.apart
		isName := typed == strings.ToUpper(typed) || typed != strings.ToLower(typed) && !opensSentence
		hums := words.Among(t.word, "um umm ummm uh uhh uhm erm") && !isName
		stutters := t.word == next.word && words.Among(t.word, "to the at me my and for")
		isAmount := next.isNumber() || words.Among(next.word, spokenNumbers+" an half noon")
		beforeErrand := wordOf(tokens, i-1) == "to" && words.Among(next.word, errandVerbs) && next.word != "post"
		hedges := t.word == "like" && (words.Among(wordOf(tokens, i-1), "at in around for by") && isAmount || beforeErrand)
		opens := t.word == "yeah" && i > 0 && skipAll(tokens, 0, openers) == i
		if t.word == "remind" && next.word == "me" && wordOf(tokens, i+2) == "remind" {
			return edit{start: t.start, end: tokens[i+2].start}, true
		}
		isFiller := hums || hedges || opens
		return edit{start: t.start, end: next.start}, isFiller || stutters
	})
}

const spokenNumbers = "one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty"

// punctuate reads a dictated "comma", and a "full stop" or "period" that cannot be meant as words.
func punctuate(text string) string {
	if !containsFold(text, "comma", "full stop", "period") {
		return text
	}
	dictated := strings.Contains(text, " comma ")
	listsThings := strings.Count(text, " comma ") > 1 || holdsAny(text, "list shopping groceries")
	return rewrite(text, func(tokens []token, i int) (edit, bool) {
		before := wordOf(tokens, i-1)
		if i < 2 || words.Among(before, "a an the my her one oxford no missing extra") {
			return edit{}, false
		}
		t := tokens[i]
		mark := edit{start: tokens[i-1].end, end: t.end}
		isLast := i == len(tokens)-1
		followsRequest := dictated || before == "list"
		switch {
		case t.word == "comma" && !isLast:
			if listsThings || endsInTime(text[:mark.start]) || when.Is(strings.TrimSuffix(strings.TrimSpace(text[t.end:]), " period")) {
				mark.with = ","
			}
		case t.word == "full" && wordOf(tokens, i+1) == "stop":
			mark.with = "."
			mark.end = tokens[i+1].end
		case t.word == "period" && isLast:
			if followsRequest || endsInTime(text[:mark.start]) {
				mark.with = "."
			}
		}
		return mark, mark.with != ""
	})
}

func endsInTime(text string) bool {
	text = strings.TrimRight(text, ",.!? ")
	spans := when.Find(text)
	return len(spans) > 0 && spans[len(spans)-1].End == len(text)
}

var closingRemarks = sequences("i keep forgetting, i keep forgetting it, i always forget, i always forget it, or i will forget, or ill forget, " +
	"or else i will forget, so i do not forget, before i forget, i will forget otherwise, ill forget otherwise, lol, haha, btw, " +
	"have a good night, have a good day, have a nice day, much appreciated, thanks in advance, you are the best, " +
	"sent from my iphone, i guess, question mark, yeah, that is it, that is all, etc, " +
	"sorry for the spam, sorry to bother you, thanks bye, ok thanks bye, thank you bye, ok bye, thank you very much, thanks so much, thanks a lot, many thanks, if you would, if you do not mind")

var reasons = sequences("because, cos, cause, cuz")

// dropClosingRemark drops what people say after a request, which is no part of it.
func dropClosingRemark(text string) string {
	tokens := tokenize(text)
	for len(tokens) > 0 && !strings.ContainsFunc(tokens[len(tokens)-1].word, isWordRune) { // an emoji
		tokens = tokens[:len(tokens)-1]
	}
	at := len(tokens) - trailing(tokens, closingRemarks)
	if at == len(tokens) || at < 3 || quotedIn(text)(tokens[at]) {
		return text
	}
	reason := trailing(tokens[:at], reasons)
	at -= reason
	standsApart := tokens[at].apart || reason > 0 || endsInTime(text[:tokens[at].start])
	if !standsApart && !words.Among(tokens[at].word, "lol haha btw or so") && wordOf(tokens, len(tokens)-1) != "bye" { // it may be what is to be said
		return text
	}
	return strings.TrimRight(text[:tokens[at].start], ",-– ")
}
