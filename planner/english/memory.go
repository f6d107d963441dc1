package english

import (
	"slices"
	"strings"
	"unicode"

	"errand/internal/words"
	"errand/registry"
)

func memoryRules() []Rule {
	const (
		remember = "(remember|memorise|memorize|keep in mind|bear in mind)"
		corrects = " -> corrects=true"
	)
	const (
		said   = "(what|when) (did|have) (i|we) (say|said|tell you|told you|ask|asked|mention|mentioned|discuss|decide)"
		period = " [{when:period}]"
	)
	const block = "[my|your|the] {block:block} "
	return []Rule{
		{
			Tool: "memory.remember",
			Phrases: []string{
				"[actually|no] " + remember + " that {text}",
				"(save|keep|store) this [for me] {text:statement}",
				"(remember:|remember this:) {text:raw}",
				"[actually|no] " + remember + " {text:fact} -> @bare",
				remember + " for (everyone|everybody|us all|all of us|[the|my|our] (household|family)) [that] {text:fact} -> share=true",
				"(family|household|shared) fact: {text} -> share=true",
				"instead of {replaces} remember [that] {text:fact}",
				"~ [actually|no] {text:fact} (now|instead|these days|from now on)" + corrects,
				"~ [actually|no] {text:topic} {text:link} (now|actually) {text}" + corrects,
				"~ (actually|correction|no) {text:fact}" + corrects,
			},
			Slots: []Slot{
				{Name: "fact", Accept: startsFact, Free: true},
				{Name: "topic", Accept: func(text string) bool { return len(text) < 60 && startsFact(text) }, Free: true},
				{Name: "statement", Accept: statesFact, Free: true},
				{Name: "link", Accept: func(text string) bool { return words.Among(text, "is are") }},
			},
			Keywords: "memorise memorize prefer favourite favorite allergic actually instead correction moved",
			Check:    checkFact,
			Target:   namedBy(registry.CorrectedFactThing, "text"),
			Amended: func(m *Match) error {
				keepPasswordWhole(m)
				return nil
			},
		},
		{
			Tool: "memory.list",
			Phrases: []string{
				"[tell me|show me] (what do|what|everything|all) you (know|remember) about (me|us)",
				"what (do you remember|have you remembered|is in your memory)",
				"what (did i (ask|tell)|have i (asked|told)) you to remember",
				"what (did i (ask|tell)|have i (asked|told)) you to remember about {query}",
				"(show|list) [me] [all] [my|your] (memory|memories|facts)",
				"review [my|your] (memory|memories|facts) -> review=true",
				"what do you remember about {query}",
				"~ what do you know about {query}",
				"~ [do you (know|remember)] where (is|are|(did|do) (i|we) (put|keep|leave|park|hide)) {query} [again|now] -> asked=where",
				"~ where (did (i|we) park|(am i|are we) parked) -> query=parked",
				"~ do you (know|remember) where {query} -> asked=where",
				"~ (tell me|remind me|do you (know|remember)) where (i|we) (put|keep|kept|left|hid) {query} -> asked=where",
				"~ ((what|when) (is|are|was)|do you (know|remember)) {query} [again|now] -> asked=what",
				"~ who is {query} [again|now] -> asked=who",
			},
			Keywords: "facts memories",
			Target: func(m *Match) registry.Thing {
				return registry.Thing{Kind: registry.AnsweringFactThing, Name: m.Get("query"), State: m.Get("asked")}
			},
		},
		{
			Tool: "memory.forget",
			Phrases: []string{
				"forget (everything|all) [that] [you (know|remember) [about (me|us)]|about (me|us)] -> text=everything",
				"forget (the fact that|(what|everything|all) (i said|i told you|you know) about) {text}",
				"(delete|erase|remove|wipe) {text} from [your|my] memory",
				"~ forget [that|about|fact] {text}",
				"~ forget [about] (the|that) {text} (thing|bit|stuff|business)",
			},
			Keywords: "erase wipe unlearn",
			Check:    checkForgetting,
		},
		{
			Tool: "memory.share",
			Phrases: []string{
				"~ share [the fact] [that|about] {text} [" + withEveryone + "|with {@member:who}]",
				"~ (stop sharing|unshare) [the fact] [that|about] {text} [" + withEveryone + "] -> stop=true",
				"~ make {text} private [again] -> stop=true",
			},
			Slots:    []Slot{{Name: "who", Width: 4, Free: true, Accept: isPersonsName}},
			Keywords: "share household family",
			Check:    checkSharing,
		},
		{
			Tool:    "memory.keep",
			Phrases: []string{"~ keep [fact] {text:ref}", "~ keep (them all|all [of them]|everything) -> text=them"},
		},
		{
			Tool: "memory.patterns",
			Phrases: []string{
				"[do|can] [you] (see|notice|spot) (any|a) (patterns|pattern|themes|trends) (in|with|about|around) {about}",
				"(what (patterns|themes|trends) ((do|can) you (see|notice|spot)|have you (seen|noticed))|(have you noticed|do you see) any patterns) [(in|with|about|around) {about}]",
			},
			Keywords: "pattern theme trend recurring",
		},
		{
			Tool: "memory.search",
			Phrases: []string{
				said + period + " about {query}" + period,
				"when did (i|we) [last] (mention|talk about|discuss) {query}",
				"search [my|our] [past|old] (conversations|chats) for {query}" + period,
			},
			Slots:    []Slot{{Name: "period", Accept: isNamedPastPeriod}},
			Keywords: "said mentioned discussed talked chat",
		},
		{
			Tool:    "memory.core",
			Phrases: []string{"(show|list) [me] [my|your|the] core (blocks|memory)", "show [me] [my|your|the] {block:block} block"},
			Slots:   []Slot{{Name: "block", Width: 2, Argument: "block"}},
		},
		{
			Tool: "memory.edit",
			Phrases: []string{
				"add to " + block + "block {text:raw}",
				"set " + block + "block to {text:raw} -> how=set",
				"(clear|empty) " + block + "block -> how=clear",
				"(roll back|rollback|revert|restore) " + block + "block [to version {version:int}] -> how=rollback",
			},
			Slots:    []Slot{{Name: "block", Width: 2, Argument: "block"}},
			Keywords: "persona personality",
		},
	}
}

