package when

import (
	"errors"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"
)

// mondayMorning is 07:42 on 8 March 2027 in New York, six days before the clocks go forward.
func mondayMorning(t testing.TB) Ref {
	t.Helper()
	zone, err := time.LoadLocation("America/New_York")
	if err != nil {
		t.Fatal(err)
	}
	return Ref{Now: time.Date(2027, 3, 8, 7, 42, 0, 0, zone)}
}

const shown = "Jan 2 15:04 MST"

// read finds a time at the end of a request, all of it, and resolves it.
func read(t *testing.T, text string, ref Ref) (Moment, error) {
	t.Helper()
	request := "remind me to stretch " + text
	if found := join(request, Find(request)); found != text {
		t.Errorf("found %q in %q", found, request)
	}
	return Resolve(text, ref)
}

func TestTimes(t *testing.T) {
	for want, texts := range map[string]string{
		"Mar 8 08:00 EST":  "at 8|8am|at eight o'clock",
		"Mar 8 09:12 EST":  "in an hour and a half|in 90 mins|in 1.5 hours|in 1 1/2 hours|in 1½ hours|in 1 ½ hrs|in 1 and 1/2 hours|in 1h30",
		"Mar 8 15:00 GMT":  "3pm London time",
		"Mar 8 16:15 EST":  "quarter past 4|at 4.15pm|at 1615|16:15",
		"Mar 8 18:00 EST":  "at 6|this evening|6 P.M.",
		"Mar 8 19:00 EST":  "at 7|tonight at 7",
		"Mar 9 00:00 EST":  "at midnight|at 12am",
		"Mar 9 07:42 EST":  "this time tomorrow|tomorrow at the same time|in a day",
		"Mar 9 08:30 EST":  "tmrw 830|at half past 8 tomorrow|2moro at 8:30",
		"Mar 9 09:00 EST":  "tomorrow|tuesday|tomorrow morning|3/9|on 9 March",
		"Mar 11 12:00 EST": "thurs noon",
		"Mar 13 14:40 EST": "2h before Sat 4:40pm|2 hours before 4:40pm on Saturday|2 hours before March 13 at 16:40",
		"Mar 13 16:40 EST": "Sat 4:40pm",
		"Mar 15 09:00 EDT": "monday|next week|a week today",
		"Mar 16 18:00 EDT": "next Tue evening",
		"Mar 22 09:00 EDT": "a fortnight today",
		"Mar 31 09:00 EDT": "end of the month",
		"Apr 1 06:00 EDT":  "2027-04-01T10:00:00Z|2027-04-01 06:00",
		"Apr 3 09:00 EDT":  "the 3rd|on the third of April",
		"Jun 22 09:00 EDT": "twenty second of June|June twenty second|the twenty-second of june",
		"Nov 7 01:30 EDT":  "Nov 7 at 1:30am",
		"Dec 23 09:00 EST": "2 days before christmas",
	} {
		for text := range strings.SplitSeq(texts, "|") {
			if m, err := read(t, text, mondayMorning(t)); err != nil || m.At.Format(shown) != want || m.Rule != "" {
				t.Errorf("%q: got %+v, %v, want %s", text, m, err, want)
			}
		}
	}
}

func TestRef(t *testing.T) {
	now := mondayMorning(t).Now
	six := time.Date(2027, 3, 8, 18, 0, 0, 0, now.Location())
	for _, tc := range []struct {
		text string
		ref  Ref
		want string
	}{
		{"3/4", Ref{Now: now, DayFirst: true}, "Apr 3 09:00 EDT"},
		{"25/3", Ref{Now: now}, "Mar 25 09:00 EDT"},
		{"7", Ref{Now: now, Base: six}, "Mar 8 19:00 EST"},
		{"to friday", Ref{Now: now, Base: six}, "Mar 12 18:00 EST"},
		{"same time tomorrow", Ref{Now: now, Base: six}, "Mar 9 18:00 EST"},
		{"an hour later", Ref{Now: now, Base: six}, "Mar 8 19:00 EST"},
		{"6", Ref{Now: now, Waking: true}, "Mar 9 06:00 EST"},
		{"in 12 hours", Ref{Now: six.AddDate(0, 0, 5).Add(3 * time.Hour)}, "Mar 14 10:00 EDT"},
	} {
		if m, err := Resolve(tc.text, tc.ref); err != nil || m.At.Format(shown) != tc.want {
			t.Errorf("%q: got %v, %v, want %s", tc.text, m.At, err, tc.want)
		}
	}
}

