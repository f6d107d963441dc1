package english

import (
	"strings"

	"errand/internal/remind"
)

// Pieces of phrases that name a reminder.
const (
	reminderOwner    = "[my|the|our]"
	labelledReminder = reminderOwner + " [{at:clock}] [{reminder:label}] {kind:noun}"
	namedReminder    = labelledReminder + " [set] [{at:atclock}] [(to|about|for|of|called) {reminder:topic}]"
	thatReminder     = "{reminder:ref} [{kind:noun}]"
	numberedReminder = "{kind:noun} [number|no] {reminder:ref}"
)

func reminderCreatePhrases() []string {
	const (
		set = "(set|set up|setup|create|make|add|start|schedule|put|put in|put on|open up|turn on|give|get|begin|run|program|ring|new|" +
			"i need|need|i want|i would like|i should like|id like|have|i got to have)"
		one   = "[me] [up] [a|an|the|my|one|another] [new|quick|repeating|recurring]"
		made  = "[that is|to be] [set|set up|made|started] [for me]"
		beSet = made + " [to go off|to ring]"
		// Before a text, "to ring" starts the errand.
		beSetFor = made + " [to go off]"
		remindMe = "((remind|ping|nudge|alert|notify|buzz|poke|prompt) me|(give me|send me|shoot me|[i] need|i want) a (shout|nudge|ping|poke|buzz|heads up)|" +
			"(make|help) me remember|remember me)"
		remindUs = "(remind|ping|nudge|alert|notify) {for:party}"
		pester   = "(nag|bug|pester|hassle|keep [on] (nagging|bugging|pestering)) me"
		link     = "(to|about|that)"
		aText    = "{text:errand}"
		anyTime  = " [{when}]"

		reminder = "[" + set + "] " + one + " reminder [notification] " + beSetFor
		alarm    = "(alarm|alarm clock|wake up call|wake-up call|wakeup call|wake up alarm)"
		timer    = "(timer|countdown)"
		wake     = "(wake me [up]|get me up|help me (get|wake) up|i (need|have|want|got) to (get|wake|be) up|[i need to|i (would|should) like to] be (woken|awakened) [up])"
		asAlarm  = " -> kind=alarm"
		asTimer  = " -> kind=timer"
		purpose  = "[(to|for|called|named|labelled|labeled) " + aText + "]"
	)
	return []string{
		remindMe + " " + link + " " + aText + anyTime,
		remindMe + " [of|for] " + aText + " {when}",
		remindMe + " {when}",
		"~" + remindMe + " (about|of) {@pointer:pointer}" + anyTime,
		"remind me [later]",
		remindMe + " {when:time} " + link + " " + aText,
		remindMe + " {when:time} {text:chore}",
		remindMe + " {when:vague} (to|that) " + aText,
		remindMe + " {text:termed}",
		"remind {for:someone} " + link + " " + aText + anyTime,
		"remind {for:someone} {when:time} " + link + " " + aText,
		remindUs + " " + link + " " + aText + anyTime,
		remindUs + " {when:time} " + link + " " + aText,
		remindUs + " [of|for] " + aText + " {when}",
		remindUs + " {when}",
		set + " " + one + " {for:household} reminder [to|about|that|for] " + aText + anyTime,
		set + " " + one + " reminder for {for:party} " + link + " " + aText + anyTime,
		"{for:household} reminder [to|about|that|for] " + aText + " {when}",
		pester + " " + link + " " + aText + anyTime + " -> nag=" + remind.Pestered,
		pester + " {text:nagged} -> nag=" + remind.Pestered,
		"keep [on] reminding me " + link + " " + aText + anyTime + " -> nag=" + remind.Reminded,
		"keep [on] reminding me {text:nagged} -> nag=" + remind.Reminded,
		"[i need to|i want to|i would like to] be (reminded|notified) (to|about|of|that) " + aText + anyTime,
		"(do not let me forget|do not forget to (tell|remind) me|make sure i (remember|do not forget)) [to|about|that] " + aText + anyTime,
		"(tell|text|message) me to " + aText + " {when}",
		"(remind|remember) to " + aText + " {when}",
		"i (need to|have to|have|got to|must) " + aText + " [so] [can you|could you] [please] remind me" + anyTime,
		set + " " + one + " reminder [notification] " + beSet + anyTime,
		reminder + " (to|about|that|saying|so i do not forget [to]) " + aText + anyTime,
		set + " " + one + " reminder " + beSetFor + " [for|of] " + aText + anyTime,
		set + " " + one + " reminder to ring {when:time} to " + aText,
		set + " " + one + " reminder (for|at) {when:time} " + link + " " + aText,
		"~[do not forget to|[i|we] (need to|have to|have got to|got to|must)] {text:chore} {when:hour} -> @loose",
		"~{text:dose} {when:rounds} -> @loose",
		"~{text:subject} [so|and] [can you|could you] [please] remind me [(about|of) (it|that)] {when} -> @loose",
		"~{text:label} reminder {when} -> @loose",
		"reminder: " + aText + anyTime,
		"reminder [for] " + aText + " {when}",

		wake + " {when} -> kind=alarm, text=" + remind.WakeUp,
		wake + " (at|by|for) {when:time} -> kind=alarm, text=" + remind.WakeUp,
		"wake me [up] [{when:vague}] -> kind=alarm, text=" + remind.WakeUp,
		set + " " + one + " " + alarm + " " + beSet + " [to wake me [up]] [for me] [now] " + purpose + anyTime + asAlarm,
		"[" + set + " " + one + "] " + alarm + " " + beSet + " [for|at] {when:time} [for me] " + purpose + asAlarm,
		set + " " + one + " {when:time} " + alarm + " " + purpose + asAlarm,
		set + " " + one + " {text:label} alarm " + beSet + " {when}" + asAlarm,
		"(let me know|tell me) when it is {when:time}" + asAlarm,

		set + " " + one + " " + timer + " " + beSet + " [now] " + purpose + anyTime + asTimer,
		"[" + set + " " + one + "] [{text:label}] " + timer + " " + beSet + " [for|at|to|of|on] {when:length} [exactly|starting now|from now] [for me] " + purpose + asTimer,
		"[" + set + " " + one + "] {when:length} [{text:label}] " + timer + " [for me] " + purpose + asTimer,
		"(count down|countdown|time) [for|from] {when:duration}" + asTimer,
		"(let me know|tell me) (when|after) [it is been|it has been] {when:duration} [is up|are up|have passed|has passed]" + asTimer,
	}
}

