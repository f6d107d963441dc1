//go:build integration

package main

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"errand/internal/fake"
)

// house is the real Home Assistant, and an Errand that uses it.
type house struct {
	*process
	hub *fake.HomeAssistant
}

// settles waits until a part of an entity, named by a gjson path, is as wanted. Demo devices take a while to move.
func (h house) settles(id, part, want string) {
	h.Helper()
	fake.Await(h.TB, id+"'s "+part+" to be "+want, func() bool { return h.hub.Entity(id).Get(part).String() == want })
}

func TestIntegrationWithHomeAssistant(t *testing.T) {
	if os.Getenv("HOME_ASSISTANT_PYTHON") == "" {
		t.Skip(".ci/home-assistant runs it")
	}
	if !inOwnNetwork(t) {
		return
	}
	hub := fake.NewHomeAssistant(t)
	hub.PutInArea("light.ceiling_lights", "bedroom")
	newInstall(t, "HOME_ASSISTANT_URL="+hub.URL, "HOME_ASSISTANT_TOKEN=wrong").refuses("HOME_ASSISTANT_TOKEN", "doctor")
	i := newInstall(t, "HOME_ASSISTANT_URL="+hub.URL, "HOME_ASSISTANT_TOKEN="+hub.Token, "QUIET_HOURS=off")
	i.prints("...ok    home...", "doctor")
	h := house{i.serve(), hub}
	h.says("tell me if the kitchen door stays unlocked for 1 minute", "✓ I'll tell you when Kitchen Door stays unlocked for 1 minute...")
	h.says("tell me if the front gate stays open for 1 minute", "✓ I'll tell you when Front Gate stays open for 1 minute...")
	h.reads()
	h.worksLights()
	h.worksClimateAndFans()
	h.worksCoversAndLocks()
	h.refusesWhatADeviceCannotDo()
	h.watches()
}

func (h house) reads() {
	h.says("my devices", "...Garage Door: closed...")
	h.says("is the front door locked", "Front Door: locked...")
	h.says("what's the outside temperature", "Outside Temperature: 15.6 °C...")
	h.says("are the kitchen lights on", "Kitchen Lights: on at 71%...")
	h.says("what is the status of the heatpump", "HeatPump: 25°, mode heat, set to 20°...")
	h.says("what is the status of the ecobee", "Ecobee: 23°, mode heat cool, set to 21° to 24°...")
}

func (h house) worksLights() {
	const look = "[state,attributes.color_mode,attributes.color_temp_kelvin]"
	h.says("turn off the bedroom lights", "✓ Turned off Ceiling Lights")
	h.settles("light.ceiling_lights", "state", "off")
	h.says("undo", "...Set Ceiling Lights to 71%")
	h.says("set the ceiling lights to blue", "✓ Set Ceiling Lights to blue")
	h.settles("light.ceiling_lights", "attributes.rgb_color", "[0,0,255]")
	h.says("undo", "...")
	h.settles("light.ceiling_lights", look, `["on","color_temp",2631]`)

	h.says("dim the kitchen lights to 20%", "✓ Set Kitchen Lights to 20%")
	h.settles("light.kitchen_lights", "attributes.brightness", "51")
	h.says("undo", "...")
	h.settles("light.kitchen_lights", "attributes.rgb_color", "[255,64,112]")

	h.says("activate the reading scene", "✓ Activated Reading")
	h.settles("light.bed_light", "attributes.brightness", "51")
	h.says("undo", "...Turned off Bed Light")
	h.says("turn on the porch lamp", "✓ Turned on Porch lamp")
	h.settles("switch.ac", "state", "on")
}

func (h house) worksClimateAndFans() {
	h.says("set the heatpump to 21.5", "✓ Set HeatPump to 21.5°")
	h.settles("climate.heatpump", "attributes.temperature", "21.5")
	h.says("set the heatpump to 70", "HeatPump only goes from 7° to 35°.")
	h.says("turn off the hvac", "✓ Turned off Hvac")
	h.settles("climate.hvac", "state", "off")
	h.says("undo", "...Set Hvac to cool")
	h.settles("climate.hvac", "state", "cool")
	h.says("set the ceiling fan to 66%", "✓ Set Ceiling Fan to 66%")
	h.settles("fan.ceiling_fan", "attributes.percentage", "66")
	h.says("undo", "...Turned off Ceiling Fan")
}

func (h house) worksCoversAndLocks() {
	h.says("set the bedroom curtains to 60%", "✓ Set Bedroom Curtains to 60%")
	h.settles("cover.bedroom_curtains", "attributes.current_position", "60")
	h.says("undo", "...Set Bedroom Curtains to 40%")
	h.says("open the garage", "Open Garage Door?...")
	h.settles("cover.garage_door", "state", "closed")
	h.says("yes", "✓ Opening Garage Door")
	h.settles("cover.garage_door", "state", "open")
	h.says("activate the welcome scene", "Activate Welcome, which also works Front Door?...")
	h.says("no", "...")
	h.says("unlock the front door", "Unlock Front Door?...")
	h.says("yes", "✓ Unlocking Front Door")
	h.settles("lock.front_door", "state", "unlocked")

	h.says("lock the poorly installed door", "Lock Poorly Installed Door?...")
	h.says("yes", "Poorly Installed Door is jammed. Please check it.")
	h.settles("lock.poorly_installed_door", "state", "jammed")
}

func (h house) refusesWhatADeviceCannotDo() {
	h.says("set the porch lamp to red", `I can't set Porch lamp to "red".`)
	h.says("dim the porch lamp to 30%", `I can't set Porch lamp to "30%".`)
	h.says("set the ecobee to 22", `I can't set Ecobee to "22".`)
	h.says("set the preset only limited fan to 50%", `I can't set Preset Only Limited Fan to "50%".`)
	h.replies(`I can't set Pergola Roof to "closed".`, "/tools/home.set", `{"device": "pergola roof", "state": "close"}`)
	h.says("set the garage door to 50%", `I can't set Garage Door to "50%".`)
	h.says("arm the alarm", "Arm (away) Security?...")
	h.says("yes", "Security didn't change...code...")
	h.settles("alarm_control_panel.security", "state", "disarmed")
}

func (h house) watches() {
	var notices string
	fake.Await(h.TB, "the watcher", func() bool {
		h.request(http.MethodPost, "/sentinel/tick", "")
		notices = string(h.request(http.MethodGet, "/notifications", ""))
		return strings.Contains(notices, "Kitchen Door has been unlocked since")
	})
	if strings.Contains(notices, "Front Gate") {
		h.Errorf("the gate is closed, and yet: %s", notices)
	}
}
