package reminders

import (
	"strings"

	"errand/internal/words"
	"errand/registry"
	"errand/store"
)

// recipient finds the member of the household whom a name means. No name is the speaker.
func recipient(env registry.Env, who string) (store.Person, error) {
	if who = strings.TrimPrefix(strings.TrimSpace(who), "@"); who == "" || isSelf(who) {
		return env.Person, nil
	}
	household, err := env.Household()
	if err != nil {
		return store.Person{}, err
	}
	var found []store.Person
	for _, p := range household {
		if strings.EqualFold(p.Name, who) {
			return p, nil
		}
		// A near miss would send private words to the wrong person, so only a first name will do.
		if first, _, _ := strings.Cut(p.Name, " "); strings.EqualFold(first, who) {
			found = append(found, p)
		}
	}
	switch len(found) {
	case 0:
		return store.Person{}, registry.NotFound("Nobody in the household is called \"%s\", so I set nothing.", words.Clip(who, 40))
	case 1:
		return found[0], nil
	}
	ask := &registry.Ask{Question: "Who do you mean?", Field: "for", Preview: "Set a reminder"}
	for _, p := range found {
		ask.Choices = append(ask.Choices, store.Choice{Label: p.Name, Value: p.Name})
	}
	return store.Person{}, ask
}