func reminderListPhrases() []string {
	const (
		show  = "(show|list|tell|read|give|check|get|find|see|view|display|open|review|pull up|remind me (about|of)) [me] [out|back|about|for]"
		which = "[all|all of|any|a list of|a rundown of|the list of] [my|the|our] [current|active|upcoming|pending|next|scheduled|open|set]"
		nouns = "{kind:noun} [times|list|schedule]"
		state = "[that] [(i|you|we) [have] [got]|are|is|do (i|we) have|have (i|we|you) [got]|did (i|you)|are there|is there] [currently|still] [set|made|listed|scheduled|on|active|coming up|running|due|pending] [up] [right now|now|currently]"
		day   = " [{when:period}]"
		roll  = "(my|the) [current] (reminder list|reminders list|list of (reminders|things to remember)|reminders)"
	)
	ask := func(parts ...string) string { return strings.Join(parts, " ") }
	return []string{
		"[all] [my|our] [upcoming|current|pending|active] {kind:noun} [list|status]",
		"[my|our|any] (reminders|upcoming reminders) {when:period}",
		"(my|any) {kind:noun}" + day,
		ask(show, which, nouns, state, "[to me|back to me]"+day),
		ask("["+show+"]", "(what|which|how many)", nouns, state+day),
		ask("["+show+"]", "(what|when|what time) (are|is|were)", "[on]", which, nouns, state, "[for]"+day),
		ask("(do i have|have i got|have i set|did i set|are there|is there|check (if|whether) i have [set]) [a|an|any|my|some]", nouns, state+day),
		"(do i have|have i got|have i set|did i set|are there|is there) [a|an|any] {kind:noun} [set] (for|to|about) {query} [on my list]",
		"is my [{query:label}] {kind:noun} (set|on|running|still on)" + day,
		"(when|what time) (will|does|is) (my|the) [next] [{query:label}] {kind:noun} [go off|ring|wake me [up]|end|due|set for]" + day,
		"how (long|much time|much longer|many minutes) [is|are|do i have|have i got] [left|remaining|to go] (on|in|for|until) (my|the) [{query:label}] {kind:noun}",
		"how (long|much time) [is] (left|remaining) -> kind=timer",
		"time (left|remaining) [on (my|the) timer] -> kind=timer",
		ask("["+show+"]", "what is (on|in)", roll),
		ask("(check|search)", roll, "for {query}"),
		ask("(is|did i (put|add)|(tell me|check|see) (if|whether)) {query} [is] (on|in|to)", roll),
		"did i (ask|tell) you to remind me (about|of|to) {query}",
		"what time (am i|i am|do i|will i) (waking|getting|wake|get) up" + day + " -> kind=alarm",
		// A negation never writes: this one shows what is due, which can then be deleted.
		"do not remind me (about|of|to) {query} (again|anymore|any more)",
	}
}

