package reminders

import (
	"cmp"
	"errors"
	"strings"

	"errand/internal/locale"
	"errand/internal/remind"
	"errand/internal/tools/pick"
	"errand/registry"
	"errand/store"
)

type createArgs struct {
	Text   string `json:"text"`
	When   string `json:"when" jsonschema:"their words, with any repeat"`
	Kind   string `json:"kind,omitempty" jsonschema:"alarm or timer"`
	For    string `json:"for,omitempty" jsonschema:"members, or everyone"`
	If     string `json:"if,omitempty" jsonschema:"a condition"`
	AtDone string `json:"at_done,omitempty" model:"-" jsonschema:"ends, if the first done ends a repeat"`
	Nag    string `json:"nag,omitempty" jsonschema:"gap, to repeat until done"`
	Via    string `json:"via,omitempty" model:"-"`
	After  string `json:"after,omitempty" model:"-"`
	Unless string `json:"unless,omitempty" model:"-" ref:"awaited task"`
	Event  string `json:"event,omitempty" jsonschema:"one to move with" ref:"event"`
	// AboutThat adds to the text what the message quotes, or the forward, mail or note just before it.
	AboutThat bool `json:"about_that,omitempty" model:"-"`
}

// creation is a reminder that is ready to be stored.
type creation struct {
	Reminder store.Reminder
	Copies   []store.Reminder // for other people
	Receipt  string           // a question that was asked before an upgrade may have none
	Tie      *store.EventTie
}

func createTool(conditions Conditions) *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "reminders.create", About: "Set a reminder, alarm or timer.", Level: registry.Soft,
		Traits:  registry.Groups | registry.Unattended | registry.Everyday,
		Finders: finders(),
		Examples: []string{
			"remind me to call mom at 6pm", "remind me every day at 8am to take vitamins", "wake me at 6", "set a 10 minute timer",
			"remind me at 9pm to take my pills until done",
		},
	}, conditions.prepareCreate, func(env registry.Env, tx *store.SpaceTx, c creation) (registry.Result, error) {
		r := &c.Reminder
		err := (&edit{Copies: c.Copies}).write(tx)
		if err == nil {
			err = tx.Insert(r)
		}
		if err == nil {
			err = c.storeTies(env, tx)
		}
		receipt := cmp.Or(c.Receipt, env.Lang.Sprintf("%s is set for %s.", title(env.Lang, *r), When(env.Lang, *r, env.Now)))
		return registry.Result{
			Summary: receipt, Data: dataOf(*r, r.NextAt, env.Now), Outside: r.Outside,
			About:  []store.Subject{{Kind: store.AboutReminders, IDs: []int64{r.ID}}},
			Undone: env.Lang.Sprintf("%s is no longer set.", title(env.Lang, *r)),
		}, err
	})
}