func TestSkippedHour(t *testing.T) {
	m, err := read(t, "sunday at 2:30am", mondayMorning(t))
	if err != nil || !m.Skipped || m.Wall != "2027-03-14T02:30:00" || m.At.Format(shown) != "Mar 14 03:30 EDT" {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestRefusals(t *testing.T) {
	for want, texts := range map[error]string{
		ErrImpossible: "Feb 30|at 25:00|tomorrow at 7:75|on 31/4|Feb 29 2027|in 99999999999 years|every second|every 0 days|every day until yesterday",
		ErrPast:       "yesterday|today at 6am|March 1 2027|2 hours ago",
		ErrUnclear:    "tuesday March 10|twice a week",
	} {
		for text := range strings.SplitSeq(texts, "|") {
			if _, err := read(t, text, mondayMorning(t)); !errors.Is(err, want) {
				t.Errorf("%q: got %v, want %v", text, err, want)
			}
		}
	}
	if _, err := Resolve("today", Ref{Now: mondayMorning(t).Now.Add(5 * time.Hour)}); !errors.Is(err, ErrNeedsClock) {
		t.Errorf("today, said after 9: got %v", err)
	}
}

func TestFind(t *testing.T) {
	for text, want := range map[string]string{
		"to buy 2 tickets": "", "to buy 2 tickets at 5": "at 5", "at 5 to buy 2 tickets": "at 5", "tomorrow 2 tickets": "tomorrow",
		"tomorrow to call mom at 6": "tomorrow at 6", "to take 1/2 tablet at 9pm": "at 9pm", "to take 2 pills every 8 hours": "every 8 hours",
		"at 3 to book a table for friday": "at 3", "about the 3pm meeting tomorrow at 2": "tomorrow at 2",
		"every day to take pills for 10 days": "every day for 10 days", "to water every plant in 2 hours": "in 2 hours",
		"to read the daily news at 8": "at 8", "to eat and then at 5 to go": "at 5", "at 5 that it shuts today and at 6 on friday": "at 5",
		"to do better this time": "", "to call May": "", "to meet at 5 Main Street": "", "to buy sun cream": "", "who won": "",
		"to set the oven at 350": "", "to go to the 3rd floor": "", "to book the car service": "",

		// Part of a time is worse than none.
		"in a few minutes": "", "at 5 or 6": "", "friday after work": "", "every 4-6 hours tomorrow": "", "at 8am every 4 to 6 hours": "",
		"at 9 every school day": "", "at 9 on school days": "", "at 8 most days": "", "at 8 semi-monthly": "", "at 5 on thursady": "",
		"at 8am to take pills and again at 8pm": "", "to go tomorrow at 8 and friday at 9": "", "to go tomorrow not today": "",
	} {
		text = "remind me " + text
		if got := join(text, Find(text)); got != want {
			t.Errorf("%q: found %q, want %q", text, got, want)
		}
	}
}

func TestDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"20m": 20 * time.Minute, "2h": 2 * time.Hour, "for an hour and a half": 90 * time.Minute, "a month": 0, "20": 0, "20m later on": 0,
	} {
		if got, ok := Duration(text); got != want || ok != (want != 0) {
			t.Errorf("%q: got %v, %v", text, got, ok)
		}
	}
}

func TestPeriod(t *testing.T) {
	for text, want := range map[string]string{"this week": "Mar 8 Mar 15", "yesterday": "Mar 7 Mar 8", "friday": "Mar 5 Mar 6", "last month": "Feb 1 Mar 1"} {
		from, to, err := Period(text, mondayMorning(t), true)
		if got := from.Format("Jan 2 ") + to.Format("Jan 2"); err != nil || got != want {
			t.Errorf("%q: got %s, %v, want %s", text, got, err, want)
		}
	}
	if d, err := Date("christmas", mondayMorning(t)); err != nil || d.Format(shown) != "Dec 25 00:00 EST" {
		t.Errorf("christmas: got %v, %v", d, err)
	}
}

func TestZone(t *testing.T) {
	for place, want := range map[string]string{"tokyo": "Asia/Tokyo", "EST": "America/New_York", "europe/paris": "Europe/Paris", "narnia": "", "../etc": ""} {
		if zone, ok := Zone(place); ok != (want != "") || ok && zone.String() != want {
			t.Errorf("%q: got %v, %v", place, zone, ok)
		}
	}
}
