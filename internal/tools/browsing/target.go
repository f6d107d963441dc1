package browsing

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errand/internal/services/browser"
	"errand/registry"
)

const maxChoices = 8

// target returns the one that a number or some words of its label name. If editable is set, words name only fields and menus.
func (f Family) target(ctx context.Context, name string, editable bool) (browser.Target, error) {
	page, err := f.shown(ctx)
	if err != nil {
		return browser.Target{}, err
	}
	name = strings.Trim(name, ` "“”[]#`)
	if name == "" {
		return browser.Target{}, &registry.Ask{Question: "Which one? Give its number.", Field: "target"}
	}
	if number, err := strconv.Atoi(name); err == nil {
		if number < 1 || number > len(page.Targets) {
			return browser.Target{}, registry.Refuse(`The page has no number %d. Say "page links" to see them.`, number)
		}
		return page.Targets[number-1], nil
	}

	found := slices.DeleteFunc(labelled(page.Targets, name), func(t browser.Target) bool {
		return editable && t.Kind != browser.Field && t.Kind != browser.Menu
	})
	exact := slices.DeleteFunc(slices.Clone(found), func(t browser.Target) bool { return !strings.EqualFold(t.Label, name) })
	if len(exact) > 0 {
		found = exact
	}
	switch len(found) {
	case 0:
		return browser.Target{}, registry.NotFound(`I see no %q on the page. Say "page links" to see what it has.`, name)
	case 1:
		return found[0], nil
	}
	// The page's own numbers are the answer, so the choices are not numbered a second time.
	question := fmt.Sprintf("Which one? Give its number.\n%s", list(found[:min(len(found), maxChoices)]))
	return browser.Target{}, &registry.Ask{Question: question, Field: "target", Slot: "int", Outside: true}
}

// labelled returns the targets that have all of some words, as their kind or as the start of a word of their label.
func labelled(targets []browser.Target, wanted string) []browser.Target {
	return slices.DeleteFunc(slices.Clone(targets), func(t browser.Target) bool {
		label := " " + strings.ToLower(t.Label) + " " + string(t.Kind)
		lacks := func(word string) bool { return !strings.Contains(label, " "+word) }
		return slices.ContainsFunc(strings.Fields(strings.ToLower(wanted)), lacks)
	})
}
