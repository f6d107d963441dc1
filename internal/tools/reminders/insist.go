package reminders

import (
	"encoding/json"
	"fmt"
	"strings"

	"errand/internal/remind"
	"errand/registry"
)

type insistArgs struct {
	target
	Nag    string `json:"nag,omitempty" jsonschema:"gap, or off"`
	Via    string `json:"via,omitempty" jsonschema:"channel if unanswered, or call"`
	After  string `json:"after,omitempty"`
	Unless string `json:"unless,omitempty" jsonschema:"a task" ref:"awaited task"`
}

func insistTool() *registry.Tool {
	return registry.Local(registry.Spec{
		Name: "reminders.insist", About: "Make a reminder nag, escalate or depend on a task.", Level: registry.Soft, Traits: registry.Groups,
		AnyOf: []string{"nag", "via", "after", "unless"}, Stops: endsNag,
		Examples: []string{"nag me until done", "if I haven't answered in 15 minutes, SMS me"},
	}, reaching(forSelf, prepareInsist), applyEdit)
}

func endsNag(raw json.RawMessage) bool {
	var args insistArgs
	return json.Unmarshal(raw, &args) == nil && args == insistArgs{target: args.target, Nag: remind.NoNag}
}

func prepareInsist(env registry.Env, args insistArgs) (p registry.Prepared[*edit], err error) {
	var e entry
	if args.Nag == remind.NoNag {
		e, err = args.nagger(env)
	} else {
		e, err = args.one(env, anyEntry)
	}
	if err != nil {
		return p, err
	}
	if args.Nag == remind.NoNag && e.isItsOwnNag(env.Now) {
		return stopNagging(env, e)
	}
	if e.received && args.Nag != remind.NoNag {
		return p, notYours()
	}
	r := e.Reminder
	ed := on(e)
	promised, err := impose(env, remind.Terms{Nag: args.Nag, Via: args.Via, After: args.After, Unless: args.Unless}, &r)
	if err != nil {
		return p, err
	}
	// Said while one firing nags, "stop nagging" is about that firing: tomorrow's dose keeps its nags.
	keepsItsNags := r.Rule != "" || e.received
	if args.Nag == remind.NoNag && e.open != nil && keepsItsNags {
		promised = env.Lang.Text("\nI won't repeat it this time.")
	} else {
		ed.schedule(r, "nag_every", "escalate_via", "escalate_after", "unless_task", "outside")
	}
	if e.open != nil && !e.snoozed() {
		o := *e.open
		now := env.Now.UTC()
		if args.Nag != "" {
			o.Nags = 0
			o.AgainAt = new(now.Add(r.NagEvery))
			if args.Nag == remind.NoNag {
				o.AgainAt = nil
			}
		}
		if args.Via != "" || args.After != "" {
			o.EscalateAt = new(now.Add(r.EscalateAfter))
		}
		ed.firing(o, "nags", "again_at", "escalate_at")
	}
	ed.Summary = fmt.Sprintf("%s: %s", title(env.Lang, r), strings.TrimPrefix(promised, "\n"))
	ed.Undone = env.Lang.Sprintf("%s is back as it was.", title(env.Lang, r))
	ed.Outside = ed.Outside || r.Outside
	ed.Data = []data{dataOf(r, e.due(), env.Now)}
	return ed.prepared(env.Lang.Sprintf("Change %s:%s", name(env.Lang, r), strings.TrimSuffix(promised, ".")), nil)
}
