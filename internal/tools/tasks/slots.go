package tasks

import (
	"strings"
	"time"

	"errand/internal/when"
	"errand/internal/words"
	"errand/registry"
)

// slots are the kinds of slot that the family's phrases use.
func slots() []registry.Slot {
	list := func(name string, fits func(listRef) bool) registry.Slot {
		return registry.Slot{Name: name, Accept: func(text string) bool {
			if strings.Count(text, " ") > 9 {
				return false
			}
			ref, ok := parseList(text)
			return ok && fits(ref)
		}}
	}
	known := func(r listRef) bool { return !r.bare && !r.fresh }
	anyName := list("anylist", func(r listRef) bool { return !r.fresh && !r.board })
	anyName.Free = true
	return []registry.Slot{
		list("list", known),
		list("board", func(r listRef) bool { return known(r) && r.board }),
		list("named", func(r listRef) bool { return known(r) && !r.board }),
		list("new", func(r listRef) bool { return !r.bare }),
		anyName,
		{Name: "title", Accept: isTitle, Free: true},
		{Name: "items", Accept: isTitle, Split: words.Items, Free: true},
		{Name: "period", Accept: isPeriod},
		{Name: "deed", Accept: isDeed, Free: true},
		{Name: "lane", Accept: isLane},
	}
}

// isTitle refuses words that only point elsewhere, as in "put me on the list", and negations.
func isTitle(text string) bool {
	said := plain(text)
	return !pointers.all(said) && (len(said) == 0 || said[0] != "nothing" && (len(said) > 1 || !listWords[said[0]]))
}

// isPeriod reports whether text is a stretch of time. That does not depend on what day it is.
func isPeriod(text string) bool {
	if len(text) > 40 {
		return false
	}
	_, _, err := when.Period(text, when.Ref{Now: time.Date(2028, time.January, 3, 0, 0, 0, 0, time.UTC)}, false)
	return err == nil
}

// Names of a lane that, without the word "lane", more often mean something else: "put it on high".
var weakLanes = setOfWords("1 2 3 4 one two three four today high low auto automatic")

func isLane(text string) bool {
	_, ok := parseLane(text)
	return ok && !weakLanes.all(plain(text))
}