func reminderCheckPhrases() []string {
	const lately = " [yet|already] [today|tonight|this morning|this afternoon|this evening|last night] [yet|already]"
	return []string{
		"~(did|have) (i|we) [already] {reminder}" + lately,
		"~when did (i|we) [last] {reminder} [last]",
		"~[i] (missed|forgot [to]|did not|have not) {reminder}" + lately,
		"~when (is|are) {reminder} [next] due",
		"~when is (my|the) next {reminder} [due]",
	}
}

func reminderDonePhrases() []string {
	return []string{
		"[it is|that is|all|i am] done [now|already]",
		"done id: {firing:int}",
		"~([i] (did|took|have done|have taken) (it|that|them)|taken|finished|completed|complete|done (it|that)|mark (it|that) [as] done|✅|✔|✓) -> fired=true",
		"~([i] [have] [just|already] ((took|taken|had) (it|them|em|those)|(did|done) (it|that))|[i] already (did|have|took|done)|just did) [already|now] -> fired=true",
		"~(done|done with|i did|took|i took|finished) {reminder} -> fired=true",
		"~{reminder:label} (done|is done|taken) -> fired=true",
		"(mark|tick off|complete|done with) " + namedReminder + " [as] [done]",
		"dismiss " + namedReminder + " -> drop=true",
		"~dismiss [it|that] -> fired=true, drop=true",
		"drop id: {firing:int} -> drop=true",
		"~(drop|dismiss|ignore|forget|skip) [number] {reminder:ref} -> drop=true, @missed",
		"~(drop|ignore) {reminder} -> drop=true, fired=true, @missed",
		"~drop -> drop=true, @missed",
		"~(drop|ignore|forget|skip|clear) (all [of them]|them [all|both]|both [of them]|the rest) -> drop=true, all=true, @missed",
		"~((done|did|took|mark) (the rest|them all [as] done|all [as] done)|all done) -> all=true, @missed",
		"~(done|did|took|done with) [number] {reminder:ref} -> @missed",
		"~(stop|turn off|switch off|shut off|silence) [the|my|this|that] {kind:noun}",
		"~(stop|turn off|switch off|shut off|silence) " + reminderOwner + " {at:clock} {kind:noun} -> fired=true",
		"~{kind:noun} off",
		"~((done|did|took) (both|all|them all|them both|all of them)|both (done|taken)) -> all=true",
		"(dismiss|clear|drop) [all] [my|the] (unanswered|missed|ignored) [reminders|ones] -> unanswered=true",
		"~dismiss (all|them all|all reminders|all my reminders) -> unanswered=true",
		"~dismiss {reminder} -> fired=true, drop=true",
		"~(stop|i am up|i am awake) -> kind=alarm",
		"~stop -> kind=timer",
	}
}

