package watchers

import (
	"strings"

	"errand/internal/words"
	"errand/registry"
)

const states = "open closed on off locked unlocked"

func phrases() []string {
	const (
		alert  = "(alert|warn|notify|ping|text|message) me"
		ahead  = "(tell me|let me know|" + alert + ") (when|whenever|if|as soon as|once|every time) "
		mail   = "[a|an|any] [new] (mail|email|emails|e-mail)"
		rain   = "it (will|is going to|is likely to) rain"
		feed   = "(a|any|my|the|one of my) [rss] (feed|feeds)"
		asMail = " -> kind=mail"
	)
	return []string{
		ahead + mail + " from {target:who} (arrives|arrive|comes [in]|come in|lands)" + asMail,
		ahead + mail + " (arrives|comes [in]) from {target:who}" + asMail,
		ahead + "i (get|receive) " + mail + " from {target:who}" + asMail,
		ahead + "{target:who} (emails|e-mails|mails) [me] [back]" + asMail,
		"(watch [out]|look out|keep an eye out) for " + mail + " from {target:who}" + asMail,
		ahead + "[the|this] [page|site] [at] {target:link} (changes|updates|is updated) -> kind=page",
		ahead + "(this|that) (page|site|website) (changes|updates|is updated) [{target:link}] -> kind=page",
		"(watch|monitor) [the|this] [page|site] {target:link} for (changes|updates) -> kind=page",
		"(watch|monitor) (the|this) (page|site) {target:link} -> kind=page",
		ahead + feed + " (mentions|mention) {target} -> kind=feed",
		ahead + "{target} (is mentioned|comes up|appears) in " + feed + " -> kind=feed",
		"(watch|monitor) " + feed + " for {target} -> kind=feed",
		alert + " (if|when|whenever) " + rain + " [tomorrow|the next day] -> kind=rain",
		"(tell me|let me know) ((whenever|every time) " + rain + " [tomorrow|the next day]|(if|when) " + rain + " (tomorrow|the next day)) -> kind=rain",
		"(watch for|warn me (about|of|before)) rain -> kind=rain",
		ahead + "{target:who} (stays|stay|remains|is left|gets left) {state:state} [[for] [more than|longer than|over] {for:duration}] -> kind=device",
		ahead + "{target:who} (is|has been) {state:state} for [more than|longer than|over] {for:duration} -> kind=device",
	}
}

func slots() []registry.Slot {
	return []registry.Slot{
		{Name: "who", Free: true, Width: 8, Accept: func(text string) bool {
			for word := range strings.FieldsSeq(text) {
				if words.Among(word, "i I have has got any new there is are about or and") {
					return false
				}
			}
			return true
		}},
		{Name: "link", Accept: func(text string) bool { return strings.Contains(text, ".") && !strings.ContainsAny(text, " \n<") }},
		{Name: "state", Holds: states, Width: 1, Accept: func(text string) bool { return words.Among(strings.ToLower(text), states) }},
	}
}
