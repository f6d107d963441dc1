package when

import (
	"strconv"
	"strings"
	"time"
)

// Say words an instant in now's zone: "tomorrow (Tue) at 8:30 AM".
func Say(t, now time.Time) string {
	return SayDay(t, now) + " at " + SayClock(t.In(now.Location()))
}

// SayDay words a day in now's zone: "today", "tomorrow (Tue)", "Fri 12 Mar".
func SayDay(t, now time.Time) string {
	t = t.In(now.Location())
	switch dayOf(t).Sub(dayOf(now)) {
	case 0:
		return "today"
	case 24 * time.Hour:
		return t.Format("tomorrow (Mon)")
	case -24 * time.Hour:
		return "yesterday"
	}
	if t.Year() != now.Year() {
		return t.Format("Mon 2 Jan 2006")
	}
	return t.Format("Mon 2 Jan")
}

// SayClock words a time of day in its own zone: "8:30 AM".
func SayClock(t time.Time) string { return t.Format("3:04 PM") }

// SayDuration words a length in its largest unit and the next: "1 hour 30 minutes".
func SayDuration(d time.Duration) string {
	units := [...]struct {
		size time.Duration
		name string
	}{{24 * time.Hour, "day"}, {time.Hour, "hour"}, {time.Minute, "minute"}, {time.Second, "second"}}
	d = d.Abs().Round(time.Second)
	for i, u := range units[:3] {
		next := units[i+1]
		if d < u.size {
			continue
		}
		d = d.Round(next.size)
		if i > 0 && d == units[i-1].size {
			return sayCount(1, units[i-1].name)
		}
		said := sayCount(int(d/u.size), u.name)
		if rest := int(d % u.size / next.size); rest > 0 {
			said += " " + sayCount(rest, next.name)
		}
		return said
	}
	return sayCount(int(d/time.Second), "second")
}

func sayCount(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func sayOrdinal(n int) string {
	suffix := "th"
	if n%10 >= 1 && n%10 <= 3 && n%100/10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[n%10-1]
	}
	return strconv.Itoa(n) + suffix
}

func sayList(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}