func reminderSnoozePhrases() []string {
	return []string{
		"snooze [it|that|this] [[for] [another] {when:delay}]",
		"snooze id: {firing:int} [{when:delay}]",
		"snooze " + namedReminder + " [{when:delay}]",
		"~snooze {reminder} [{when:delay}]",
		"~snooze [number] {reminder:ref} [for|to] {when:delay} -> @missed",
		"~snooze the rest [[for] {when:delay}] -> all=true, @missed",
		"remind me again [{when:delay}]",
		"~([ugh] [i am (busy|driving)] (remind me [about (it|that)] later|later|not yet|not [right] now|in a (bit|while|minute|sec))) -> fired=true",
		"~(ugh|[i] can not [right now|now|today]|not [right] (now|today)|i am (busy|driving) [right now]) [do it|(try|ping|hit|remind|ask) me [up] [again]|try again] {when:time} [instead] -> fired=true",
		"~(do it|ill do it|i will do it) {when:time} [instead] -> fired=true",
		"~(ask [me] again|again|try again|remind me (about|of) (it|that|this) [again]) {when:time} -> fired=true",
		"~(give me [another]|another) {when:duration} [more] -> fired=true",
		"~in {when:length} -> fired=true",
		"~[ugh] [give me] [another] ({when:minutes}|{when:int} more|{when:duration} [more]) -> fired=true",
		"snooze (all [of them|[my|the] reminders]|them [all|both]|both [of them]|everything) [[for] [another] {when:delay}] -> all=true",
		"~[ugh] [give me] [another] {when:int} more (minutes|mins|min) -> fired=true",
	}
}

