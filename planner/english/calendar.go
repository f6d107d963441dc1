package english

import (
	"strings"

	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
)

func calendarRules() []Rule {
	slots := []Slot{
		{Name: "padding", Accept: isCalendarPadding},
		{Name: "calendar", Width: 3, Accept: func(text string) bool {
			return !words.Listed(text, "google own") && !holdsAny(text, "to on in into onto my our")
		}},
		{Name: "meeting", Accept: isShortMeeting},
		{Name: "period", Accept: isCalendarPeriod},
		{Name: "days", Accept: func(text string) bool { return strings.Contains(text, "eek") && isCalendarPeriod(text) }},
		// A day close by is for the day's overview, which shows its tasks too.
		{Name: "dated", Accept: func(text string) bool { return holdsAny(text, calendarMonths) && isCalendarPeriod(text) }},
		{Name: "whose", Accept: isPossessivePeriod},
		{Name: "kept", Width: 1, Accept: func(text string) bool {
			return words.IsHousehold(strings.ToLower(text)) || words.Listed(text, "errand errand's errands")
		}},
		{Name: "times", Width: 24, Accept: isEventTime},
		{Name: "long", Width: 24, Holds: "for to until till day all-day 0", Accept: isLongTime},
		{Name: "hours", Width: 24, Holds: "0", Accept: isHours},
		{Name: "repeat", Width: 24, Accept: when.Repeats},
		{Name: "absence", Width: 4, Holds: "holiday holidays vacation away leave trip", Accept: isAbsence},
		{Name: "occasion", Width: 5, Free: true, Accept: isEventName},
		{Name: "venue", Width: 12, Free: true, Accept: isEventPlace},
		{Name: "particulars", Width: 5, Holds: "with in", Free: true, Accept: areParticulars},
		{Name: "room", Width: 6, Free: true, Accept: isRoom},
		shiftSlot(),
	}
	return []Rule{
		{
			Tool:    "calendar.list",
			Phrases: calendarListPhrases(),
			Slots:   slots,
			Keywords: "calendar agenda schedule scheduled diary meeting meetings appointment appointments event events free busy available booked plans upcoming " +
				"calender happening marked birthday anniversary vacation holiday party reminder",
			Check:  checkEventQuestion,
			Target: listedEvent,
		},
		{
			Tool:     "calendar.share",
			Phrases:  calendarSharePhrases(),
			Keywords: "share unshare private",
		},
		{
			Tool:     "calendar.update",
			Phrases:  calendarUpdatePhrases(),
			Slots:    slots,
			Keywords: "event rename location venue longer shorter extend shorten invite uninvite guest guests",
			Check:    checkEventUpdate,
			Target:   updatedEvent,
		},
		{
			Tool:     "calendar.create",
			Phrases:  calendarCreatePhrases(),
			Slots:    slots,
			Keywords: "calendar event meeting appointment schedule book invite block mark birthday anniversary party lunch dinner",
			Check:    checkNewEvent,
			Target:   ownCalendar,
			Amended:  checkEventTitle,
		},
		{
			Tool:     "calendar.move",
			Phrases:  calendarMovePhrases(),
			Slots:    slots,
			Keywords: "calendar event meeting appointment move reschedule postpone push",
			Check:    checkEventMove,
			Target:   eventOnItsDay,
		},
		{
			Tool:     "calendar.cancel",
			Phrases:  calendarCancelPhrases(),
			Slots:    slots,
			Keywords: "calendar event meeting appointment cancel delete remove clear erase party lunch dinner",
			Check:    checkStatedEvent,
			Target:   eventOnItsDay,
		},
		{
			Tool: "calendar.use",
			Phrases: []string{
				"(put|add|save) [my] new events (in|on|to|into) [my|the] {calendar} " + calendarNoun,
				"use [my|the] {calendar} " + calendarNoun + " (for new events|by default|from now on)",
				"(change|set|choose) [my|the] (default|usual) " + calendarNoun + " [to {calendar}]",
			},
			Slots:    slots,
			Keywords: "default calendar",
		},
		{Tool: "calendar.link", Phrases: calendarLinkPhrases(), Keywords: "ics ical webcal subscribe"},
		{
			Tool:     "calendar.unlink",
			Phrases:  []string{"(revoke|delete|remove|cancel|disable|kill|stop|turn off|switch off) [my|the] " + calendarLink},
			Keywords: "ics revoke",
		},
	}
}

// checkEventQuestion keeps "where is Sam" from being about lunch with Sam.
func checkEventQuestion(m *Match) error {
	if !m.Is("@named") {
		return nil
	}
	event, _ := m.conversation.Describe(registry.Thing{Kind: registry.EventThing, Name: m.Get("query")})
	return declineIf(!event.IsNamed)
}

func listedEvent(m *Match) registry.Thing {
	return registry.Thing{Kind: registry.ListedEventThing, Name: m.Get("query"), When: m.Get("from"), State: m.Get("show")}
}

func eventOnItsDay(m *Match) registry.Thing {
	if m.Is("@unknown") {
		return registry.Thing{}
	}
	event := m.Thing("event")
	event.When = m.Get("on")
	return event
}

// checkEventMove lets "actually 6:30" count only straight after a receipt.
func checkEventMove(m *Match) error {
	settleShift(m, "when")
	if m.Is("@fresh") && !m.conversation.Changed() {
		return errDeclined
	}
	return checkStatedEvent(m)
}

// checkStatedEvent lets a statement count only if it names the event outright.
func checkStatedEvent(m *Match) error {
	if m.Is("@unknown") {
		return declineIf(!isUnknownEvent(m))
	}
	return declineIf(m.Is("@stated") && (IsQuestion(m.Text) || !namesEventOutright(m)))
}

func isCalendarPadding(text string) bool {
	for word := range strings.FieldsSeq(text) {
		if !words.Among(strings.ToLower(strings.Trim(word, ",.?!")), calendarPadding) {
			return false
		}
	}
	return true
}

func isCalendarPeriod(text string) bool {
	last := text[strings.LastIndexByte(text, ' ')+1:]
	timed := words.Among(strings.ToLower(last), calendarPeriodEnds) || strings.ContainsAny(text, "0123456789")
	if !timed || strings.Count(text, " ") > 6 {
		return false
	}
	_, _, err := when.Period(text, anyMonday(), false)
	return err == nil
}

// isPossessivePeriod takes "friday's".
func isPossessivePeriod(text string) bool {
	period := when.WithoutPossessive(text)
	return period != text && isCalendarPeriod(period)
}
