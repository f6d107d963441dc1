package when

import (
	"strings"
	"testing"
	"time"
)

func TestRepeats(t *testing.T) {
	// Each case lists up to the first four occurrences.
	for _, tc := range []struct{ text, want string }{
		{"every day at 8am", "3/8 08:00, 3/9 08:00, 3/10 08:00, 3/11 08:00"},
		{"every weekday at 7 starting thursday", "3/11 07:00, 3/12 07:00, 3/15 07:00, 3/16 07:00"},
		{"every mon and thurs at 6pm", "3/8 18:00, 3/11 18:00, 3/15 18:00, 3/18 18:00"},
		{"every 3 days", "3/8 09:00, 3/11 09:00, 3/14 09:00, 3/17 09:00"},
		{"at 8 on alternate days", "3/8 08:00, 3/10 08:00, 3/12 08:00, 3/14 08:00"},
		{"every other friday", "3/12 09:00, 3/26 09:00, 4/9 09:00, 4/23 09:00"},
		{"3 times a day", "3/8 09:00, 3/8 15:00, 3/8 21:00, 3/9 09:00"},
		{"at 8am and 8:30pm daily", "3/8 08:00, 3/8 20:30, 3/9 08:00, 3/9 20:30"},
		{"every morning, noon and night", "3/8 09:00, 3/8 12:00, 3/8 20:00, 3/9 09:00"},
		{"last Friday of the month", "3/26 09:00, 4/30 09:00, 5/28 09:00, 6/25 09:00"},
		{"every month on the 31st", "3/31 09:00, 4/30 09:00, 5/31 09:00, 6/30 09:00"},
		{"every year on Feb 29", "2/29 09:00, 2/28 09:00, 2/28 09:00, 2/28 09:00"},
		{"every day until wednesday", "3/8 09:00, 3/9 09:00, 3/10 09:00"},
		{"every day for 2 days", "3/8 09:00, 3/9 09:00"},
		{"every monday 3 times", "3/8 09:00, 3/15 09:00, 3/22 09:00"},
		{"every hour until 10am", "3/8 08:42, 3/8 09:42"},
		{"every 4 hours from 9 to 5", "3/8 09:00, 3/8 13:00, 3/8 17:00, 3/9 09:00"},
		{"every day at 2:30am starting saturday", "3/13 02:30, 3/14 03:30, 3/15 02:30, 3/16 02:30"},
		{"every 8 hours at 2pm starting saturday", "3/13 14:00, 3/13 22:00, 3/14 07:00, 3/14 15:00"},
		{"every day at 1:30am starting Nov 6", "11/6 01:30, 11/7 01:30, 11/8 01:30, 11/9 01:30"},
	} {
		m, err := read(t, tc.text, mondayMorning(t))
		var got []string
		for at, more := m.At, true; err == nil && more && len(got) < 4; at, more, err = Next(m.Rule, m.Wall, m.At.Location(), at) {
			got = append(got, at.Format("1/2 15:04"))
		}
		if err != nil || strings.Join(got, ", ") != tc.want {
			t.Errorf("%q: got %v, %v, want %s", tc.text, got, err, tc.want)
		}
	}
}

func TestDailyKeepsItsHourAllYear(t *testing.T) {
	at := mondayMorning(t).Now
	zone := at.Location()
	for day := range 365 {
		next, ok, err := Next("FREQ=DAILY", "2027-03-08T08:00:00", zone, at)
		if want := time.Date(2027, 3, 8+day, 8, 0, 0, 0, zone); !ok || err != nil || !next.Equal(want) {
			t.Fatalf("got %v, %v, %v, want %v", next, ok, err, want)
		}
		at = next
	}
}

func TestBadRules(t *testing.T) {
	for _, rule := range []string{"often", "FREQ=SECONDLY", "FREQ=DAILY;INTERVAL=-1", "FREQ=DAILY;BYHOUR=25"} {
		if _, _, err := Next(rule, "2027-03-08T08:00:00", time.UTC, mondayMorning(t).Now); err == nil {
			t.Errorf("%s was accepted", rule)
		}
	}
}

func TestSayRule(t *testing.T) {
	for text, want := range map[string]string{
		"weekdays at 8":                   "every weekday at 8:00 AM",
		"last friday of the month":        "the last Friday of each month at 9:00 AM",
		"every hour 5 times":              "every hour, 5 times",
		"every day for 10 days":           "every day at 9:00 AM, until Wed 17 Mar",
		"daily at 7am and 7pm for 2 days": "every day at 7:00 AM and 7:00 PM, until Wed 10 Mar",
	} {
		m, err := Resolve(text, mondayMorning(t))
		if got := SayRule(m.Rule, m.Wall); err != nil || got != want {
			t.Errorf("%q: got %q, %v, want %q", text, got, err, want)
		}
	}
}
