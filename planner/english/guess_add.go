package english

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"errand/internal/remind"
	"errand/internal/todo"
	"errand/internal/when"
	"errand/internal/words"
	"errand/planner/rank"
	"errand/registry"
)

// Words that say what kind of thing is wanted.
const (
	remindingWords = "remind reminder reminders reminded reminding nudge ping prompt alert notify"
	wakingWords    = "wake woken waking awake awaken wakeup wake-up up"
	boardWords     = "task tasks todo todos chore chores"
	calendarWords  = "calendar calender diary"
)

// proposeAddition reads a sketch that wants something new kept.
func proposeAddition(s sketch, f finder) []proposal {
	namesNothing := todo.AllAmong(wordsOf(s.subject), "it that this them those one me us something nothing")
	pointsElsewhere := namesNothing || s.subject == "" && s.says("it that this them")
	givesDeadline := s.intent == rank.Task && s.time != "" && !s.namesBoard() // "that needs doing by sunday"
	if pointsElsewhere && givesDeadline && f.conversation.Changed() {
		s.subject = ""
		return proposeMove(s, f)
	}
	if pointsElsewhere && s.says("list") && !s.says("me us nothing") && s.subject != "nothing" && !f.conversation.HasModel() { // the tool asks what
		s.subject = ""
		pointsElsewhere = false
	}
	isAboutTiming := s.intent == rank.Alarm || s.intent == rank.Timer
	if asksOutright(s.text) || pointsElsewhere && !isAboutTiming || s.which != "" {
		return nil
	}
	if (s.kind() != "" || s.says(boardWords)) && s.says(changingVerbs+" instead check earlier sooner") {
		return nil
	}
	switch s.intent {
	case rank.Remind:
		return proposeReminder(s)
	case rank.Alarm:
		return proposeAlarm(s)
	case rank.Timer:
		return proposeTimer(s)
	case rank.Task:
		if s.says("remind reminder") && !s.namesBoard() && !s.says("list no") {
			return proposeReminder(s)
		}
		return proposeTask(s)
	case rank.Item:
		return proposeItem(s, f)
	case rank.Event:
		return proposeEvent(s, f)
	case rank.Note:
		return proposeText(s, "notes.create", s.says("note notes jot write idea"))
	}
	return proposeText(s, "memory.remember", s.says("remember memorise memorize note notes"))
}

func proposeReminder(s sketch) []proposal {
	named := s.says(remindingWords)
	switch {
	case !named && s.time == "":
		return proposeTask(s)
	case !named && (s.subject == "" || !when.Is(s.time)), s.subject == "" && s.says("my of about"):
		return nil
	}
	s.subject = strings.TrimPrefix(trimReminderLink(s.subject), "forgetting ")
	countsFromSomething := s.says("before after ahead") && !s.says("forget") || s.time != "" && !when.Is(s.time)
	if countsFromSomething && s.subject == "" {
		return nil
	}
	if countsFromSomething { // the tool asks when
		s.time = ""
	}
	return []proposal{{tool: "reminders.create", named: named, args: arguments("text", s.subject, "when", s.time)}}
}

func proposeAlarm(s sketch) []proposal {
	named := s.says("alarm alarms alert wake woken wakeup wake-up")
	if !named && s.time == "" {
		return nil
	}
	text := s.subject
	if s.says(wakingWords) && !strings.Contains(strings.ToLower(s.text), "set up") {
		text = remind.WakeUp
	}
	return []proposal{{tool: "reminders.create", named: named, args: arguments("kind", "alarm", "text", text, "when", s.time)}}
}

func proposeTimer(s sketch) []proposal {
	named := s.says("timer timers countdown counting")
	if _, isLength := remind.Length(s.time); !named && !isLength {
		return nil
	}
	return []proposal{{tool: "reminders.create", named: named, args: arguments("kind", "timer", "text", s.subject, "when", s.time)}}
}

