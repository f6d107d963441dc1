package calendar

import (
	"context"
	"slices"
	"strings"
	"time"

	"errand/internal/services/calendar"
	"errand/internal/tools/pick"
	"errand/internal/words"
	"errand/registry"
)

// How many days are looked at when no time is named.
const (
	agendaDays = 7
	searchDays = 366
)

type listArgs struct {
	From     string `json:"from,omitempty" jsonschema:"a day, period or time"`
	To       string `json:"to,omitempty"`
	Query    string `json:"query,omitempty" jsonschema:"words of a title, place or guest"`
	Show     string `json:"show,omitempty" jsonschema:"next (event), or free (time)"`
	Calendar string `json:"calendar,omitempty" model:"-" jsonschema:"family, for the household's events alone"`
	pick.Paging
}

type eventData struct {
	ID     int64  `json:"id"`
	Title  string `json:"title"`
	Start  string `json:"start"`
	End    string `json:"end"`
	AllDay bool   `json:"all_day"`
	Repeat string `json:"repeat,omitempty"` // the RRULE of its series
	Last   string `json:"last,omitempty"`   // the start of the final occurrence, if there is one

	Location string   `json:"location,omitempty"`
	Guests   []string `json:"guests,omitempty"`
	Shared   bool     `json:"shared,omitempty"` // it is the household's
}

func dataOf(e calendar.Event) eventData {
	return eventData{
		ID: e.ID, Title: e.Title, Start: format(e, e.Start), End: format(e, e.End), AllDay: e.AllDay, Repeat: e.Rule(),
		Location: e.Location, Guests: e.Attendees, Shared: e.Shared,
	}
}

func format(e calendar.Event, t time.Time) string {
	if e.AllDay {
		return t.Format(time.DateOnly)
	}
	return t.Format(time.RFC3339)
}

// listData works out the end of each series once.
func listData(events []calendar.Event) []eventData {
	all := make([]eventData, len(events))
	lasts := map[int64]string{}
	for i, e := range events {
		if _, known := lasts[e.Series]; !known {
			lasts[e.Series] = ""
			if last, ends := e.Last(); ends {
				lasts[e.Series] = format(e, last)
			}
		}
		all[i] = dataOf(e)
		all[i].Last = lasts[e.Series]
	}
	return all
}

func (f Family) listTool() *registry.Tool {
	return registry.Read(registry.Spec{
		Name: "calendar.list", About: "Show or search calendar events, or free time.", Level: registry.None,
		Finders: []registry.Finder{
			{Kind: registry.ListedEventThing, Find: f.findListed}, {Kind: registry.EventThing, Find: f.findEvent, Describe: f.describeEvent},
			{Kind: registry.CalendarThing, Find: f.findCalendar}, {Kind: registry.OwnCalendarThing, Find: f.findOutside},
		},
		Traits:   registry.Unattended | registry.Everyday,
		Examples: []string{"what's on my calendar tomorrow", "am I free friday at 3", "when is my next meeting"},
	}, func(_ context.Context, _ registry.Env, args listArgs) (registry.Prepared[listArgs], error) {
		return registry.Prepared[listArgs]{Target: args}, nil
	}, f.list)
}

// findListed looks for any event that a search would show. A calendar that cannot be read has none.
func (f Family) findListed(ctx context.Context, env registry.Env, thing registry.Thing) error {
	_, agenda, err := f.find(ctx, env, listArgs{Query: thing.Name, From: thing.When, Show: thing.State})
	if err != nil || len(agenda.Events) == 0 {
		return registry.ErrNotFound
	}
	return nil
}

func (f Family) find(ctx context.Context, env registry.Env, args listArgs) (s span, agenda calendar.Agenda, err error) {
	days := agendaDays
	switch {
	case args.Show == "free" && args.From == "":
		days = 0
	case args.Show == "next" || args.Query != "":
		days = searchDays
	case args.Show != "" && args.Show != "free":
		return s, agenda, registry.Refuse(`I can show "next" or "free", or else all events.`)
	}
	s, err = readRange(env, args.From, args.To, days)
	if err != nil {
		return s, agenda, err
	}
	if args.Show == "free" && s.Clock {
		s.To = s.From.Add(usualLength)
	}
	agenda, err = f.read(ctx, env, s.From, s.To)
	if err != nil {
		return s, agenda, err
	}
	if agenda.Blind {
		return s, agenda, refuseUnread(env.Lang, agenda, env.Now)
	}
	if args.Query != "" && args.From+args.To == "" {
		distant, err := beyond(env, s.To)
		if err != nil {
			return s, agenda, err
		}
		agenda.Events = append(agenda.Events, distant...)
	}
	if args.Calendar != "" && !env.Space.IsRoom() { // there it has no other
		to, err := f.named(ctx, env, args.Calendar, registry.Ask{Field: "usual"})
		if err != nil || !isKept(to) && !words.IsHousehold(strings.ToLower(args.Calendar)) {
			return s, agenda, registry.Refuse("I can show the family calendar alone, or else all of your events.")
		}
		agenda.Events = slices.DeleteFunc(agenda.Events, func(e calendar.Event) bool { return isKept(to) && !isIn(e, to) })
	}
	if args.Query != "" {
		agenda.Events = matching(agenda.Events, args.Query)
	}
	if args.Show == "next" {
		i := slices.IndexFunc(agenda.Events, func(e calendar.Event) bool { return !e.Start.Before(env.Now) && (!e.AllDay || args.Query != "") })
		if i < 0 {
			i = slices.IndexFunc(agenda.Events, func(e calendar.Event) bool { return !e.Start.Before(env.Now) })
		}
		agenda.Events = agenda.Events[max(i, 0) : i+1]
	}
	return s, agenda, nil
}

