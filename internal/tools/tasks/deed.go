package tasks

import (
	"slices"
	"strings"

	"errand/internal/words"
	"errand/registry"
)

// irregular gives the plain form of past tenses that do not end in -ed.
var irregular = map[string]string{
	"paid": "pay", "sent": "send", "took": "take", "wrote": "write", "made": "make", "fed": "feed", "ran": "run", "rang": "ring",
	"swept": "sweep", "sold": "sell", "went": "go", "gave": "give", "met": "meet", "drank": "drink", "swam": "swim", "hung": "hang",
}

// stems gives the verbs that a word may be the past tense of.
func stems(word string) []string {
	if stem, ok := irregular[word]; ok {
		return []string{stem}
	}
	stem, past := strings.CutSuffix(word, "ed")
	if !past || len(stem) < 3 || strings.HasSuffix(stem, "e") {
		return nil
	}
	return []string{stem, stem + "e", stem[:len(stem)-1], stem[:len(stem)-1] + "y"}
}

// isDeed reports whether text starts with a past tense, as "paid the rent" does.
func isDeed(text string) bool {
	verb, _, _ := strings.Cut(text, " ")
	return stems(strings.ToLower(verb)) != nil
}

// findDeed finds the task that a report such as "paid the rent" completes: one with the same verb.
func findDeed(env registry.Env, cards []card, deed string) ([]card, error) {
	verb, object, _ := strings.Cut(strings.ToLower(deed), " ")
	if !isDeed(verb) { // it is the answer to "which task?"
		return setOf(cards, env.Now).Some(env, deed)
	}
	verbs := stems(verb)
	cards = filter(cards, func(c card) bool {
		title := plain(c.Title)
		return len(title) > 0 && slices.Contains(verbs, title[0]) && (object == "") == (len(title) == 1)
	})
	if len(cards) == 0 {
		return nil, registry.NotFound("I found no task matching \"%s\".", words.Clip(deed, 60))
	}
	if object == "" {
		object = cards[0].Title
	}
	return setOf(cards, env.Now).Some(env, object)
}

var buyingVerbs = setOfWords("buy get pick order grab collect fetch purchase")

// toBuy reports whether "got it" can complete a card: "got the dentist" says nothing about "call the dentist".
func toBuy(c card) bool {
	title := plain(c.Title)
	return c.List != "" || len(title) > 0 && buyingVerbs.has(title[0])
}