// namesBoard reports whether the carriers speak of the person's tasks.
func (s sketch) namesBoard() bool {
	for i, t := range s.carriers {
		if t.word == "to" && words.Among(wordOf(s.carriers, i+1), "do dos") && (s.says("list") || words.Among(wordOf(s.carriers, i-1), "my the")) {
			return true
		}
	}
	return s.says(boardWords)
}

func proposeTask(s sketch) []proposal {
	named := s.namesBoard() || s.says("list")
	meansOldTask := s.says("task") && words.Among(wordAt(s.subject, 0), "finish complete") && !s.says("add new create make")
	losesWords := s.time != "" && !when.Is(s.time) // "by the shed" is no deadline
	if s.subject == "" && !named || meansOldTask || losesWords {
		return nil
	}
	return []proposal{{tool: "tasks.create", named: named, args: arguments("title", s.subject, "due", s.time, "list", s.list())}}
}

// list is the words for the named list that a message speaks of, or "".
func (s sketch) list() string {
	ref, _ := todo.ParseList(s.place + " list")
	switch {
	case s.place == "" && s.says("shopping grocery groceries"), holdsAny(s.place, "week's weeks today's") && holdsAny(s.place, "shopping grocery"):
		return todo.Shopping
	case s.place == "" || ref.Board:
		return ""
	case s.says("list lists") && !strings.HasSuffix(s.place, "list"):
		return s.place + " list"
	}
	return s.place
}

func proposeItem(s sketch, f finder) []proposal {
	if s.namesBoard() {
		return proposeTask(s)
	}
	isErrand := words.Among(wordAt(s.subject, 0), "call ring phone email text pay") && !s.says("list")
	isNoThing := isErrand || when.Is(s.subject)
	if isNoThing || s.says("move swap switch transfer clear wipe delete remove") {
		return nil
	}
	if s.says("no not") { // "no more tea or sugar"
		s.subject = strings.ReplaceAll(s.subject, " or ", " and ")
	}
	list := s.list()
	named := s.says("list lists") || todo.IsShopping(list) && s.says("add put")
	goesOn := s.says("too also and plus well") && f.has("tasks.create", registry.Thing{Kind: registry.NewTaskTopicThing})
	switch {
	case s.subject == "" && (!named || s.says("me us")):
		return nil
	case list != "":
	case s.subject == "" && s.says("new create start make"):
		list = "a new list"
	case named, goesOn && f.has("tasks.create", registry.Thing{Kind: registry.ListThing, Name: "the list"}):
		list = "the list"
	default:
		list = todo.Shopping
	}
	onList := func(list string) proposal {
		return proposal{tool: "tasks.create", named: named, args: arguments("title", s.subject, "list", list, "due", s.time)}
	}
	isShop := words.Among(s.beforePlace(), "from at in")
	if named || s.place != "" && !isShop {
		return []proposal{onList(list)}
	}
	if goesOn && list == "the list" {
		return []proposal{{tool: "tasks.create", found: true, args: arguments("title", s.subject, "list", list)}}
	}
	return []proposal{onList(list), onList(todo.Shopping)} // "from the chemist" names a shop, unless there is such a list
}

// occasion is an appointment's subject with whatever stands between its pieces: "Mum's got the podiatrist".
func (s sketch) occasion() string {
	if !s.isScattered() {
		return s.subject
	}
	first := slices.Index(s.roles, rank.Subject)
	last := first
	for i := first; i < len(s.roles) && s.roles[i] != rank.Time; i++ {
		if s.roles[i] != rank.Carrier {
			last = i
		}
	}
	return quote(s.text, s.tokens[first:last+1])
}

// particulars is what follows an appointment's time and says who it is with, or where, if the subject has left that out.
func (s sketch) particulars() string {
	start := len(s.roles)
	for start > 0 && s.roles[start-1] != rank.Time {
		start--
	}
	_, end := closing(s.tokens)
	tail := s.tokens[start:max(start, end)]
	if start == 0 || len(tail) < 2 || strings.Contains(s.subject, quote(s.text, tail[len(tail)-1:])) {
		return ""
	}
	if !words.Among(tail[0].word, "with in at") || holdsWord(tail, calendarWords+" "+remindingWords+" schedule agenda events") {
		return ""
	}
	return quote(s.text, tail)
}

