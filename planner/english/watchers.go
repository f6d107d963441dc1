package english

import (
	"errand/internal/words"
)

func watcherRules() []Rule {
	const dossiers = " [my|the] [meeting] (dossier|dossiers)"
	const drop = "(delete|remove|cancel|stop|drop) [the|my|that|this] "
	const states = "open closed on off locked unlocked"
	return []Rule{
		{
			Tool: "watchers.create",
			Phrases: append(watchPhrases(),
				"(turn on|switch on|enable|set up)"+dossiers+" -> kind=meeting", "(turn|switch)"+dossiers+" on -> kind=meeting",
				"(send me a dossier|brief me|prep me) before (each|every) meeting -> kind=meeting",
			),
			Slots: []Slot{
				{Name: "who", Free: true, Width: 8, Accept: func(text string) bool { return !holdsAny(text, "i have has got any new there is are about or and") }},
				{Name: "link", Accept: looksLikeAddress},
				{Name: "state", Holds: states, Width: 1, Accept: func(text string) bool { return words.Listed(text, states) }},
			},
			Keywords: "watch watcher monitor whenever changes arrives mentions stays warn dossiers",
		},
		{
			Tool:     "watchers.list",
			Phrases:  []string{"[show|list|what are] [me] [all] [my|the] watchers", "what are you watching [for] [me]", "what watchers (do i have|are there)"},
			Keywords: "watchers watching",
		},
		{
			Tool: "watchers.delete",
			Phrases: []string{
				"(turn off|switch off|disable|stop|cancel|no more)" + dossiers + " -> watcher=dossier", "(turn|switch)" + dossiers + " off -> watcher=dossier",
				drop + "[{watcher}] watcher", drop + "watcher [for|on] {watcher}", "~((stop|quit) watching|unwatch) [for] {watcher}",
			},
			Keywords: "watcher watching unwatch",
		},
	}
}

func watchPhrases() []string {
	const (
		alert    = "(alert|warn|notify|ping|text|message) me"
		ahead    = "(tell me|let me know|" + alert + ") (when|whenever|if|as soon as|once|every time) "
		mail     = "[a|an|any] [new] (mail|email|emails|e-mail)"
		rain     = "it (will|is going to|is likely to) rain"
		feed     = "(a|any|my|the|one of my) [rss] (feed|feeds)"
		asMail   = " -> kind=mail"
		rendered = "(in|with|using) [the|your|a] browser -> kind=page, browser=true"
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
		ahead + "[the|this] [page|site] [at] {target:link} (changes|updates|is updated) " + rendered,
		"(watch|monitor) [the|this] [page|site] {target:link} [for (changes|updates)] " + rendered,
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
