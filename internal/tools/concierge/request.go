package concierge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"errand/internal/services/travel"
	"errand/internal/tools/commute"
	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
)

const (
	maxParty  = 100
	notBooked = "Nothing is booked: only the venue can confirm a table."
)

type requestArgs struct {
	findArgs
	When   string `json:"when"`
	People string `json:"people,omitempty" jsonschema:"how many"`
}

type request struct {
	Where  findArgs
	At     time.Time
	People int
}

type requestData struct {
	Booked  bool         `json:"booked"` // never
	Venue   travel.Venue `json:"venue"`
	LeaveBy time.Time    `json:"leave_by,omitzero"`
	Links   links        `json:"links"`
}

func (f Family) requestTool() *registry.Tool {
	return registry.Read(registry.Spec{
		Name: "venues.request", About: "Get a restaurant table request ready. It books nothing.", Level: registry.None,
		Domains:  []registry.Domain{{Argument: "people", Has: func(text string) bool { return partySize(text) > 0 }}},
		Traits:   registry.Outside | registry.Leaks | registry.Slow,
		Examples: []string{"book a table at Luigi's for 4 on Friday at 7"},
	}, f.prepareRequest, f.request)
}

// partySize reads a number of people, or gives 0.
func partySize(text string) int {
	first, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(text)), " ")
	if n, err := strconv.Atoi(first); err == nil && n > 0 && n <= maxParty {
		return n
	}
	return 1 + slices.Index(strings.Fields("one two three four five six seven eight nine ten eleven twelve"), first)
}

func (f Family) prepareRequest(_ context.Context, env registry.Env, args requestArgs) (p registry.Prepared[request], err error) {
	p.Target.Where, err = f.locate(env, args.findArgs)
	if err != nil {
		return p, err
	}
	p.Target.At, err = mealtime(env, args.When, args.Venue)
	if err != nil {
		return p, err
	}
	p.Target.People = partySize(args.People)
	if p.Target.People == 0 {
		return p, &registry.Ask{Question: "For how many people?", Field: "people", Slot: "party"}
	}
	p.Due = p.Target.At
	p.Preview = fmt.Sprintf(`Look up "%s" in OpenStreetMap, near %s`, p.Target.Where.Venue, p.Target.Where.Town)
	return p, nil
}

// mealtime reads when a table is for. A bare "at 8" is the evening, unless the venue is named for breakfast.
func mealtime(env registry.Env, text, venue string) (time.Time, error) {
	m, err := moment(env, text)
	if err != nil && env.Now.Hour() < 22 { // "today at 8" may have passed only as a morning
		if later, laterErr := moment(env, text+" pm"); laterErr == nil {
			m = later
			err = nil
		}
	}
	if err != nil {
		return m.At, err
	}
	if !m.HasClock {
		return m.At, &registry.Ask{Question: "At what time?", Field: "when", Slot: "time", Stem: text}
	}
	exact := rulesOutEvening(text) || strings.Contains(strings.ToLower(venue), "breakfast")
	if at := m.At; !exact && at.Hour() > 0 && at.Hour() < 11 {
		return time.Date(at.Year(), at.Month(), at.Day(), at.Hour()+12, at.Minute(), 0, 0, at.Location()), nil
	}
	return m.At, nil
}

