package reminders

import (
	"fmt"
	"strings"
	"time"

	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

// zoneLines is how many moved reminders a receipt names.
const zoneLines = 5

type zoneArgs struct {
	Place string `json:"place"`
}

func zoneTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "time.zone", About: "Change the person's time zone.", Level: registry.Soft,
		Slots: []registry.Slot{{Name: "place", Accept: isPlace}},
		Phrases: []string{
			"(set|change|switch|update) [my|the] (timezone|time zone|tz) (to|as) {place}",
			"my (timezone|time zone) is [now] {place:place} [now]",
			"(i am|we are) [back] in {place:place} now",
			"(now i am|i am now|i am back|we are now) in {place:place}",
			"[i|i have|we|we have] [just] (landed|arrived) in {place:place} [now]",
			"(use|switch to|i am on) {place:place} time [now]",
		},
		Examples: []string{"I'm in Tokyo now", "set my timezone to Europe/London"},
		Keywords: "timezone zone travel travelling landed arrived abroad moved switch",
	}, prepareZone, applyEdit)
}

// isPlace leaves out abbreviations, which are also other things: "I'm in PT now".
func isPlace(text string) bool {
	if len(text) > 40 || len(text) <= 4 && strings.HasSuffix(strings.ToLower(text), "t") {
		return false
	}
	_, ok := when.Zone(text)
	return ok
}

func prepareZone(env registry.Env, args zoneArgs) (p registry.Prepared[*edit], err error) {
	zone, ok := when.Zone(strings.TrimSpace(args.Place))
	if ok {
		_, err := time.LoadLocation(zone.String()) // only its name is stored
		ok = err == nil
	}
	if !ok {
		return p, registry.Refuse(`I don't know one time zone for "%s". Name a big city near you.`, words.Clip(args.Place, 40))
	}
	person, err := store.Get[store.Person](env.View, env.Person.ID)
	if err != nil {
		return p, err
	}
	old, now := person.Location(), env.Now.In(zone)
	if old.String() == zone.String() {
		return unchanged(fmt.Sprintf("You're already on %s time. It's %s.", sayZone(zone), when.SayClock(now)))
	}
	rows, err := store.All[store.Reminder](env.Here().Where("next_at IS NOT NULL").Order("next_at"))
	if err != nil {
		return p, err
	}
	person.Zone = zone.String()
	ed := &edit{Person: &person, Undone: "Your time zone and reminders are back as they were."}
	var lost, moved, kept []string
	for _, r := range rows {
		ed.Outside = ed.Outside || r.Outside
		if next, note := travel(r, person.ID, old, now); next != nil {
			r.Zone, r.NextAt = person.Zone, next
			ed.schedule(r, "zone", "next_at")
			if moved = append(moved, brief(r, now)); note != "" {
				lost = append(lost, "\nNote: "+words.Clip(r.Text, 60)+" "+note)
			}
		} else {
			kept = append(kept, brief(r, now))
		}
	}
	ed.Summary = fmt.Sprintf("Time zone set to %s, where it's %s.", sayZone(zone), now.Format("Mon 3:04 PM")) +
		section("These keep their hour, on the local clock:", moved) + section("These keep their moment, so the hour reads differently:", kept) +
		strings.Join(lost, "")
	return ed.prepared("Set your time zone to "+sayZone(zone), nil)
}

// travel returns the next time of a reminder that follows the person's clock into now's zone, or nil
// if it keeps its instant. Repeats and alarms follow. The day's time never comes twice, and if it is
// already over there, the note says so.
func travel(r store.Reminder, personID int64, old *time.Location, now time.Time) (next *time.Time, note string) {
	if r.Fixed || r.ForID != personID || r.Location().String() != old.String() || r.Rule == "" && r.Kind != store.Alarm {
		return nil, ""
	}
	was := r.NextAt.In(old)
	same := time.Date(was.Year(), was.Month(), was.Day(), was.Hour(), was.Minute(), was.Second(), 0, now.Location())
	if same.After(now) {
		return new(same.UTC()), ""
	}
	r.Zone = now.Location().String()
	if next, _ = r.After(now, when.Next); r.Paused { // with no next time there, it keeps its instant
		return next, ""
	}
	return next, fmt.Sprintf("won't come %s, as that has already passed there.", when.Say(same, now))
}

func brief(r store.Reminder, now time.Time) string {
	if r.Paused {
		return words.Clip(r.Text, 60) + ": paused"
	}
	return words.Clip(r.Text, 60) + ": " + when.Say(*r.NextAt, now)
}

func section(heading string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	text := "\n" + heading + "\n- " + strings.Join(lines[:min(len(lines), zoneLines)], "\n- ")
	if len(lines) > zoneLines {
		text += fmt.Sprintf("\n...and %d more", len(lines)-zoneLines)
	}
	return text
}