// isIn reports whether an event is in one of the calendars that Errand keeps.
func isIn(e calendar.Event, c calendar.Calendar) bool {
	return e.Row != 0 && e.Shared == (c.ID == householdID)
}

// matching keeps the events that have all the words of a query.
func matching(events []calendar.Event, query string) []calendar.Event {
	query = withoutFillers(query)
	judged := map[string]bool{}
	return slices.DeleteFunc(events, func(e calendar.Event) bool {
		text := e.Title + " " + e.Location + " " + strings.Join(e.Attendees, " ")
		fits, known := judged[text]
		if !known {
			fits = len(words.Best(query, []string{text})) > 0
			judged[text] = fits
		}
		return !fits
	})
}

// withoutFillers leaves out the words that people add to an event's title: "my dentist appointment".
func withoutFillers(query string) string {
	kept := slices.DeleteFunc(strings.Fields(query), func(word string) bool {
		return words.Among(strings.ToLower(word), "my our the a an appointment appt meeting event with")
	})
	if len(kept) == 0 {
		return query
	}
	return strings.Join(kept, " ")
}

func (f Family) list(ctx context.Context, env registry.Env, args listArgs) (result registry.Result, err error) {
	s, agenda, err := f.find(ctx, env, args)
	if err != nil {
		return result, err
	}
	scope := s.say(env.Lang, env.Now)
	if args.From+args.To == "" && (args.Query != "" || args.Show == "next") {
		scope = env.Lang.Text("in the coming year")
	}
	query := words.Clip(args.Query, 60)
	heading := env.Lang.Sprintf("Calendar %s:", scope)
	unsure := env.Lang.Sprintf("I can't be sure what's on your calendar %s.", scope)
	nothing := env.Lang.Sprintf("Nothing is on your calendar %s.", scope)
	if env.Space.IsRoom() || words.IsHousehold(strings.ToLower(args.Calendar)) {
		heading = env.Lang.Sprintf("Family calendar %s:", scope)
		nothing = env.Lang.Sprintf("Nothing is on the family calendar %s.", scope)
	}
	if args.Query != "" {
		heading = env.Lang.Sprintf(`Calendar matching "%s" %s:`, query, scope)
		unsure = env.Lang.Sprintf(`I can't be sure what's on your calendar matching "%s" %s.`, query, scope)
		nothing = env.Lang.Sprintf(`Nothing is on your calendar matching "%s" %s.`, query, scope)
	}
	switch events := agenda.Events; {
	case args.Show == "free" && !env.Space.IsRoom(): // a voice device sees nobody's own events
		result.Summary = sayFree(env.Lang, agenda, s, env.Now)
	case len(events) == 0 && len(agenda.Failed) > 0:
		result.Summary = unsure
	case len(events) == 0:
		result.Summary = nothing
	case len(events) == 1 && (args.Show == "next" || args.Query != ""):
		result.Summary = sayListed(env.Lang, events[0], env.Now, time.Time{})
		result.About = about(events[0].ID)
	default:
		result = setOf(env.Lang, events, env.Now, s.day()).Page(heading, args.Paging, func(p pick.Paging) *registry.Action {
			next := listArgs{From: s.From.Format(time.RFC3339), To: s.To.Format(time.RFC3339), Query: args.Query, Calendar: args.Calendar, Paging: p}
			return registry.Do("calendar.list", next)
		})
	}
	data := listData(pick.Window(agenda.Events, args.Paging))
	result.Data = data
	result.Outside = slices.ContainsFunc(agenda.Events, func(e calendar.Event) bool { return !e.Typed })
	result.Summary = strings.Join(append([]string{result.Summary}, caveats(env.Lang, agenda, env.Now)...), "\n")
	return result, nil
}
