package english

import (
	"cmp"
	"slices"
	"strings"

	"errand/internal/remind"
	"errand/internal/when"
	"errand/internal/words"
	"errand/planner/rank"
	"errand/registry"
)

// proposeChange reads a sketch that wants something done to what exists.
func proposeChange(s sketch, f finder) []proposal {
	if pointer := s.pointer(); pointer != "" {
		s.subject = pointer
	}
	if at := s.nameAmongCarriers(f); at >= 0 {
		s.roles[at] = rank.Subject
		s.subject = s.tokens[at].word
	}
	if sortOfTime(s.which) == repeatSort { // "my daily walk" names no hour
		s.which = ""
	}
	if asksOutright(s.text) && s.intent != rank.Move {
		return nil
	}
	switch s.intent {
	case rank.Done:
		return proposeDone(s, f)
	case rank.Drop:
		return slices.Concat(proposeDrop(s, f), foundOnly(proposeCancel(s, f)))
	case rank.Cancel:
		return slices.Concat(proposeCancel(s, f), foundOnly(proposeDrop(s, f)))
	case rank.Unbook:
		event := proposal{tool: "calendar.cancel", named: s.says(calendarWords), args: arguments("event", s.subject, "on", cmp.Or(s.which, s.time))}
		return append([]proposal{event}, foundOnly(proposeCancel(s, f))...)
	case rank.Move:
		if holdsWord(s.tokens, "earlier later sooner") && isDuration(withoutWords(s.time, "earlier later sooner")) {
			return proposeShift(s, f)
		}
		return proposeMove(s, f)
	case rank.Replace:
		return proposeReplacement(s, f)
	case rank.Later, rank.Earlier:
		return proposeShift(s, f)
	case rank.Restart:
		return []proposal{s.aboutReminder("reminders.update", f, "restart", "true")}
	case rank.Snooze:
		return proposeSnooze(s, f)
	case rank.Silence:
		return []proposal{{tool: "reminders.done", named: s.kind() != "", args: arguments("kind", s.kind(), "at", s.which, "fired", "true")}}
	case rank.Pause:
		return []proposal{s.aboutReminder("reminders.pause", f, "until", s.time)}
	case rank.Resume:
		return []proposal{s.aboutReminder("reminders.resume", f)}
	case rank.Skip:
		skip := s.aboutReminder("reminders.skip", f, "when", s.time)
		skip.doubtful = !skip.named && !s.says("skip") // it may be a dose
		return []proposal{skip}
	case rank.Undo:
		if s.says("undo revert reverse back mind nevermind nvm scrap scratch forget cancel bother ignore disregard") {
			return []proposal{{tool: "history.undo"}}
		}
	}
	return nil
}

func foundOnly(proposals []proposal) []proposal {
	return slices.DeleteFunc(proposals, func(p proposal) bool { return !p.found })
}

// aboutReminder proposes a tool for the reminder that a sketch names, or else for the last one spoken of.
func (s sketch) aboutReminder(tool string, f finder, more ...string) proposal {
	kind := s.kind()
	name := f.name(tool, registry.Thing{Kind: registry.ReminderThing, Name: s.subject, Within: kind})
	p := proposal{tool: tool, named: kind != "" || s.says("reminding"), found: name != ""}
	if s.subject == "" && s.which == "" && !p.named {
		name = "that"
	}
	p.args = arguments(slices.Concat([]string{"reminder", cmp.Or(name, s.subject), "kind", kind, "at", s.which}, more)...)
	return p
}

