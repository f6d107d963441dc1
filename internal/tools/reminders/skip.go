package reminders

import (
	"slices"
	"strings"
	"time"

	"errand/internal/when"
	"errand/registry"
	"errand/store"
)

type skipArgs struct {
	target
	When string `json:"when,omitempty" jsonschema:"a day or period"`
}

func skipTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "reminders.skip", About: "Skip one time of a repeating reminder.", Level: registry.Soft, Traits: registry.Groups,
		Slots: slots(),
		Phrases: []string{
			"~skip [it|that|this|this one|that one|the next one|next] [{when:period}] -> reminder=that",
			"skip " + the + " [next] [{reminder:label}] {kind:noun} [{when:period}]",
			"skip {when:period} [{reminder:label}] {kind:noun}",
			"~skip [the next|next] {reminder} [{when:period}]",
			"~skip {when:period} {reminder}",
		},
		Examples: []string{"skip the vitamins reminder tomorrow", "skip my next alarm"},
		Keywords: "skip miss once not today tomorrow reminder alarm",
	}, prepareSkip, applyEdit)
}

func prepareSkip(env registry.Env, args skipArgs) (p registry.Prepared[*edit], err error) {
	if day, rest := cutDay(args.Reminder); day != "" && args.When == "" && !args.isWording(env) {
		args.When, args.Reminder = day, rest
	}
	e, err := args.one(env, anyEntry)
	if err != nil {
		return p, err
	}
	ed := on(e)
	ed.Undone, ed.Data = capital(name(e.Reminder))+" is no longer skipped.", []data{dataOf(e.Reminder, e.due(), env.Now)}
	gap, dated := stretch(env, args.When)
	if args.When != "" && !dated {
		return p, askWhen("Skip it on which day?", "Skip "+name(e.Reminder))
	}
	// With one still unanswered, that is the one to skip, and the next stays.
	r, skipped := e.Reminder, e.NextAt
	current := e.open != nil && (!own(e) || !dated && e.waiting(env.Now) && !strings.Contains(strings.ToLower(env.Turn.Text), "next") ||
		dated && !e.open.DueAt.Before(gap.From) && e.open.DueAt.Before(gap.To))
	if current {
		skipped = &e.open.DueAt
		ed.close(e.open, env.Now, false)
	} else if !dated {
		gap = store.Gap{From: *e.NextAt, To: e.NextAt.Add(time.Second)}
	} else if skipped = e.within(gap); skipped == nil {
		return unchanged("Nothing is due then, so there is nothing to skip.")
	}
	if own(e) && (dated || !current) {
		if r, err = ed.omit(r, gap, env.Now); err != nil {
			return p, err
		}
	}
	what := when.Say(*skipped, env.Now)
	if again, _ := e.After(*skipped, when.Next); dated && again != nil && again.Before(gap.To) {
		what = "all from " + what + " through " + when.SayDay(gap.To.Add(-time.Second), env.Now)
		if sameDay(gap.To.Add(-time.Second), skipped.In(env.Now.Location())) {
			what = "all for " + when.SayDay(*skipped, env.Now)
		}
	}
	if ed.Summary = "Skipping " + what + label(r); !e.received {
		ed.Summary += sayNext(r, env.Now)
	}
	return ed.prepared("Skip "+name(r)+" "+what, nil)
}

// omit takes a stretch of time out of a schedule, and returns what is left.
func (ed *edit) omit(r store.Reminder, gap store.Gap, now time.Time) (_ store.Reminder, err error) {
	r.Gaps = append(slices.DeleteFunc(slices.Clone(r.Gaps), func(g store.Gap) bool { return g.To.Before(now) }), gap)
	columns := []string{"gaps"}
	if !r.NextAt.Before(gap.From) && r.NextAt.Before(gap.To) {
		r.NextAt, err = r.After(*r.NextAt, when.Next)
		columns = append(columns, "next_at")
	}
	ed.schedule(r, columns...)
	return r, err
}