// rulesOutEvening reports whether a time says which half of the day it is in: "08:00", a timestamp, "8 am", "in an hour".
func rulesOutEvening(text string) bool {
	said := strings.ReplaceAll(strings.ToLower(text), ".", "")
	if strings.Contains(" "+said, " 0") || strings.Contains(said, "-") {
		return true
	}
	parts := strings.FieldsFunc(said, func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(parts, func(word string) bool { return words.Among(word, "am morning breakfast brunch in now") })
}

func (f Family) request(ctx context.Context, env registry.Env, r request) (registry.Result, error) {
	r.At = r.At.In(env.Now.Location())
	venues, err := f.lookUp(ctx, r.Where)
	if err != nil {
		return registry.Result{}, registry.Refuse("Nothing is booked. %v\n%s", err, searchLinks(r.Where.Venue, r).String())
	}
	links := linksTo(venues[0], r)
	leave, leaving := f.leaveBy(ctx, env, venues[0].Address, r.At)
	actions, advice := f.followUps(env, venues[0], r)
	result := registry.Result{
		Summary: strings.Join([]string{
			notBooked, describe(venues), fmt.Sprintf("Ask for a table for %d, %s.", r.People, when.Say(r.At, env.Now)) + advice,
			links.String(), leaving, credit,
		}, "\n"),
		Data: requestData{Venue: venues[0], LeaveBy: leave, Links: links},
	}
	if len(actions) > 0 {
		result.Next = &registry.Next{Actions: actions}
	}
	return result, nil
}

// leaveBy returns when to leave home for a place, or else the zero time, and a sentence that says so.
func (f Family) leaveBy(ctx context.Context, env registry.Env, place string, at time.Time) (time.Time, string) {
	trip, err := f.Commute.FromHome(ctx, env.SpaceView, env.Person, place, at)
	if errors.Is(err, commute.ErrNoHome) {
		return time.Time{}, `For a time to leave, say "my address is" and the address.`
	} else if errors.Is(err, commute.ErrNotAllowed) {
		return time.Time{}, err.Error()
	} else if err != nil {
		return time.Time{}, "I couldn't work out when to leave."
	}
	takes := max(trip.Takes.Round(time.Minute), time.Minute)
	leave := at.Add(-takes)
	drive := when.SayDuration(takes)
	late := leave.Before(env.Now)
	switch {
	case late && trip.Traffic:
		return leave, fmt.Sprintf("You would be late even if you left home now: %s by car.", drive)
	case late:
		return leave, fmt.Sprintf("You would be late even if you left home now: %s by car, without traffic.", drive)
	case trip.Traffic:
		return leave, fmt.Sprintf("Leave home by %s: %s by car.", when.SayClock(leave), drive)
	}
	return leave, fmt.Sprintf("Leave home by %s: %s by car, without traffic.", when.SayClock(leave), drive)
}

// The arguments of the tools that work is handed on to.
type (
	draftArgs struct {
		To      string `json:"to"`
		Subject string `json:"subject"`
		Body    string `json:"body"`
	}
	holdArgs struct {
		Title    string `json:"title"`
		When     string `json:"when"`
		Length   string `json:"length"`
		Location string `json:"location"`
	}
)

// followUps gives the mail to draft, and the hold and the pass to make, where the person has those services.
func (f Family) followUps(env registry.Env, v travel.Venue, r request) (actions []registry.Action, advice string) {
	usable := func(name string) bool {
		tool, err := f.Allowlist.Tool(name)
		return err == nil && tool.Allowed(env) == nil
	}
	if usable("email.draft") && v.Email == "" {
		advice = " The map lists no email for them, so I drafted none."
	} else if usable("email.draft") {
		at := fmt.Sprintf("%s at %s", r.At.Format("Monday 2 January"), when.SayClock(r.At))
		actions = append(actions, *registry.Do("email.draft", draftArgs{
			To: v.Email, Subject: fmt.Sprintf("Table request: %s, %s", words.Count(r.People, "person"), at),
			Body: fmt.Sprintf("Hello,\n\nDo you have a table for %d on %s? Please reply to confirm.\n\nThank you", r.People, at),
		}))
	}
	if usable("calendar.create") {
		actions = append(actions, *registry.Do("calendar.create", holdArgs{
			Title: fmt.Sprintf("Hold, not booked: %s for %d", words.Clip(v.Name, 60), r.People),
			When:  r.At.Format(time.RFC3339), Length: "2 hours", Location: label(v),
		}))
	}
	if usable("wallet.pass") {
		title := fmt.Sprintf("Not booked: %s for %d", words.Clip(v.Name, 40), r.People)
		actions = append(actions, *registry.Do("wallet.pass", passArgs{Event: title, When: r.At.Format(time.RFC3339), Place: label(v)}))
	}
	return actions, advice
}
