package pick

import (
	"strings"

	"errand/registry"
)

// Unprompted declines wording that names no command, such as "buy milk", if it is a question or
// may be the text that Errand has just asked for.
func Unprompted(env registry.Env) error {
	if env.Origin != registry.FromPhrase || env.Turn.Carrier != 0 {
		return nil
	}
	if strings.HasSuffix(strings.TrimSpace(env.Turn.Text), "?") {
		return registry.Decline("That was a question.")
	}
	open, err := env.OpenQuestions(env.Person.ID)
	for _, q := range open {
		if q.Field != "" && q.Slot == "" && len(q.Choices) == 0 && q.SpaceID == env.Space.ID {
			return registry.Decline("That was an answer.")
		}
	}
	return err
}