func reminderUpdatePhrases() []string {
	const (
		move = "(move|reschedule|change|push|push back|postpone|shift|switch|bump|put off|delay|update|reset)"
		to   = " [back] [to|for|until|till] {when:time} [instead]"
		by   = " [back] [by|for] {by:duration}"

		timer = reminderOwner + " [{reminder:label}] timer"
	)
	return []string{
		"~(no|nope|nah|sorry|oops|actually|wait|hang on|hold on|better|i meant|i mean) [no|sorry|wait|actually] [i meant|i mean|i said|make (it|that)] {when:delay} [instead] -> reminder=that, correction=true",
		"~[i am] (sorry|oops) (i meant|i mean|that should be|it should be|make (it|that)) {when:time} [instead] -> reminder=that, correction=true",
		"~{when:starred} -> reminder=that, correction=true",
		"~[no|actually] {when:time} (instead|instead of {@old:time}|not {@old:time}) -> reminder=that, correction=true",
		"~[no|sorry] (not {@old:time} [but] {when:time}|{when:time} (i mean|i meant) [not {@old:time}]) -> reminder=that, correction=true",
		"~make (it|that) {when:delay} [instead] -> reminder=that",
		"~(push|push back|postpone|delay|extend|put off) " + thatReminder + by,
		"~(move|shift|bump) " + thatReminder + " (back [by]|by) {by:duration}",
		"(push|push back|postpone|delay|extend|put off) " + namedReminder + by,
		"(move|shift|bump) " + namedReminder + " (back [by]|by) {by:duration}",
		"add {by:duration} [more] to " + reminderOwner + " [{reminder:label}] timer -> kind=timer",
		"~(add|give (it|me)) {by:more} (to|on) (it|that) -> reminder=that, kind=timer",
		"(increase|extend|lengthen) " + reminderOwner + " [next|current]" + " [{reminder:label}] timer (by|for) {by:duration} -> kind=timer",
		"~" + move + " the {reminder:label} one [back] (to|until|till) {when:time} [instead]",
		"~(push|move|put|shift|bump) the {reminder:label} one back [by] {by:duration}",
		"~the {reminder:label} one (needs to|should|has to) be [on] {when:time} [instead] [same time]",
		"~[no|actually] " + move + " " + thatReminder + to,
		shiftVerbs + " " + namedReminder + " [to go off] {@shift:shift}",
		shiftVerbs + " " + numberedReminder + " {@shift:shift}",
		"~[no|actually] " + shiftVerbs + " (" + thatReminder + "|the {reminder:label} one|{reminder:label}) {@shift:shift}",
		"~remind me {@shift:shift} [instead] -> reminder=that, correction=true",
		"~{reminder} (got|has been|was|is now) (moved|pushed [back]|postponed|rescheduled|changed) (to|until|till) {when:time}",
		"~wake me [up] {@shift:shift} -> kind=alarm",
		"(take|knock|cut|shave|remove|subtract) {@less:duration} (off [of]|from) " + timer + " -> kind=timer",
		"(decrease|reduce|shorten|cut) " + timer + " by {@less:duration} -> kind=timer",
		"~(take|knock) ({@less:duration} off [it]|off {@less:duration}) -> reminder=that, kind=timer",
		"~add [another] {by:more} [more] -> reminder=that, kind=timer",
		"((restart|reset|repeat) " + timer + "|(start|run) " + timer + " (over|again)) -> kind=timer, restart=true",
		"~(restart (it|that)|start (it|that) (over|again)) -> reminder=that, kind=timer, restart=true",
		move + " " + namedReminder + to,
		move + " " + numberedReminder + to,
		"(move|reschedule|postpone|change) " + labelledReminder,
		"~(move|reschedule|postpone|push|change) {reminder} (to|until|till) {when:time}",
		"(rename|reword) " + labelledReminder + " (to|as) {text}",
		"~(rename|reword) " + thatReminder + " (to|as) {text}",
	}
}

func reminderInsistPhrases() []string {
	const (
		silent = "if i (have not|do not) (answered|answer|replied|reply|responded|respond|done it|do it|pick up|see it|seen it)"
		wait   = " [(in|within|after) {after:duration}] "
		reach  = "({via:word} (me|my phone)|give me a {via:word}|(message|ping|tell|try|remind) me (on|by|via) {via:word})"
		nag    = "(nag me|keep (reminding|nagging) me|repeat (it|that)) [about (it|that)]"
		until  = "(until|till|til) ([it is|its|i am|i say] (done|finished)|i (do|have done|finish) it)"
		that   = " -> reminder=that"
	)
	return []string{
		"~" + silent + wait + "[then] " + reach + wait + that,
		"~(sms|text) me" + wait + silent + wait + that + ", via=sms",
		"~((call|ring|phone) (me|my phone)|give me a (call|ring))" + wait + silent + wait + that + ", via=call",
		"~" + nag + " [" + until + "] every {nag:gap} [" + until + "]" + that,
		"~(nag me|keep (reminding|nagging) me) [about (it|that)] [" + until + "]" + that + ", nag=" + remind.UsualWait,
		"~[repeat (it|that)] " + until + that + ", nag=" + remind.UsualWait,
		"(stop|quit|no more|enough) (nagging|bugging|pestering) [me] [about (it|that)]" + that + ", nag=" + remind.NoNag,
		"(stop|quit) (nagging|bugging|pestering) [me] (about|to) {reminder} -> nag=" + remind.NoNag,
		"~unless {unless} is [already] (done|finished|complete)" + that,
	}
}

