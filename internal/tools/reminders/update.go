package reminders

import (
	"fmt"
	"strings"
	"time"

	"errand/internal/remind"
	"errand/internal/words"

	"errand/internal/tools/pick"
	"errand/internal/when"
	"errand/registry"
	"errand/store"
)

type updateArgs struct {
	target
	When string `json:"when,omitempty" jsonschema:"the new time"`
	Text string `json:"text,omitempty" jsonschema:"new wording"`
	By   string `json:"by,omitempty" model:"-"` // how much later
	// Correction says that the old time was a mistake, so a new day is for the whole series and not for its next time.
	Correction bool `json:"correction,omitempty" model:"-"`
	// Restart runs a timer again, for as long as it was first set for.
	Restart bool `json:"restart,omitempty" model:"-"`
}

func updateTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "reminders.update", About: "Move or reword a reminder.", Level: registry.Soft, Traits: registry.Groups,
		AnyOf:    []string{"when", "text", "by", "restart"},
		Examples: []string{"move the plumber reminder to friday", "change my alarm to 7:30"},
	}, reaching(forAll, prepareUpdate), applyEdit)
}

func prepareUpdate(env registry.Env, args updateArgs) (p registry.Prepared[*edit], err error) {
	args = args.withHour()
	e, err := args.one(env, anyEntry)
	if err != nil {
		return p, err
	}
	preview := env.Lang.Sprintf("Move %s", name(env.Lang, e.Reminder))
	if args.Restart {
		return restart(env, e, args.When)
	}
	if d, ok := remind.Length(args.By); ok && args.When == "" {
		if e.TimeLeft > 0 {
			return holdTimer(env, e, e.TimeLeft+d)
		}
		// A length counts from when it would next be heard, or from now if it has just gone off.
		from := env.Now
		justFired := e.waiting(env.Now) && !e.snoozed()
		if due := e.due(); due != nil && !justFired {
			from = *due
		}
		args.When = from.Add(d).In(env.Now.Location()).Format(time.RFC3339)
	}
	args.When = strings.TrimSpace(args.When)
	if args.Correction && e.Fixed && e.Kind != store.Timer && words.IsDigits(args.When) { // "in 10 minutes", and then "no, 5"
		args.When = fmt.Sprintf("in %s minutes", args.When)
	}
	args.Text = strings.TrimSpace(args.Text)
	switch {
	case args.Text != "" && e.received:
		return p, registry.Refuse("Only the person who set that reminder can reword it.")
	case args.Text != "" && args.When == "":
		return reword(env, e, args.Text)
	case args.When == "":
		return p, askWhen(env.Lang.Text("To when?"), preview)
	}
	// "That", just after a series has gone off, is that one firing.
	that, err := env.That(store.AboutOccurrences)
	if err != nil {
		return p, err
	}
	pointedAt := that != nil && words.IsThat(args.Reminder)
	putOff := args.By != "" && e.waiting(env.Now)
	firingIsMeant := pointedAt || putOff || !e.picksNext()
	onlyFiring := e.open != nil && (!own(e) || firingIsMeant)
	m, err := remind.Resolve(baseRef(env, e, onlyFiring), e.Kind, remind.TrimUntil(args.When))
	m.Counted = m.Counted || args.By != "" && e.Fixed
	oneTimeOfSeries := e.Rule != "" && m.Rule == ""
	correctsRound := args.Correction && when.EndingOf(e.Rule, e.Wall) == when.OneRound
	needsNext := m.HasDay || remind.Stepped(e.Rule)
	switch {
	case err != nil:
		return p, unread(env.Lang, err, args.When, preview)
	case env.Space.IsRoom() && m.Rule != "":
		return p, refuseInRoom()
	case e.TimeLeft > 0 && words.AnyAmong(args.When, "earlier later"):
		return holdTimer(env, e, m.At.Sub(env.Now))
	case e.received && m.Rule != "":
		return p, registry.Refuse("Only the person who set that reminder can change how it repeats.")
	case e.received, oneTimeOfSeries && onlyFiring:
		return snooze(env, e, m.At)
	case e.Rule != "" && m.Listed && !correctsRound: // it would end the series
		return p, askRepeat(env, e.Reminder, when.SayRuleIn(env.Lang, when.Endless(m.Rule), m.Wall))
	case m.Rule == "" && !e.picksNext() && needsNext:
		return p, notNext(env, e)
	case oneTimeOfSeries && m.HasDay && !args.Correction:
		return moveOnce(env, e, m)
	}
	return reschedule(env, e, m, args.Text)
}

// withHour reads "from 7pm to 8pm" as the hour that a reminder has and the time that it is to have.
func (args updateArgs) withHour() updateArgs {
	rest, opens := strings.CutPrefix(strings.ToLower(args.When), "from ")
	from, to, closes := strings.Cut(rest, " to ")
	isMove := opens && closes && when.NamesHours(from)
	if isMove && args.At == "" {
		args.At = from
		args.When = to
	}
	return args
}

// baseRef counts a new time from the one that the person chose, never from a snooze.
func baseRef(env registry.Env, e entry, onlyFiring bool) when.Ref {
	ref := pick.Ref(env)
	if onlyFiring || e.NextAt == nil {
		ref.Base = e.open.DueAt
	} else if e.TimeLeft > 0 {
		ref.Base = env.Now.Add(e.TimeLeft)
	} else {
		ref.Base = *e.NextAt
	}
	ref.Waking = e.Text == remind.WakeUp
	return ref
}

func reword(env registry.Env, e entry, text string) (registry.Prepared[*edit], error) {
	if err := checkText(text); err != nil {
		return registry.Prepared[*edit]{}, err
	}
	r := e.Reminder
	ed := on(e)
	r.Text = text
	r.Outside = r.Outside || env.Marked || store.IsSharedByOther(&r, env.Person.ID)
	ed.schedule(r, "text", "outside")
	ed.Summary = env.Lang.Sprintf("%s now says%s", kindTitle(env.Lang, r), label(r))
	ed.Undone = env.Lang.Sprintf("%s has its old words.", title(env.Lang, e.Reminder))
	ed.Data = []data{dataOf(r, r.NextAt, env.Now)}
	return ed.prepared(env.Lang.Sprintf("Reword %s to say%s", name(env.Lang, e.Reminder), label(r)), nil)
}