// startsFact is false for what starts as a thing to do, or as a question.
func startsFact(text string) bool {
	return !words.Among(wordAt(text, 0), "to me not when what whats where wheres who whos why how if whether is are do does did can")
}

// statesFact reports whether words make a statement, as "the milk" and "I need to call Sam" do not.
func statesFact(text string) bool {
	const verbs = "is are was were am has have had will should must like likes love loves hate hates " +
		"prefer prefers live lives work works take takes need needs go goes come comes use uses open opens close closes start starts ends " +
		"expires costs eats drinks wears drives"
	said := wordsOf(text)
	if len(said) < 2 {
		return false
	}
	if len(said) > 2 && said[0] == "i" && said[2] == "to" {
		return !words.Among(said[1], "need have want")
	}
	if words.Among(said[0], "i we never always") {
		return true
	}
	for i, word := range said[1 : len(said)-1] {
		denies := word == "not" && words.Among(said[i], "do does can")
		if denies || words.Among(word, verbs) {
			return true
		}
	}
	return false
}

// checkFact leaves "remember the milk" to the reminders and the tasks. A question corrects nothing.
func checkFact(m *Match) error {
	keepPasswordWhole(m)
	if m.Is("corrects") {
		return declineIf(m.EndsInQuestionMark())
	}
	return declineIf(m.Is("@bare") && !statesFact(m.Get("text")))
}

// keepPasswordWhole gives a password back the closing marks that a phrase takes for punctuation.
func keepPasswordWhole(m *Match) {
	fact := m.Get("text")
	if !slices.ContainsFunc(wordsOf(spaced(fact)), func(word string) bool { return words.Listed(word, "password passcode passphrase code") }) {
		return
	}
	_, after, _ := strings.Cut(m.Text, fact)
	marks := len(after) - len(strings.TrimLeft(after, "!?"))
	m.Set("text", fact+after[:marks])
}

// checkForgetting takes "forget that" and a statement for a request to forget, even if there is no such fact.
func checkForgetting(m *Match) error {
	if said := wordsOf(m.Get("text")); m.Tentative && len(said) > 1 && said[0] == "it" { // "forget it, I'll do it now"
		return errDeclined
	}
	plainlyMeant := statesFact(m.Get("text")) && strings.Contains(strings.ToLower(m.Text), "forget that")
	if plainlyMeant && !m.Has(m.Thing("text")) {
		return registry.Refuse("I hold no such fact, so there's nothing to forget.")
	}
	return nil
}

// isNamedPastPeriod turns down a bare number: "room 7" names no day.
func isNamedPastPeriod(text string) bool {
	return strings.ContainsFunc(text, unicode.IsLetter) && isPastPeriod(text)
}
