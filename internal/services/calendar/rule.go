package calendar

import (
	"strings"
	"time"

	"github.com/teambition/rrule-go"
)

const (
	maxSteps  = 100_000 // occurrences of one rule that one reading looks at
	maxPerDay = 1440
)

// rule is a repeat, in wall time.
type rule struct{ rrule.ROption }

func readRule(value string, first stamp) (r rule, err error) {
	var parts []string
	var until time.Time
	for part := range strings.SplitSeq(strings.ToUpper(strings.ReplaceAll(value, " ", "")), ";") {
		switch key, text, _ := strings.Cut(part, "="); {
		case key == "UNTIL":
			end, err := readStamp(text, nil)
			if err != nil {
				return r, err
			}
			if until = end.like(first); end.date {
				until = end.wall.Add(day - time.Second)
			} else if first.date {
				until = end.wall
			}
		case text != "" && !strings.HasPrefix(key, "X-") && part != "RSCALE=GREGORIAN" && part != "SKIP=OMIT":
			parts = append(parts, part)
		}
	}
	options, err := rrule.StrToROption(strings.Join(parts, ";"))
	if err != nil {
		return r, err
	}
	r = rule{*options}
	r.Dtstart, r.Until, r.Interval, r.Count = first.wall, until, max(r.Interval, 1), max(r.Count, 0)
	// The library can search for ever for a time that such rules never reach.
	clocks := len(r.Byhour) + len(r.Byminute) + len(r.Bysecond) + len(r.Bysetpos)
	days := len(r.Bymonthday) + len(r.Byyearday) + len(r.Byweekno)
	if r.Freq == rrule.SECONDLY || r.Freq > rrule.DAILY && clocks+days > 0 || r.Interval > maxSteps ||
		max(len(r.Byhour), 1)*max(len(r.Byminute), 1)*max(len(r.Bysecond), 1) > maxPerDay {
		return r, errUnreadable
	}
	endless := r.ROption
	endless.Until = time.Time{}
	made, err := rrule.NewRRule(endless)
	if err == nil && (clocks+days > 0 || r.Freq >= rrule.DAILY) {
		if _, ok := made.Iterator()(); !ok {
			err = errUnreadable
		}
	}
	return r, err
}

// between returns the wall times from one to another, both included.
func (r rule) between(from, to time.Time) (walls []time.Time) {
	if r.Until.IsZero() || r.Until.After(to) {
		r.Until = to
	}
	if r.Until.Before(from) || r.Dtstart.After(to) {
		return nil
	}
	// Steps of a fixed length need no walk from the beginning.
	step := int64(r.Interval) * [...]int64{rrule.WEEKLY: 7 * 86400, rrule.DAILY: 86400, rrule.HOURLY: 3600, rrule.MINUTELY: 60}[r.Freq]
	if behind := from.Unix() - r.Dtstart.Unix(); step > 0 && r.Count == 0 && behind > 2*step {
		r.Dtstart = time.Unix(r.Dtstart.Unix()+(behind/step-1)*step, 0).UTC()
	}
	made, err := rrule.NewRRule(r.ROption)
	if err != nil { // readRule has checked it
		return nil
	}
	next := made.Iterator()
	for range maxSteps {
		wall, ok := next()
		if !ok {
			break
		}
		if !wall.Before(from) {
			walls = append(walls, wall)
		}
	}
	return walls
}
