package home

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	ha "errand/internal/services/homeassistant"
	"errand/internal/words"
)

const (
	colors = "red orange yellow green blue purple pink white"
	modes  = "heat cool auto dry heat_cool fan_only"
)

// change is a state for one entity to take.
type change struct {
	Entity string `json:"entity"`
	State  string `json:"state"`
	Kelvin int    `json:"kelvin,omitempty"`
	RGB    []int  `json:"rgb,omitempty"`
}

func number(text string) (float64, bool) {
	if text == "" || text[0] < '0' || text[0] > '9' {
		return 0, false
	}
	for _, unit := range [...]string{"percent", "degrees", "%", "°"} {
		text = strings.TrimSuffix(text, unit)
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return n, err == nil
}

// isLevel reports whether a state is one to set a device "to": a number, a colour or a mode.
func isLevel(text string) bool {
	_, ok := number(text)
	return ok || words.Among(strings.ToLower(text), colors+" "+modes)
}

func percent(brightness float64) int { return max(1, int(math.Round(brightness/2.55))) }

// verb is a state that is reached by a service with no fields. In do and did, %s stands for the devices.
type verb struct{ state, domains, service, do, did string }

func verbs() []verb {
	const alarm = "alarm_control_panel"
	return []verb{
		{"on", switchable + " climate", "turn_on", "Turn on %s", "Turned on %s"},
		{"off", switchable + " climate", "turn_off", "Turn off %s", "Turned off %s"},
		{"on", "scene", "turn_on", "Activate %s", "Activated %s"},
		{"locked", "lock", "lock", "Lock %s", "Locking %s"},
		{"unlocked", "lock", "unlock", "Unlock %s", "Unlocking %s"},
		{"open", "cover", "open_cover", "Open %s", "Opening %s"},
		{"closed", "cover", "close_cover", "Close %s", "Closing %s"},
		{"armed_away", alarm, "alarm_arm_away", "Arm (away) %s", "Arming (away) %s"},
		{"armed_home", alarm, "alarm_arm_home", "Arm (home) %s", "Arming (home) %s"},
		{"armed_night", alarm, "alarm_arm_night", "Arm (night) %s", "Arming (night) %s"},
		{"disarmed", alarm, "alarm_disarm", "Disarm %s", "Disarming %s"},
	}
}

// stateWord gives the state that a verb asks for.
func stateWord(text string) string {
	text = strings.ToLower(strings.TrimSpace(text))
	for _, pair := range [][2]string{{"lock", "locked"}, {"unlock", "unlocked"}, {"close", "closed"}, {"arm", "armed_away"}, {"armed", "armed_away"}, {"disarm", "disarmed"}, {"activate", "on"}} {
		if text == pair[0] {
			return pair[1]
		}
	}
	return text
}

// order is a command with its words, in which %s stands for the devices.
type order struct {
	ha.Command
	Do, Did string
}

// orderFor reports false if the entity cannot take the state.
func orderFor(e ha.Entity, c change) (order, bool) {
	domain := e.Domain()
	data := ha.Data{Entity: e.ID}
	if domain == "light" && c.State != "off" {
		data.Kelvin = c.Kelvin
		data.RGB = c.RGB
	}
	for _, v := range verbs() {
		if v.state == c.State && words.Among(domain, v.domains) {
			return order{ha.Command{Service: v.service, Data: data}, v.do, v.did}, true
		}
	}
	n, numeric := number(c.State)
	inDegrees := strings.Contains(c.State, "°") || strings.Contains(c.State, "deg")
	share := numeric && n <= 100 && !inDegrees
	level := int(math.Round(n))
	service := "turn_on"
	to := fmt.Sprintf("%d%%", level)
	switch {
	case domain == "light" && share:
		data.Brightness = &level
	case domain == "light" && words.Among(c.State, colors):
		data.Color = c.State
		to = c.State
	case domain == "fan" && share:
		service = "set_percentage"
		data.Speed = &level
	case domain == "cover" && share:
		service = "set_cover_position"
		data.Position = &level
	case domain == "climate" && numeric && !strings.Contains(c.State, "%"):
		service = "set_temperature"
		data.Degrees = &n
		to = fmt.Sprintf("%g°", n)
	case domain == "climate" && slices.Contains(e.Modes, c.State):
		service = "set_hvac_mode"
		data.Mode = c.State
		to = c.State
	default:
		return order{}, false
	}
	sentence := fmt.Sprintf("Set %%s to %s", to)
	return order{ha.Command{Service: service, Data: data}, sentence, sentence}, true
}

// snapshot returns the changes that bring an entity back to how it is, and false if there are none.
func snapshot(e ha.Entity) ([]change, bool) {
	c := change{Entity: e.ID, State: e.State}
	on := e.State == "on"
	partlyOpen := e.Position != nil && *e.Position > 0 && *e.Position < 100
	switch domain := e.Domain(); {
	case domain == "light" && on:
		if e.Brightness > 0 {
			c.State = fmt.Sprintf("%d%%", percent(e.Brightness))
		}
		if e.ColorMode == "color_temp" {
			c.Kelvin = e.Kelvin
		} else {
			c.RGB = e.RGB
		}
	case domain == "fan" && on && e.Speed > 0:
		c.State = fmt.Sprintf("%.0f%%", e.Speed)
	case domain == "cover" && partlyOpen:
		c.State = fmt.Sprintf("%.0f%%", *e.Position)
	}
	o, ok := orderFor(e, c)
	return []change{c}, ok && supports(e, o.Command)
}

// inverse returns what undoes an order, or false if that cannot be known.
func inverse(all []ha.Entity, e ha.Entity, o order) (changes []change, ok bool) {
	if o.Data.Degrees != nil {
		return setPoint(e), e.Target != nil
	}
	for _, member := range reach(all, e) {
		if len(member.Members) > 0 || member.State == "unavailable" {
			continue
		}
		before, ok := snapshot(member)
		if !ok {
			return nil, false
		}
		changes = append(changes, before...)
		if e.Domain() == "scene" {
			changes = append(changes, setPoint(member)...)
		}
	}
	return changes, len(changes) > 0
}

func setPoint(e ha.Entity) []change {
	if e.Domain() != "climate" || e.Target == nil {
		return nil
	}
	return []change{{Entity: e.ID, State: fmt.Sprintf("%g°", *e.Target)}}
}
