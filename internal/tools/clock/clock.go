// Package clock tells the time and the date, here and elsewhere, and counts the days between dates.
package clock

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"errand/internal/tools/pick"
	"errand/internal/when"
	"errand/registry"
)

const (
	traits     = registry.Groups | registry.Unattended
	dateLayout = "Monday 2 January 2006"
)

// Tools returns the family.
func Tools() []*registry.Tool { return []*registry.Tool{nowTool(), betweenTool()} }

func slots() []registry.Slot {
	return []registry.Slot{
		{Name: "zone", Width: 5, Accept: func(text string) bool {
			_, ok := zoneOf(text)
			return ok
		}},
		{Name: "place", Free: true, Accept: func(text string) bool {
			return len(strings.Fields(text)) <= 5 && !when.Is(text) && !when.Is("in "+text)
		}},
		{Name: "day", Accept: isDay},
		// "What is tomorrow" may ask for plans, but "what is 90 days from now" only asks for a date.
		{Name: "counted", Accept: func(text string) bool {
			return holds(text, "days", "weeks", "months", "years", "easter", "christmas", "thanksgiving", "halloween") && isDay(text)
		}},
		{Name: "delay", Accept: func(text string) bool { return holds(text, "hour", "min") && when.Is(text) }},
		{Name: "hour", Width: 6, Holds: "0 noon midday midnight oclock am pm past", Accept: when.Is},
	}
}

func holds(text string, parts ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// isDay reports whether words name a day, even an impossible one.
func isDay(text string) bool {
	if len(text) > 80 {
		return false
	}
	_, err := dayOf(text, when.Ref{Now: time.Unix(0, 0).UTC()}, false)
	return !errors.Is(err, when.ErrUnclear)
}

// dayOf reads a day. Past says which way a date with no year looks.
func dayOf(text string, ref when.Ref, past bool) (time.Time, error) {
	text = strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(text), "'s"), "’s")
	switch text {
	case "", "now", "todays":
		text = "today"
	case "tomorrows", "yesterdays":
		text = strings.TrimSuffix(text, "s")
	}
	day, err := when.Date(text, ref)
	// A year too early to be read as one would be taken for a time of day.
	year, _ := strconv.Atoi(text[strings.LastIndexByte(text, ' ')+1:])
	if year >= 1000 && year < 1900 && year != day.Year() {
		return day, errors.New("That year is too far back for me to work out.")
	}
	if err == nil && past && day.After(ref.Now) {
		if from, _, err := when.Period(text, ref, true); err == nil {
			return from, nil
		}
	}
	return day, err
}

// readDay is dayOf with an error fit to show.
func readDay(env registry.Env, text string, past bool) (time.Time, error) {
	day, err := dayOf(text, pick.Ref(env), past)
	if err != nil {
		return day, registry.Refuse("%v", err)
	}
	return day, nil
}

// daysBetween counts calendar days, whatever the clocks do meanwhile.
func daysBetween(from, to time.Time) int {
	number := func(t time.Time) int64 {
		return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC).Unix() / (24 * 60 * 60)
	}
	return int(number(to) - number(from))
}