func (c Conditions) prepareCreate(env registry.Env, args createArgs) (p registry.Prepared[creation], err error) {
	if err := checkText(args.Text); err != nil {
		return p, err
	}
	kind := remind.KindOrPlain(args.Kind)
	text := strings.TrimSpace(args.Text)
	at, terms := remind.Schedule(strings.TrimSpace(args.When), remind.Terms{Nag: args.Nag, Via: args.Via, After: args.After, Unless: args.Unless})
	to, err := audienceOf(env, args.For, pick.MemberOrAsk)
	if ask, ok := errors.AsType[*registry.Ask](err); ok {
		ask.Preview = remind.Preview(env.Lang, kind, text)
	}
	if err != nil {
		return p, err
	}
	onlyIf, err := c.read(env, args.If, args.If != "" && repeats(env, kind, at))
	if err != nil {
		return p, err
	}
	text = cmp.Or(text, onlyIf.Text)
	var about subject
	if args.AboutThat {
		about, err = subjectOf(env)
		if err != nil {
			return p, err
		}
	}
	typed := cmp.Or(text, about.pronoun())
	m, err := timeOf(env, kind, typed, at)
	if err != nil {
		return p, err
	}
	if args.AboutThat {
		text = about.after(text)
	}
	if text == "" && kind == store.PlainReminder {
		return p, askText(env.Lang, env.Lang.Sprintf("Set a reminder for %s", env.Lang.Time(m.At, env.Now)))
	}
	r, err := draft(env, kind, cmp.Or(text, string(kind)), m)
	if err != nil {
		return p, err
	}
	to.address(&r)
	r.Outside = r.Outside || about.outside
	oneThing, err := repeat{text: typed, nag: terms.Nag, atDone: args.AtDone, Moment: m}.endsWhenDone(env.Lang, remind.Preview(env.Lang, kind, typed))
	if err != nil {
		return p, err
	}
	if oneThing {
		terms = asNag(env.Lang, &r, terms)
	} else if args.AtDone != "" && terms.Nag != "" {
		terms.Nag = remind.EachTime
	}
	promised, err := impose(env, terms, &r)
	if err != nil {
		return p, err
	}
	checked, err := onlyIf.impose(env.Lang, &r)
	if err != nil {
		return p, err
	}
	copies := copiesFor(r, to.people[1:])
	for _, other := range copies {
		if err := checkReach(env, other); err != nil {
			return p, err
		}
	}

	receipt, preview := sayCreation(env, r, to)
	notes := label(r) + saySkipped(env.Lang, m) + sayPastMidnight(env.Lang, m) + sayCourse(env.Lang, r, env.Now) + promised + checked
	ownOneOff := r.Rule == "" && to.isOnly(env.Person.ID)
	insists := r.NagEvery != 0 || r.EscalateVia != "" || r.CheckPlan != ""
	isPlain := ownOneOff && !insists
	if env.Space.IsRoom() && !isPlain {
		return p, refuseInRoom()
	}
	made := creation{Reminder: r, Copies: copies, Receipt: receipt + notes}
	if err := c.Events.tie(env, args.Event, &made); err != nil {
		return p, err
	}
	return registry.Prepared[creation]{
		Target: made, Preview: strings.TrimSuffix(preview+notes, "."), Due: m.At,
		Harmless: isPlain && !env.Person.Quiet(m.At), Outside: about.outside || onlyIf.Outside,
	}, nil
}

// refuseInRoom keeps whoever is near a voice device from making a phone ring on and on.
func refuseInRoom() error {
	return registry.Refuse("Here I can only set a timer or a reminder that rings once, on the owner's phone. Ask me on yours.")
}

// sayCreation says for whom and for when a reminder is set, as its receipt does and as its preview does.
func sayCreation(env registry.Env, r store.Reminder, to audience) (receipt, preview string) {
	schedule := When(env.Lang, r, env.Now)
	if r.Kind == store.Timer && r.Rule == "" {
		schedule = env.Lang.Sprintf("%s, until %s", env.Lang.Duration(r.NextAt.Sub(env.Now)), sayNear(env.Lang, *r.NextAt, env.Now))
	}
	if to.isOnly(env.Person.ID) {
		return env.Lang.Sprintf("%s set for %s", kindTitle(env.Lang, r), schedule), env.Lang.Sprintf("Set %s for %s", remind.WithArticle(env.Lang, r.Kind), schedule)
	}
	member := to.say(env)
	return env.Lang.Sprintf("%s set for %s, %s", kindTitle(env.Lang, r), member, schedule), env.Lang.Sprintf("Set %s for %s, %s", remind.WithArticle(env.Lang, r.Kind), member, schedule)
}

// timeOf resolves a new reminder's time, or asks for what is missing.
func timeOf(env registry.Env, kind store.ReminderKind, text, at string) (remind.Moment, error) {
	preview := remind.Preview(env.Lang, kind, text)
	if remind.NamesNoTime(at) {
		return remind.Moment{}, askMissing(env.Lang, kind, text, preview)
	}
	ref := pick.Ref(env)
	ref.Waking = text == remind.WakeUp
	m, err := remind.Resolve(ref, kind, at)
	if err != nil {
		return m, unread(env.Lang, err, at, preview)
	}
	return m, nil
}

// askMissing asks about a reminder that has no time. If it has no text either, that comes first.
func askMissing(lang locale.Language, kind store.ReminderKind, text, preview string) error {
	switch {
	case kind == store.Timer:
		return &registry.Ask{Question: lang.Text("For how long?"), Field: "when", Slot: "delay", Preview: preview}
	case kind == store.Alarm:
		return askWhen(lang.Text("For what time?"), preview)
	case text == "":
		return askText(lang, preview)
	}
	return askWhen(lang.Text(`When? Say a time, such as "6pm" or "tomorrow 9am".`), preview)
}

func askText(lang locale.Language, preview string) error {
	return &registry.Ask{Question: lang.Text("What should I remind you of?"), Field: "text", Preview: preview}
}
