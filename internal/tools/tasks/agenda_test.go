package tasks

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"errand/registry"
	"errand/store"
)

func TestGather(t *testing.T) {
	now := time.Date(2027, 3, 9, 7, 30, 0, 0, time.FixedZone("EST", -5*60*60))
	dentist := Entry{At: time.Date(2027, 3, 9, 19, 0, 0, 0, time.UTC), Title: "dentist"}
	fair := Entry{At: time.Date(2027, 3, 9, 0, 0, 0, 0, time.UTC), Title: "school fair", AllDay: true}
	shift := Entry{At: now.Add(-10 * time.Hour), Title: "night shift"}
	const failed = "I couldn't read your calendar, so there may be more."
	for name, c := range map[string]struct {
		entries []Entry
		err     error
		group   bool
		want    []string
	}{
		"in order, in the person's zone": {
			entries: []Entry{dentist, shift, fair},
			want:    []string{"Coming up:", "All day: school fair", "Since yesterday: night shift", "2:00 PM: dentist"},
		},
		"a failure is named, but not quoted": {err: errors.New("GET /private-address: 500"), want: []string{failed}},
		"a refusal gives its fix":            {err: registry.Refuse("Reconnect it."), want: []string{failed + " Reconnect it."}},
		"what was read is still shown": {
			entries: []Entry{dentist}, err: errors.New("one feed is down"),
			want: []string{"Coming up:", "2:00 PM: dentist", failed},
		},
		"a group sees nothing personal": {entries: []Entry{dentist}, group: true},
	} {
		t.Run(name, func(t *testing.T) {
			calendar := Agenda{Name: "your calendar", Read: func(context.Context, registry.Env, time.Time, time.Time) ([]Entry, error) {
				return c.entries, c.err
			}}
			_, lines, failures := gather(t.Context(), registry.Env{Now: now, Space: store.Space{Shared: c.group}}, []Agenda{calendar}, now)
			if got := slices.Concat(lines, failures); !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
