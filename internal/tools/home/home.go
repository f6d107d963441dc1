// Package home reads and controls the devices in Home Assistant.
package home

import (
	"context"
	"fmt"
	"strings"
	"time"

	ha "errand/internal/services/homeassistant"
	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
)

const (
	missing  = "Home Assistant isn't set up. The owner can set HOME_ASSISTANT_URL and HOME_ASSISTANT_TOKEN."
	maxLines = 20
)

// Family is the device tools.
type Family struct {
	Hub    *ha.Client // nil if it is not set up
	Shared bool       // members may use it too
}

// Tools returns the family.
func (f Family) Tools() []*registry.Tool {
	return []*registry.Tool{f.getTool(), f.setTool(), f.checkTool()}
}

// spec adds what both tools share.
func (f Family) spec(s registry.Spec) registry.Spec {
	if f.Shared {
		s.Traits |= registry.Groups
	} else {
		s.Traits |= registry.OwnerOnly
	}
	if f.Hub == nil {
		s.Missing = missing
	}
	return s
}

// State is how an entity stands.
type State struct {
	ID    string    `json:"id"`
	Name  string    `json:"name"`
	State string    `json:"state"` // Home Assistant's own: "on"
	Words string    `json:"words"` // as a person says it: "open"
	Since time.Time `json:"since"`
}

// State returns the one entity that a name or an entity id means.
func (f Family) State(ctx context.Context, name string) (State, error) {
	all, err := f.entities(ctx)
	if err != nil {
		return State{}, err
	}
	found, _ := find(all, name)
	switch len(found) {
	case 0:
		return State{}, notFound(name)
	case 1:
		return stateOf(found[0]), nil
	}
	return State{}, registry.Refuse("\"%s\" could be %s. Say which.", words.Clip(name, 60), names(found))
}

func (f Family) entities(ctx context.Context) ([]ha.Entity, error) {
	if f.Hub == nil {
		return nil, registry.Refuse(missing)
	}
	all, err := f.Hub.Entities(ctx)
	if err != nil {
		return nil, registry.Refuse("%v", err)
	}
	return all, nil
}

func stateOf(e ha.Entity) State {
	text := strings.ReplaceAll(e.State, "_", " ")
	on := e.State == "on"
	isOpening := e.Domain() == "binary_sensor" && words.Among(e.Class, "door garage_door window opening")
	keepsRange := e.Low != nil && e.High != nil
	switch domain := e.Domain(); {
	case isOpening && (on || e.State == "off"):
		text = "closed"
		if on {
			text = "open"
		}
	case domain == "light" && on && e.Brightness > 0:
		text = fmt.Sprintf("on at %d%%", percent(e.Brightness))
	case domain == "climate" && e.Current != nil && e.Target != nil:
		text = fmt.Sprintf("%g°, mode %s, set to %g°", *e.Current, text, *e.Target)
	case domain == "climate" && e.Current != nil && keepsRange:
		text = fmt.Sprintf("%g°, mode %s, set to %g° to %g°", *e.Current, text, *e.Low, *e.High)
	case domain == "climate" && e.Current != nil:
		text = fmt.Sprintf("%g°, mode %s", *e.Current, text)
	case e.Unit != "" && e.State != "unavailable" && e.State != "unknown":
		text += " " + e.Unit
	}
	return State{e.ID, words.Clip(e.Name, 60), e.State, words.Clip(text, 80), e.Since}
}

type getArgs struct {
	Device string `json:"device,omitempty" jsonschema:"its name, or an area and kind"`
}

func (f Family) getTool() *registry.Tool {
	return registry.Read(f.spec(registry.Spec{
		Name: "home.get", About: "The state of smart home devices and sensors.", Level: registry.None, Traits: registry.Unattended | registry.Translatable,
		Finders:  []registry.Finder{{Kind: registry.DeviceThing, Find: f.findDevice}},
		Examples: []string{"is the front door locked", "are the lights on"},
	}), f.prepareGet, get)
}

func (f Family) prepareGet(ctx context.Context, _ registry.Env, args getArgs) (p registry.Prepared[[]State], err error) {
	all, err := f.entities(ctx)
	if err != nil {
		return p, err
	}
	found := keep(all, func(e ha.Entity) bool {
		return words.Among(e.Domain(), switchable+" climate cover lock alarm_control_panel")
	})
	if args.Device != "" {
		found, _ = find(all, args.Device)
	}
	if len(found) == 0 {
		return p, notFound(args.Device)
	}
	for _, e := range found {
		p.Target = append(p.Target, stateOf(e))
	}
	return p, nil
}

func get(_ context.Context, env registry.Env, states []State) (registry.Result, error) {
	var lines []string
	outside := false
	for _, s := range states[:min(len(states), maxLines)] {
		// A sensor's state can be anybody's text, such as the subject of a message.
		lines = append(lines, s.Name+": "+s.Words)
		outside = outside || strings.ContainsAny(s.State, " /:")
	}
	if age := env.Now.Sub(states[0].Since).Round(time.Minute); len(states) == 1 && age > 0 && !states[0].Since.IsZero() {
		lines[0] = fmt.Sprintf("%s: %s, for %s", states[0].Name, states[0].Words, when.SayDuration(age))
	} else if len(states) > maxLines {
		lines = append(lines, fmt.Sprintf("...and %d more. Name a room to see fewer.", len(states)-maxLines))
	}
	return registry.Result{Summary: strings.Join(lines, "\n"), Data: states, Outside: outside}, nil
}
