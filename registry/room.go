package registry

import "errand/store"

// RoomRefusal is the answer to whatever a voice device may not do.
func RoomRefusal() error {
	return Refuse("Here I can only use the household's lists, timers and events. Ask me on your phone.")
}

// roomMayUse is the allowlist of voice devices. What these tools can reach there is confined by store.View.Reach.
func roomMayUse(tool *Tool) bool {
	switch tool.Name {
	case "tasks.list", "tasks.create", "tasks.complete", "tasks.reopen", "tasks.delete", "tasks.check",
		"reminders.create", "reminders.list", "reminders.check", "reminders.update", "reminders.delete", "reminders.pause", "reminders.resume",
		"calendar.list", "calendar.create",
		"history.undo", "history.more", "time.now", "time.between", "math.calculate":
		return true
	}
	return false
}

// HasListsOnly reports whether the turn may use named lists, but no board of tasks.
func (e Env) HasListsOnly() bool { return e.Person.Role == store.Guest || e.Space.IsRoom() }
