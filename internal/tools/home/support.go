package home

import (
	"slices"

	ha "errand/internal/services/homeassistant"
	"errand/internal/words"
)

// supports reports whether a device can do what others of its kind can. Home Assistant refuses most of what it
// cannot, but accepts a colour or a brightness for any light, and only turns it on.
func supports(e ha.Entity, command ha.Command) bool {
	if e.Domain() == "light" {
		return lightSupports(e.ColorModes, command.Data)
	}
	needed := featureFor(command.Service)
	return e.Features == nil || *e.Features&needed == needed
}

// featureFor gives the bit of supported_features that a service needs, or 0. Each domain numbers its own.
func featureFor(service string) int {
	switch service {
	case "open_cover", "set_percentage", "set_temperature", "alarm_arm_home":
		return 1
	case "close_cover", "alarm_arm_away":
		return 2
	case "set_cover_position", "alarm_arm_night":
		return 4
	}
	return 0
}

func lightSupports(modes []string, data ha.Data) bool {
	hasAny := func(wanted string) bool {
		return slices.ContainsFunc(modes, func(mode string) bool { return words.Among(mode, wanted) })
	}
	const colorModes = "hs xy rgb rgbw rgbww"
	switch {
	case len(modes) == 0:
		return true
	case data.Color == "white":
		return hasAny(colorModes + " color_temp")
	case data.Color != "":
		return hasAny(colorModes)
	case data.Brightness != nil:
		isDimmed := *data.Brightness > 0 && *data.Brightness < 100
		return !isDimmed || !hasAny("onoff")
	}
	return true
}
