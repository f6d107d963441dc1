package english

import (
	"regexp"
	"strings"
	"time"

	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
)

func calendarCreatePhrases() []string {
	const (
		add    = "(add|put|schedule|book|enter|pop|stick)"
		onto   = " (to|on|in|into|onto) "
		rest   = " [for {length:duration}] [{when}]"
		at     = " [at {location:venue}]"
		event  = "(add|create|new|schedule|make) [a|an] [new] "
		called = " [called|named|titled|for] {title}"
	)
	phrases := []string{
		"(schedule|book|set up) [a|an] {title:meeting} [for {length:duration}] {when}",
		event + "[calendar] event" + called + rest,
		event + "(family|shared|household) event" + called + rest + " -> calendar=family",
		"~[add|book|schedule|put in] {title:occasion} {when:hours}" + at + " -> @bare",
		"~schedule {title:occasion} {when:time} -> @bare",
		"~[i am|we are|i will be|we will be] {title:absence} {when:times} -> @run",
		"~(block|block out|block off) {when:times} for {title:occasion}",
	}
	for _, calendar := range []string{
		myCalendar + " ", "(my|the|our) {calendar:calendar} " + calendarNoun + " ", "{calendar:kept} " + calendarNoun + " ",
	} {
		phrases = append(phrases,
			add+" {title}"+onto+calendar+at+rest,
			add+" {title}"+onto+calendar+"[for] {when:times}"+at,
			add+" {title}"+onto+calendar+"[for] {when:times} {@particulars:particulars}",
			add+" {title} {when:long}"+onto+calendar,
			"(add|put)"+onto+calendar+"{title}"+rest,
		)
	}
	return append(phrases, "{calendar:kept} calendar: {title}"+rest)
}

// checkNewEvent leaves "put that on my calendar" to a model, which can see what "that" is. It takes out of a
// title what is left there of its time.
func checkNewEvent(m *Match) error {
	if m.Is("@particulars") {
		m.Set("title", m.Get("title")+" "+m.Get("@particulars"))
	}
	title := m.Get("title")
	if m.Is("when") && !m.Is("length") {
		if rest, length := when.CutLength(title); length > 0 && rest != "" {
			m.Set("length", when.SayDuration(length))
			title = rest
		}
		if rest := strings.TrimSpace(allDay.ReplaceAllString(title, "")); rest != title && rest != "" {
			m.Set("length", "all day")
			title = rest
		}
		m.Set("title", title)
	}
	if m.Is("@run") {
		return declineIf(!isRunOfDays(m.Get("when"), m.Times()) || IsQuestion(m.Text))
	}
	isPlain := when.Repeats(m.Get("when")) || holdsAny(title, occasions)
	return declineIf(words.IsThat(title) || m.Is("@bare") && (!isPlain || IsQuestion(m.Text)))
}

// checkEventTitle is for the answer to "What should I call it?".
func checkEventTitle(m *Match) error { return declineIf(words.IsThat(m.Get("title"))) }

// ownCalendar exists wherever the person has a calendar to themselves, which is not in a group.
func ownCalendar(*Match) registry.Thing {
	return registry.Thing{Kind: registry.CalendarThing, Name: "errand"}
}

var allDay = regexp.MustCompile(`(?i),? ?\ball[ -]day\b( on\b)?`)

func anyMonday() when.Ref {
	return when.Ref{Now: time.Date(2028, time.January, 3, 0, 0, 0, 0, time.UTC)}
}

// isEventTime takes a time with all that an event's may have: "friday 6pm to sunday 4pm", "mondays at 4 for an hour".
func isEventTime(text string) bool {
	text, _ = when.CutLength(strings.TrimSpace(allDay.ReplaceAllString(text, "")))
	return text != "" && !words.IsDigits(text) && (when.Is(text) || isCalendarPeriod(text))
}

// isLongTime takes those of them that a search for a time would find only a part of.
func isLongTime(text string) bool { return !when.Is(text) && isEventTime(text) }

// isHours takes a day or a repeat with a start and an end: "every tuesday 4-5".
func isHours(text string) bool {
	m, err := when.Resolve(text, anyMonday())
	_, closes := when.Closing(text, m.At)
	return err == nil && closes && m.HasDay && when.Step(m.Rule, m.Wall) == 0
}

// isEventName takes a few words that can be all of an event's name.
func isEventName(text string) bool {
	const others = " me my we our remind reminder alarm timer task note remember quiet hours free busy available open closed cancel cancelled move moved skip pause " +
		"briefing email mail message text backup"
	return !startsWithVerb(text) && !holdsAny(text, sentenceWords+others) && len(when.Find(text)) == 0
}

// areParticulars takes who an event is with, or what it is in: "with Sam", "in the garden".
func areParticulars(text string) bool {
	return words.Among(wordAt(text, 0), "with in") && strings.Contains(text, " ") && isEventName(text) && !holdsAny(text, "and then alert invite "+calendarWords)
}

// isAbsence takes "on holiday" and "away".
func isAbsence(text string) bool {
	return withoutWords(text, "on a an annual family work business holiday holidays vacation away leave trip") == ""
}

func isRunOfDays(text string, ref when.Ref) bool {
	m, err := when.Resolve(text, ref)
	return err == nil && !m.HasClock && isEventSchedule(m)
}

// isShortMeeting takes "meeting with Sam", but no longer text, which may ask for more than an entry.
func isShortMeeting(text string) bool {
	if wordAt(text, 0) != "meeting" || strings.Count(text, " ") > 3 {
		return false
	}
	return !strings.Contains(text, " ") || strings.Contains(text, " with ")
}

// isEventSchedule reports whether a stated time is an event's: it has an hour or is a run of days, and comes at most daily.
func isEventSchedule(m when.Moment) bool {
	isRun := !m.LastDay.IsZero() || m.Listed && m.Ranged
	isFrequent := when.Step(m.Rule, m.Wall) != 0 || strings.Contains(m.Rule, "BYHOUR")
	return (m.HasClock || isRun) && !isFrequent
}
