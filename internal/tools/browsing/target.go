package browsing

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"errand/internal/services/browser"
	"errand/registry"
)

const (
	maxChoices = 8
	aroundName = ` "“”[]#`
)

// target returns the one that a number or some words of its label name. If editable is set, words name only fields and menus.
func (f Family) target(ctx context.Context, name string, editable bool) (browser.Target, error) {
	page, err := f.shown(ctx)
	if err != nil {
		return browser.Target{}, err
	}
	name = strings.Trim(name, aroundName)
	if name == "" {
		return browser.Target{}, &registry.Ask{Question: "Which one? Give its number.", Field: "target"}
	}
	if number, isNumber := numberOf(name); isNumber {
		if number < 1 || number > len(page.Targets) {
			return browser.Target{}, registry.Refuse(`The page has no number %d. Say "page links" to see them.`, number)
		}
		return page.Targets[number-1], nil
	}

	found := named(page.Targets, name, editable)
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

// named returns the targets that have a name as their number or their label, or else all of its words whole.
func named(targets []browser.Target, name string, editable bool) []browser.Target {
	name = strings.Trim(name, aroundName)
	number, _ := numberOf(name)
	wanted := wordsOf(name)
	var exact, partial []browser.Target
	for _, t := range targets {
		has := wordsOf(t.Label + " " + string(t.Kind))
		lacks := func(word string) bool { return !slices.Contains(has, word) }
		switch {
		case editable && t.Kind != browser.Field && t.Kind != browser.Menu:
		case strings.EqualFold(t.Label, name), t.Number == number:
			exact = append(exact, t)
		case len(wanted) > 0 && !slices.ContainsFunc(wanted, lacks):
			partial = append(partial, t)
		}
	}
	if len(exact) > 0 {
		return exact
	}
	return partial
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// labelled returns the targets that have all of some words, as their kind or as the start of a word of their label.
func labelled(targets []browser.Target, wanted string) []browser.Target {
	return slices.DeleteFunc(slices.Clone(targets), func(t browser.Target) bool {
		label := " " + strings.ToLower(t.Label) + " " + string(t.Kind)
		lacks := func(word string) bool { return !strings.Contains(label, " "+word) }
		return slices.ContainsFunc(strings.Fields(strings.ToLower(wanted)), lacks)
	})
}

// numberOf reads "3", and "three" as dictation writes it.
func numberOf(name string) (int, bool) {
	spelt := strings.Fields("one two three four five six seven eight nine ten eleven twelve")
	if at := slices.Index(spelt, strings.ToLower(name)); at >= 0 {
		return at + 1, true
	}
	number, err := strconv.Atoi(name)
	return number, err == nil
}
