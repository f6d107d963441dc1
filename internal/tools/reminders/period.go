package reminders

import (
	"strings"
	"time"

	"errand/internal/tools/pick"
	"errand/internal/when"
	"errand/registry"
	"errand/store"

	"errand/internal/words"
)

// stretch reads words as the time that they cover. A time of day covers one minute.
func stretch(env registry.Env, text string) (gap store.Gap, ok bool) {
	text = strings.TrimPrefix(text, "for ")
	from, to, err := when.Period(text, pick.Ref(env), false)
	if err != nil {
		return gap, false
	}
	if m, err := when.Resolve(text, pick.Ref(env)); err == nil && namesHour(text, m) {
		from, to = m.At, m.At.Add(time.Minute)
	}
	return store.Gap{From: from.UTC(), To: to.UTC()}, true
}

// cutDay takes the day off the front of "friday's pills". It returns no day if there is none.
func cutDay(text string) (day, rest string) {
	said := strings.Fields(text)
	for n := 1; n <= min(len(said), 2); n++ {
		owner := strings.ToLower(strings.Join(said[:n], " "))
		for _, ending := range []string{"'s", "’s", "s"} {
			day, ok := strings.CutSuffix(owner, ending)
			// With no apostrophe, "fridays" is every Friday.
			if ok && when.Is(day) && (ending != "s" || words.Among(day, "today tonight tomorrow")) {
				return day, strings.Join(said[n:], " ")
			}
		}
	}
	return "", text
}

// namesHour tells "at 9" from "in the morning", which resolves to the same time.
func namesHour(text string, m when.Moment) bool {
	said := fields(text)
	for _, word := range said {
		if isClock(word) {
			return true
		}
	}
	return m.HasClock && !words.Among(wordAt(said, len(said)-1), "morning afternoon evening night tonight")
}

// during returns the rows that come at a time or in a period. An hour with no day means any day.
func during(env registry.Env, rows []entry, text string) []entry {
	m, err := when.Resolve(text, pick.Ref(env))
	if err == nil && !m.HasDay && namesHour(text, m) {
		layout := "3:04"
		if lower := strings.ToLower(text); strings.ContainsAny(lower, "m") { // am, pm, morning, midnight
			layout = "15:04"
		}
		return keep(rows, func(e entry) bool {
			due := e.due()
			return due != nil && due.In(env.Now.Location()).Format(layout) == m.At.Format(layout)
		})
	}
	gap, ok := stretch(env, text)
	return keep(rows, func(e entry) bool { return ok && e.within(gap) != nil })
}

// within returns the first time that it comes in a stretch of time, or nil.
func (e entry) within(gap store.Gap) *time.Time {
	at := e.due()
	if at != nil && at.Before(gap.From) && own(e) && !e.Paused {
		if at = e.NextAt; at.Before(gap.From) {
			at, _ = e.After(gap.From.Add(-time.Second), when.Next) // a rule that cannot be read has no times
		}
	}
	if at == nil || at.Before(gap.From) || !at.Before(gap.To) {
		return nil
	}
	return at
}

// outlasts reports whether text names a day, and the series comes on other days of the week too.
func (e entry) outlasts(env registry.Env, text string) bool {
	m, err := when.Resolve(strings.TrimPrefix(text, "for "), pick.Ref(env))
	if err != nil || !m.HasDay || m.Rule != "" || e.Rule == "" {
		return false
	}
	gap, _ := stretch(env, text)
	next, _ := e.After(gap.To, when.Next) // a rule that cannot be read has no times
	return next != nil && next.In(m.At.Location()).Weekday() != m.At.Weekday()
}
