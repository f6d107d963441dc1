package reminders

import (
	"strings"
	"time"

	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

// earliest is how far ahead of its time one of a series can be marked as done.
const earliest = 4 * time.Hour

func doneTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "reminders.done", About: "Mark a reminder that went off as done.", Level: registry.Soft, Traits: registry.Groups,
		Slots: slots(),
		Phrases: []string{
			"[it is|that is|all|i am] done [now|already]",
			"done id: {firing:int}",
			"~([i] (did|took|have done|have taken) (it|that|them)|taken|finished|completed|complete|dismiss|done (it|that)|mark (it|that) [as] done|✅|✔|✓) -> fired=true",
			"~(done|done with|i did|took|i took|finished) {reminder} -> fired=true",
			"~{reminder:label} (done|is done|taken) -> fired=true",
			"(mark|tick off|complete|dismiss|done with) " + theOne + " [as] [done]",
			"~(stop|turn off|switch off|shut off|silence) [the|my|this|that] {kind:noun}",
			"~(stop|i am up|i am awake) -> kind=alarm",
			"~stop -> kind=timer",
		},
		Examples: []string{"done", "mark the vitamins reminder as done"},
		Keywords: "done did took taken finished dismiss reminder already",
	}, prepareDone, applyEdit)
}

func prepareDone(env registry.Env, args answer) (p registry.Prepared[*edit], err error) {
	if env.Origin == registry.FromPhrase && strings.HasSuffix(strings.TrimSpace(env.Turn.Text), "?") && args.Kind == "" {
		return p, registry.Decline("That was a question.")
	}
	e, o, err := args.find(env, func(live []entry) []entry { return live })
	switch {
	case err != nil:
		return p, err
	case o == nil:
		return doneEarly(env, e)
	case o.ClosedAt != nil:
		return over(e, *o)
	}
	ed := onFiring(e, *o)
	ed.close(o, env.Now, true)
	ed.Summary, ed.Undone = "Done: "+words.Clip(e.Text, shown), capital(name(e.Reminder))+" is open again."
	if !e.received {
		ed.Summary += sayNext(e.Reminder, env.Now)
	}
	ed.Data = []data{dataOf(e.Reminder, &o.DueAt, env.Now)}
	return ed.prepared("Mark "+name(e.Reminder)+" as done", nil)
}

// doneEarly closes a reminder before it goes off. One of a series must be near, and nearer than the
// last: a second "done" must never cost the next dose.
func doneEarly(env registry.Env, e entry) (p registry.Prepared[*edit], err error) {
	r, due, ed := e.Reminder, *e.NextAt, on(e)
	last, err := store.First[store.Occurrence](env.Here().Where("reminder_id = ?", r.ID).Order("id DESC"))
	if err != nil {
		return p, err
	}
	if ahead := due.Sub(env.Now); r.Rule != "" && (ahead > earliest || last != nil && env.Now.Sub(last.DueAt) < ahead) {
		ed.Summary = "Nothing is open for " + name(r) + "." + sayNext(r, env.Now)
		return ed.prepared("Change nothing", nil)
	}
	if r.NextAt, err = r.After(due, when.Next); err != nil {
		return p, err
	}
	ed.schedule(r, "next_at")
	ed.Summary = "Done early, so nothing " + when.Say(due, env.Now) + label(r) + sayNext(r, env.Now)
	ed.Undone, ed.Data = capital(name(r))+" is set again.", []data{dataOf(r, &due, env.Now)}
	return ed.prepared("Mark "+name(r)+" as done", nil)
}