func proposeDone(s sketch, f finder) []proposal {
	if isHedgedTaskReport(s.text) || s.says("want need going about will should must") {
		return nil
	}
	if s.subject == "" && s.says("list shopping") && s.says("all everything") {
		return []proposal{{tool: "tasks.complete", named: true, args: arguments("task", "all", "list", cmp.Or(s.list(), "the list"))}}
	}
	if s.subject == "" {
		return []proposal{
			{tool: "reminders.done", args: arguments("fired", "true")},
			{tool: "tasks.complete", args: arguments("task", "that", "@bare", "true")},
		}
	}
	namesDeed := words.Verbs(wordAt(s.subject, 0)) != nil
	if !s.says(finishing) && !namesDeed { // "I dropped the eggs"
		return nil
	}
	var proposals []proposal
	if name := f.name("reminders.done", registry.Thing{Kind: registry.ClosableReminderThing, Name: s.subject, State: registry.FiredState}); name != "" {
		proposals = append(proposals, proposal{tool: "reminders.done", found: true, args: arguments("reminder", name, "fired", "true")})
	}
	only := ""
	if s.says("got bought grabbed") && !s.says("done finished sorted off") {
		only = "purchases"
	}
	name := f.name("tasks.complete", registry.Thing{Kind: registry.ClosableTaskThing, Name: s.subject, Within: s.list(), State: only})
	named := s.namesBoard() || s.says("list")
	if name == "" && !named || !namesTask(s.subject) {
		return proposals
	}
	return append(proposals, proposal{tool: "tasks.complete", named: named, found: name != "", args: arguments("task", cmp.Or(name, s.subject), "list", s.list(), "only", only)})
}

// ridding words ask to be rid of something. The ranker's word alone deletes nothing.
const ridding = "cancel cancelled canceled delete deleted remove removed clear cleared erase wipe scrap bin ditch drop kill axe nix chuck trash dump lose scratch strike " +
	"rid off out away not no without shant neednt stop end quit forget discard dismiss disable deactivate unset eliminate empty blank reset go gone skip purge"

func proposeDrop(s sketch, f finder) []proposal {
	if !s.says(ridding) || s.kind() != "" {
		return nil
	}
	list := s.list()
	named := s.namesBoard() || s.says("list lists")
	if s.subject == "" && named {
		task := ""
		if s.says("clear empty wipe everything all whole entire") || list != "" && !s.says("item something it that from off") {
			task = "all"
		}
		if list == "" && !s.namesBoard() {
			list = "the list"
		}
		return []proposal{{tool: "tasks.delete", named: true, args: arguments("task", task, "list", list)}}
	}
	task := cmp.Or(s.subject, "that")
	name := f.name("tasks.delete", registry.Thing{Kind: registry.DeletableTaskThing, Name: s.subject, Within: list})
	if s.subject == "" && s.says("that it") && f.conversation.Changed() && f.has("tasks.delete", registry.Thing{Kind: registry.NewTaskTopicThing}) {
		name = "that"
	}
	task = cmp.Or(name, task)
	return []proposal{
		{tool: "tasks.complete", named: named && list != "", found: name != "", args: arguments("task", task, "list", list, "remove", "true")},
		{tool: "tasks.delete", named: named, found: name != "", args: arguments("task", task, "list", list)},
	}
}

func proposeCancel(s sketch, f finder) []proposal {
	if !s.says(ridding) {
		return nil
	}
	all := ""
	if s.says("all every both") {
		all = "true"
	}
	p := s.aboutReminder("reminders.delete", f, "when", s.time, "all", all)
	p.doubtful = !p.named && remind.IsDose(s.subject) // it takes plain words to end a course of medicine
	isThat := s.subject == "" && !p.named
	if isThat && (all != "" || !f.conversation.Changed()) {
		return nil
	}
	if isThat {
		p.found = s.says("that it this") && f.has(p.tool, registry.Thing{Kind: registry.NewReminderThing})
	}
	return []proposal{p}
}

func proposeMove(s sketch, f finder) []proposal {
	reminder := s.aboutReminder("reminders.update", f, "when", s.time)
	if reminder.named {
		return []proposal{reminder}
	}
	if !when.Is(s.time) {
		return nil
	}
	if s.subject == "" { // it corrects the last message, or answers a reminder
		if f.isRinging() || !f.conversation.Changed() {
			return proposeSnooze(s, f)
		}
		return []proposal{{request: "actually make it " + withoutWords(s.time, "by"), found: true}}
	}
	reminder.doubtful = s.beforeSubject() == "no"
	task := f.name("tasks.update", registry.Thing{Kind: registry.SingleTaskThing, Name: s.subject})
	return []proposal{
		{tool: "calendar.move", named: s.says(calendarWords), args: arguments("event", s.subject, "on", s.which, "when", s.time)},
		reminder,
		{tool: "tasks.update", named: s.namesBoard(), found: task != "", args: arguments("task", cmp.Or(task, s.subject), "due", s.time)},
	}
}

