package reminders

import (
	"fmt"
	"slices"
	"strings"

	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
)

// Pieces of phrases that name a reminder.
const (
	the      = "[my|the|our]"
	theOne   = the + " [{reminder:label}] {kind:noun} [set] [(to|about|for|of|called) {reminder:topic}]"
	thatOne  = "{reminder:ref} [{kind:noun}]"
	numbered = "{kind:noun} [number|no] {reminder:ref}"
)

type deleteArgs struct {
	target
	When string `json:"when,omitempty" model:"-"`
	All  bool   `json:"all,omitempty"`

	oneDay bool // it was named as "friday's"
}

func deleteTool() *registry.Tool {
	const drop = "(cancel|delete|remove|clear|drop|erase|scrap|kill|unset|disable|stop|turn off|switch off|get rid of|forget|" +
		"i (do not|no longer) (need|want))"
	return registry.Local(registry.Spec{
		Name: "reminders.delete", About: "Delete a reminder, alarm or timer.", Level: registry.Soft, Traits: registry.Groups,
		Slots: slots(),
		Phrases: []string{
			drop + " " + theOne + " [anymore|any more] [{when}]",
			drop + " " + the + " [{reminder:label}] {kind:noun} [set] (for|at|of) {when:time}",
			drop + " (all|all of|every|both) " + theOne + " [{when}] -> all=true",
			drop + " " + the + " [{reminder:label}] (wake up|wake-up|wakeup) (call|calls|alarm) [set] [{when}] -> kind=alarm",
			drop + " " + numbered,
			drop + " {reminder:ref} {kind:noun}",
			"(delete|remove|cancel) {kind:noun} {reminder}",
			"~(cancel|delete|remove|scrap|drop) {reminder:ref}",
			"(stop|quit) reminding me (about|to|of) {reminder}",
		},
		Examples: []string{"delete the plumber reminder", "delete my 7am alarm", "cancel all my alarms"},
		Keywords: "cancel delete remove clear disable stop off rid reminder alarm timer wake-up longer",
	}, prepareDelete, applyEdit)
}

func prepareDelete(env registry.Env, args deleteArgs) (p registry.Prepared[*edit], err error) {
	if day, rest := cutDay(args.Reminder); day != "" && args.When == "" && !args.isWording(env) {
		args.When, args.Reminder, args.oneDay = day, rest, true
	}
	rows, err := args.chosen(env)
	if err != nil {
		return p, err
	}
	ed := &edit{}
	var removed, skipped []string
	for _, e := range rows {
		ed.Outside, ed.Data = ed.Outside || e.outside(), append(ed.Data, dataOf(e.Reminder, e.due(), env.Now))
		// "Cancel tomorrow's alarm" must not cost the person all the days after it.
		day := args.day(env, e)
		if gap, ok := stretch(env, day); ok && e.Rule != "" && own(e) {
			r, err := ed.omit(e.Reminder, gap, env.Now)
			if err != nil {
				return p, err
			}
			skipped = append(skipped, fmt.Sprintf("%s %s only.%s", name(r), strings.TrimPrefix(day, "for "), sayNext(r, env.Now)))
			continue
		}
		ed.Removed, removed = append(ed.Removed, e.Reminder), append(removed, e.line(env))
	}
	var did, will []string
	if what := sayRemoved(ed, removed, args.noun()); what != "" {
		did, will = []string{"Deleted " + what}, []string{"Delete " + what}
	}
	for _, what := range skipped {
		did, will = append(did, "Skipping "+what), append(will, "Skip "+what)
	}
	ed.Summary = strings.Join(did, "\n") + "\nSay \"undo\" to take that back."
	if ed.Undone = capital(name(rows[0].Reminder)) + " is back."; len(rows) > 1 {
		ed.Undone = words.Count(len(rows), args.noun()) + " are back."
	}
	return ed.prepared(strings.Join(will, "\n"), nil)
}

func sayRemoved(ed *edit, lines []string, noun string) string {
	const most = 10
	switch len(lines) {
	case 0:
		return ""
	case 1:
		if r := ed.Removed[0]; r.Text != string(r.Kind) {
			return string(r.Kind) + ": " + lines[0]
		}
		return "the " + lines[0]
	}
	said := words.Count(len(lines), noun) + ":\n- " + strings.Join(lines[:min(len(lines), most)], "\n- ")
	if len(lines) > most {
		said += fmt.Sprintf("\n...and %d more", len(lines)-most)
	}
	return said
}

// day returns the words for one particular day or week, if those are what picks the reminder.
func (args deleteArgs) day(env registry.Env, e entry) string {
	for _, text := range []string{args.When, args.Reminder} {
		particular := slices.ContainsFunc(fields(text), func(word string) bool {
			return words.Among(word, "today tomorrow tmrw tonight this next")
		})
		if isPeriod(text) && (particular || args.oneDay || e.outlasts(env, text)) {
			return text
		}
	}
	return ""
}

func (args deleteArgs) chosen(env registry.Env) ([]entry, error) {
	rows, err := entries(env)
	if err != nil {
		return nil, err
	}
	at, query := args.When, args.Reminder
	if at == "" && !isPlaces(query) && when.Is(query) && len(named(rows, query)) == 0 {
		at, query = query, ""
	}
	if at != "" {
		if rows = during(env, rows, at); len(args.ofKind(rows)) == 0 {
			return nil, registry.NotFound("I found no %s at that time, so nothing was changed.", args.noun())
		}
	}
	if !args.All && !strings.HasSuffix(strings.ToLower(args.Kind), "s") || strings.HasPrefix(query, "id:") || isPlaces(query) {
		return target{query, args.Kind}.some(env, rows)
	}
	rows = named(keep(args.ofKind(rows), entry.listed), query)
	if len(rows) == 0 {
		return nil, registry.NotFound("I found no such %ss, so nothing was changed.", args.noun())
	}
	return rows, nil
}

func isPlaces(query string) bool {
	_, ok := words.Numbers(query)
	return ok || words.Among(strings.ToLower(query), "them those these")
}