func reminderSkipPhrases() []string {
	return []string{
		"~skip [it|that|this|this one|that one|the next one|next] [{when:period}] -> reminder=that",
		"skip " + reminderOwner + " [next] [{at:clock}] [{reminder:label}] {kind:noun} [{when:period}]",
		"skip {when:period} [{reminder:label}] {kind:noun}",
		"~skip [the next|next] {reminder} [{when:period}]",
		"~skip {when:period} {reminder}",
	}
}

func reminderMissedPhrases() []string {
	const missed = "(missed|unanswered|ignored|outstanding|overdue|unacknowledged)"
	return []string{
		"[(show|list) [me]|what are|(do i have|are there) any|any] [all] [my|the] " + missed + " (reminders|alarms)",
		"[show [me]|list] [my] (unanswered|missed)",
		"(what|which) reminders (did i (miss|ignore|not answer)|have i (missed|ignored|not answered)|are " + missed + "|went off) [today|yesterday|earlier]",
		"(did i miss|have i missed) (any|a) (reminders|reminder)",
		"[show [me]|list] [the] reminders [that] i [have] (missed|ignored|not answered)",
	}
}

func reminderSharePhrases() []string {
	return []string{
		"share " + labelledReminder + " [with {with:company}]",
		"share " + namedReminder + " with {with:company}",
		"~share " + thatReminder + " [with {with:company}]",
		"~[and] remind {with:company} [about (it|that)] (too|as well|also) -> reminder=that",
		"~(also|and) remind {with:company} -> reminder=that",
		"~make (it|that) a (family|household|shared) reminder -> reminder=that",
	}
}

func reminderPausePhrases() []string {
	return []string{
		"(pause|suspend|mute) " + namedReminder + " [{until:period}]",
		"~(pause|suspend) {reminder} [{until:period}]",
		"(hold|freeze) " + reminderOwner + " [{reminder:label}] timer -> kind=timer",
		"~pause -> kind=timer",
	}
}

func reminderResumePhrases() []string {
	return []string{
		"(resume|unpause|unmute|unskip) " + namedReminder,
		"~(resume|unpause|unskip) [{reminder}]",
		"~(continue|unfreeze|carry on [with]|keep going with) " + reminderOwner + " [{reminder:label}] timer -> kind=timer",
	}
}

func reminderDeletePhrases() []string {
	const drop = "(cancel|delete|remove|clear|drop|erase|scrap|kill|unset|disable|stop|turn off|switch off|get rid of|forget|" +
		"i (do not|no longer) (need|want))"
	return []string{
		drop + " " + namedReminder + " [anymore|any more] [{when}]",
		drop + " " + labelledReminder + " [set] (for|at|of) {when:time}",
		drop + " (all|all of|every) " + reminderOwner + " [{reminder:label}] {kind:noun} [set] [for] {when:clock} -> all=true",
		drop + " (all|all of|every|both) " + namedReminder + " [{when}] -> all=true",
		drop + " " + reminderOwner + " [{at:clock}] [{reminder:label}] (wake up|wake-up|wakeup) (call|calls|alarm) [set] [{when}] -> kind=alarm",
		drop + " " + numberedReminder,
		drop + " {reminder:ref} {kind:noun}",
		"(delete|remove|cancel) {kind:noun} {reminder}",
		"~(cancel|delete|remove|scrap|drop) {reminder:ref}",
		"~" + drop + " the {reminder:label} one",
		"~[you (can|may)] (" + drop + "|disregard|ignore) the one (about|for|concerning|regarding) {reminder}",
		"([there is] no need to|you do not (need|have) to) remind me (about|to|of) {reminder} (anymore|any more|after all)",
		"no (alarm|alarms) {when:period} -> kind=alarm, all=true, @once",
		"do not wake me [up] {when:period} -> kind=alarm, all=true, @once",
		"~no {reminder:label} {kind:noun} {when:period} -> @once",
		"(stop|quit) reminding me (about|to|of) {reminder}",
	}
}
