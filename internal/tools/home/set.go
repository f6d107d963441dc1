package home

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	ha "errand/internal/services/homeassistant"
	"errand/internal/services/webapi"
	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

const maxChoices = 8

type setArgs struct {
	Device  string   `json:"device" jsonschema:"its name, or an area and kind"`
	State   string   `json:"state" jsonschema:"on, off, 40%, 21°, a colour, a mode, open, close, lock, unlock, arm or disarm"`
	Restore []change `json:"restore,omitempty" model:"-"`
}

// step is one order, with what undoes it.
type step struct {
	Order order
	Name  string
	Back  []change
	Coded bool // the device takes a code
}

type job struct {
	Steps   []step
	Offline string   // the devices that are left out
	Unable  []string // a sentence for each that is left out as it cannot take the state
}

// leftOut says which devices get no order and why, with a line break before each sentence.
func (j job) leftOut() (notes string) {
	for _, sentence := range j.Unable {
		notes += "\n" + sentence
	}
	if j.Offline != "" {
		notes += fmt.Sprintf("\nHome Assistant can't reach %s.", j.Offline)
	}
	return notes
}

func (f Family) setTool() *registry.Tool {
	return registry.Remote(f.spec(registry.Spec{
		Name: "home.set", About: "Control smart home devices and scenes.", Level: registry.Soft,
		Domains:  []registry.Domain{{Argument: "state", Has: isLevel}},
		Examples: []string{"turn off the office lights", "set the thermostat to 20", "lock the front door"},
	}), f.prepareSet, f.set)
}

// changes resolves the arguments against the real entities.
func (a setArgs) changes(all []ha.Entity) ([]change, error) {
	if len(a.Restore) > 0 {
		return a.Restore, nil
	}
	state := stateWord(a.State)
	found, several := find(keep(all, func(e ha.Entity) bool {
		_, able := orderFor(e, change{State: state})
		return able
	}), a.Device)
	if len(found) == 0 {
		if others, _ := find(all, a.Device); len(others) > 0 {
			return nil, registry.NotFound("I can't set %s to \"%s\".", names(others[:1]), words.Clip(state, 30))
		}
		return nil, notFound(a.Device)
	}
	if len(found) > 1 && !several {
		ask := &registry.Ask{Question: "Which one?", Field: "device", Preview: fmt.Sprintf("Set %s to %s", a.Device, state)}
		for _, e := range found[:min(len(found), maxChoices)] {
			label := words.Clip(e.Name, 60)
			if e.Area != "" {
				label += " (" + e.Area + ")"
			}
			ask.Choices = append(ask.Choices, store.Choice{Label: label, Value: e.ID})
		}
		return nil, ask
	}
	var changes []change
	for _, e := range found {
		changes = append(changes, change{Entity: e.ID, State: state})
	}
	return changes, nil
}

func (f Family) prepareSet(ctx context.Context, _ registry.Env, args setArgs) (p registry.Prepared[job], err error) {
	all, err := f.entities(ctx)
	if err != nil {
		return p, err
	}
	changes, err := args.changes(all)
	if err != nil {
		return p, err
	}
	var offline, touched []ha.Entity
	final := false
	for _, c := range changes {
		at := slices.IndexFunc(all, func(e ha.Entity) bool { return e.ID == c.Entity })
		if at < 0 {
			return p, notFound(c.Entity)
		}
		e := all[at]
		o, able := orderFor(e, c)
		switch degrees := o.Data.Degrees; {
		case e.State == "unavailable": // Home Assistant would accept the call and do nothing
			offline = append(offline, e)
			continue
		case !able:
			return p, registry.Refuse("I can't set %s to \"%s\".", e.Name, words.Clip(c.State, 30))
		case !supports(e, o.Command):
			p.Target.Unable = append(p.Target.Unable, fmt.Sprintf("I can't set %s to \"%s\".", words.Clip(e.Name, 60), words.Clip(c.State, 30)))
			continue
		case degrees != nil && outOfRange(e, *degrees):
			return p, registry.Refuse("%s only goes from %g° to %g°.", e.Name, e.Min, e.Max)
		}
		back, known := inverse(all, e, o)
		reached := reach(all, e)
		p.Risky = p.Risky || !known || slices.ContainsFunc(reached, guarded)
		final = final || !known
		touched = append(touched, keep(reached[1:], guarded)...)
		p.Target.Steps = append(p.Target.Steps, step{o, words.Clip(e.Name, 60), back, e.CodeFormat != ""})
	}
	p.Target.Offline = names(offline)
	if len(p.Target.Steps) == 0 && len(p.Target.Unable) > 0 {
		return p, registry.Refuse("%s", p.Target.leftOut()[1:])
	}
	if len(p.Target.Steps) == 0 {
		return p, registry.Refuse("Home Assistant can't reach %s, so nothing changed.", p.Target.Offline)
	}
	p.Items = len(p.Target.Steps)
	p.Preview = say(p.Target.Steps, func(o order) string { return o.Do })
	if len(touched) > 0 {
		p.Preview = fmt.Sprintf("%s, which also works %s", p.Preview, names(touched))
	} else if final {
		p.Preview = fmt.Sprintf("%s, which I can't undo", p.Preview)
	}
	return p, nil
}

// outOfRange reports whether a thermostat has limits, and a temperature is beyond them.
func outOfRange(e ha.Entity, degrees float64) bool {
	return e.Max > e.Min && (degrees < e.Min || degrees > e.Max)
}

// say words steps, joining neighbours that do the same.
func say(steps []step, wording func(order) string) string {
	var sentences, group []string
	for i, s := range steps {
		group = append(group, s.Name)
		if i+1 == len(steps) || wording(steps[i+1].Order) != wording(s.Order) {
			sentences = append(sentences, strings.Replace(wording(s.Order), "%s", words.List(group), 1))
			group = nil
		}
	}
	return strings.Join(sentences, ". ")
}

func (f Family) set(ctx context.Context, _ registry.Env, j job) (registry.Result, error) {
	var done []step
	var back []change
	var notes string
	var failure error
	for _, s := range j.Steps {
		switch err := f.Hub.Do(ctx, s.Order.Command); {
		case err == nil:
			done = append(done, s)
			back = append(back, s.Back...)
		case errors.Is(err, ha.ErrJammed):
			notes += fmt.Sprintf("\n%s is jammed. Please check it.", s.Name)
		case s.Coded && webapi.Status(err) == http.StatusBadRequest:
			notes += fmt.Sprintf("\n%s didn't change. It may need its code, which I never send: give it a default code in Home Assistant.", s.Name)
		case webapi.Refused(err):
			notes += fmt.Sprintf("\n%s didn't change: %s", s.Name, err.Error())
		default:
			notes += fmt.Sprintf("\nI can't tell whether %s changed. Please check it.", s.Name)
			failure = err
		}
	}
	notes += j.leftOut()
	switch {
	case len(done) == 0 && failure != nil:
		return registry.Result{}, failure
	case len(done) == 0:
		return registry.Result{}, registry.Refuse("%s", notes[1:])
	}
	result := registry.Result{Summary: say(done, func(o order) string { return o.Did }) + notes}
	if len(back) > 0 {
		result.Undo = registry.Do("home.set", setArgs{Restore: back})
	}
	return result, nil
}