// toOrUntil finds the "10 to 11" that may be an hour, or ten minutes short of one.
var toOrUntil = regexp.MustCompile(`(^|day )(5|10) to \d{1,2}$`)

// proposeEvent puts an appointment in the calendar if its hour is known. Otherwise, and in a group, it sets a reminder.
func proposeEvent(s sketch, f finder) []proposal {
	named := s.says(calendarWords)
	s.subject = strings.TrimPrefix(strings.TrimPrefix(s.occasion(), "a "), "an ")
	if s.subject != "" {
		s.subject = strings.TrimSpace(s.subject + " " + s.particulars())
	}
	entry := proposal{tool: "calendar.create", named: named, args: arguments("title", s.subject, "when", s.time)}
	if named && s.says("family household shared joint") {
		entry.args = append(entry.args, arguments("calendar", "family")...)
	}
	if named {
		return []proposal{entry}
	}
	moment, err := when.Resolve(s.time, f.conversation.Times())
	unreadable := err != nil && (!moment.HasDay || errors.Is(err, when.ErrPast))
	if s.subject == "" || unreadable {
		return nil
	}
	isEvening := holdsAny(s.subject, "dinner supper drinks party pub concert gig cinema night evening")
	isBareHour := moment.HasClock && !holdsPart(s.time, "am", "a.m", "pm", "p.m", "morning", "noon", "evening", "night")
	switch {
	case isBareHour && isEvening && moment.At.Hour() < 12:
		s.time += " in the evening"
	case isBareHour && holdsAny(s.subject, "breakfast") && moment.At.Hour() > 12:
		s.time += " in the morning"
	}
	entry.args = arguments("title", s.subject, "when", s.time)
	reminder := proposal{tool: "reminders.create", args: arguments("text", s.subject, "when", s.time)}
	mayBeMusing := len(s.carriers) == 0 || holdsAny(s.subject, "lot plan to") // "karaoke tonight"
	reminder.doubtful = !holdsDigit(s.time) && !holdsAny(s.subject, occasions) && mayBeMusing
	reminder.doubtful = reminder.doubtful || toOrUntil.MatchString(s.time)
	if !isEventSchedule(moment) || reminder.doubtful || s.says(remindingWords) || !f.has(entry.tool, ownCalendar(nil)) {
		return []proposal{reminder}
	}
	return []proposal{entry, reminder}
}

// verdicts end a remark on how something is, which is no lasting fact.
const verdicts = "broken dead lost missing slow down full empty late fun great good nice lovely amazing bad awful terrible annoying boring rubbish " +
	"sick ill poorly tired stupid weird hard easy urgent expensive cold hot dirty ready"

// proposeText keeps a fact or a note, with any time and place in it as they were typed.
func proposeText(s sketch, tool string, named bool) []proposal {
	first := -1
	last := -1
	for i, role := range s.roles {
		if role == rank.Carrier {
			continue
		}
		if first < 0 {
			first = i
		}
		last = i
	}
	if s.subject == "" {
		return nil
	}
	for first > 0 && !s.tokens[first].apart && words.Among(s.tokens[first-1].word, "my our the i we have") {
		first--
	}
	said := s.tokens[first : last+1]
	isPassing := holdsWord(said, "today tonight currently again still") || words.Among(said[0].word, "it this that") || leading(said, apologies) > 0
	isWhereabouts := leading(said, sequences("i am in, i am at, i am on, we are in, we are at, we are on")) > 0 && holdsWord(said, "now")
	isVerdict := words.Among(said[len(said)-1].word, verdicts) && !holdsWord(said, factNouns+" name called") || said[len(said)-1].word == "wrong"
	if !named && (len(said) < 3 || isPassing || isWhereabouts || isVerdict) {
		return nil
	}
	corrects := !named && holdsWord(said, "not") && holdsDigit(s.subject) // "it is the 4th, not the 3rd"
	return []proposal{{tool: tool, named: named, doubtful: corrects, args: arguments("text", quote(s.text, said))}}
}