// proposeShift moves something by a length. A word must say which way, unless the ranker is certain.
func proposeShift(s sketch, f finder) []proposal {
	const (
		certain = 0.97
		earlier = "earlier sooner before less shorter minus off subtract deduct remove reduce shorten decrease cut take forward prepone lose knock"
		later   = "later after more longer plus extra add extend increase lengthen back delay postpone push another additional"
	)
	length := withoutWords(s.time, "by for more extra another additional earlier later sooner")
	if words.IsDigits(length) {
		length += " minutes"
	}
	direction := "later"
	switch {
	case s.time == "" && s.kind() != "": // the tool asks how far
		return []proposal{s.aboutReminder("reminders.update", f)}
	case !isDuration(length):
		return nil
	case holdsWord(s.tokens, "later"), holdsWord(s.tokens, "put push") && holdsWord(s.tokens, "off"):
	case holdsWord(s.tokens, "earlier sooner"), s.intent == rank.Earlier && (s.says(earlier) || s.chance >= certain):
		direction = "earlier"
	case s.intent == rank.Earlier, !holdsWord(s.tokens, later) && s.chance < certain:
		return nil
	}
	shift := length + " " + direction
	reminder := s.aboutReminder("reminders.update", f, "@shift", shift)
	switch {
	case reminder.named:
		return []proposal{reminder}
	case s.subject != "":
		return []proposal{{tool: "calendar.move", args: arguments("event", s.subject, "when", shift)}, reminder}
	case f.conversation.Changed():
		return []proposal{{request: shifted(shift, f.conversation), found: true}}
	case !f.isRinging() && s.says("it that"):
		return []proposal{reminder}
	case direction == "later":
		return proposeSnooze(s, f)
	}
	return nil
}

// proposeReplacement gives a thing new words: those of the sketch's place, for those of its subject.
func proposeReplacement(s sketch, f finder) []proposal {
	if words.IsDigits(s.place) && s.subject != "" && !holdsDigit(s.subject) { // "change metformin to 850" names no old amount
		return nil
	}
	if s.kind() != "" {
		return []proposal{s.aboutReminder("reminders.update", f, "text", s.place)}
	}
	if s.place == "" || holdsAny(s.place, "said says told") {
		return nil
	}
	request := replacedWords(s.subject, s.place, f.conversation)
	if s.subject == "" {
		if !s.says("meant mean said typo correction mistake") && !holdsDigit(s.place) { // "make it quick" gives no new name
			return nil
		}
		meant := "I meant " + s.place
		request = restated(meant, tokenize(meant), f.conversation)
	}
	if request != "" {
		return []proposal{{request: request, found: true}}
	}
	name := f.name("tasks.update", registry.Thing{Kind: registry.SingleTaskThing, Name: s.subject})
	task, found := f.conversation.Describe(registry.Thing{Kind: registry.SingleTaskThing, Name: name})
	if name == "" || !found || !s.says("swap replace change rename switch substitute") {
		return nil
	}
	return []proposal{{tool: "tasks.update", found: true, args: arguments("task", name, "title", withWords(task.Title, s.subject, s.place))}}
}

// isRinging reports whether a reminder has just gone off, and the talk has not turned from it.
func (f finder) isRinging() bool {
	fired := registry.Thing{Kind: registry.SnoozableReminderThing, State: registry.FiredState}
	return f.has("reminders.snooze", fired) && f.has("reminders.snooze", registry.Thing{Kind: registry.ReminderTopicThing})
}

func proposeSnooze(s sketch, f finder) []proposal {
	at := withoutWords(s.time, "more extra another")
	if minutes, counted := strings.CutPrefix(at, "in "); counted && words.IsDigits(minutes) {
		at = minutes
	}
	_, isLength := remind.Length(at)
	if at != "" && !isLength && !when.Is(remind.TrimUntil(at)) {
		return nil
	}
	if s.says("snooze") {
		return []proposal{{tool: "reminders.snooze", named: true, args: arguments("reminder", s.subject, "kind", s.kind(), "at", s.which, "when", at)}}
	}
	return []proposal{{tool: "reminders.snooze", found: s.subject == "" && f.isRinging(), args: arguments("reminder", s.subject, "when", at, "fired", "true")}}
}
