package english

import (
	"strings"
	"unicode"

	"errand/internal/words"
	"errand/registry"
)

func browserRules() []Rule {
	const (
		page    = "[the|this|that] (page|web page|webpage|site|tab)"
		browser = "[the|your|my] browser"
		target  = "[the] [number|link|button|box|field] {target}"
		enter   = " and (press enter|hit enter|enter|submit [it]|search) -> enter=true"
	)
	link := []Slot{{Name: "address", Accept: mayBeSite}}
	openPage := func(*Match) registry.Thing { return registry.Thing{Kind: registry.WebPageThing} }
	return []Rule{
		{
			Tool: "browser.open",
			Phrases: []string{
				"browse [to] {url:address}", "open {url:address} in a new tab", "open a new tab (with|at|for|to) {url:address}",
				"(open|load|visit|go to|read) {url:address} (in|with|using) (a browser|" + browser + ")",
				"(use|in|with) " + browser + " [to] (open|load|visit|go to|read) {url:address}",
			},
			IfReady:  []string{"(visit|go to|navigate to) {url:address}"},
			Slots:    link,
			Keywords: "browse chrome chromium javascript site signed account visit",
		},
		{
			Tool:     "browser.read",
			Phrases:  []string{"(read|show) [me] [the] browser page"},
			IfReady:  []string{"~(read|show|extract) [me] [the text (of|from|on)] " + page + " [again|now|text]", "~what (is on|does) " + page + " [say] [now]"},
			Target:   openPage,
			Keywords: "browser page text",
		},
		{
			Tool:    "browser.targets",
			Phrases: []string{"[show|list] [me] [the] page (links|buttons|fields|targets) [(with|about|for|matching) {matching}]"},
			IfReady: []string{
				"~[show|list|find] [me] [all] [the] (links|buttons|fields) on " + page + " [(with|about|for|matching) {matching}]",
				"~[show|list] [me] [all] [the] (links|buttons|fields)", "~what can i click [on]",
			},
			Target:   openPage,
			Keywords: "browser link button field",
		},
		{
			Tool:     "browser.screenshot",
			Phrases:  []string{"[(take|send|show|give) [me] a] (screenshot|screen shot) [of] (" + page + "|" + browser + ")"},
			IfReady:  []string{"~what does " + page + " look like"},
			Target:   openPage,
			Keywords: "browser page picture",
		},
		{
			Tool:     "browser.click",
			Phrases:  []string{"click [on] [number|link|button] {target:int}"},
			IfReady:  []string{"~(click|press|tap|hit) [on] " + target, "~(follow|open) [the] link {target}", "~(tick|untick|check|uncheck) the {target} (box|checkbox)"},
			Target:   namedBy(registry.PageTargetThing, "target"),
			Keywords: "browser click press button submit",
		},
		{
			Tool:    "browser.type",
			Phrases: []string{"type (in|into) [number|box|field] {target:int}: {text:raw}"},
			IfReady: []string{
				"~(type (in|into)|fill [in]) " + target + ": {text:raw}", "~(type|enter) {text} (in|into) " + target + " [box]",
				"~(type|enter) {text} (in|into) " + target + " [box]" + enter, "~put {text} (in|into) the {target} (field|box)",
				"~fill [in] " + target + " with {text}", "~(choose|select|pick) {text} (in|from|for) " + target,
			},
			Target: func(m *Match) registry.Thing {
				return registry.Thing{Kind: registry.PageTargetThing, Name: m.Get("target"), State: "editable"}
			},
			Keywords: "browser type fill form field",
		},
		{
			Tool:     "browser.tabs",
			Phrases:  []string{"[show|list] [me] [the|my|your] browser tabs"},
			IfReady:  []string{"[show|list] [me] [all] [the|my|your] [open] tabs", "(what|which) tabs (are|do you have|do i have) open"},
			Keywords: "browser tab",
		},
		{
			Tool:     "browser.switch",
			Phrases:  []string{"(switch|go|go back|change) to tab {tab:int}"},
			IfReady:  []string{"[show|open] tab {tab:int}"},
			Keywords: "browser tab",
		},
		{
			Tool:     "browser.close",
			Phrases:  []string{"close tab {tab:int}", "(close|quit|shut) " + browser + " -> all=true"},
			IfReady:  []string{"close [the|this|that] tab", "close all [the|my|your] tabs -> all=true"},
			Keywords: "browser tab",
		},
	}
}

// mayBeSite is false of "5.30" and of "dr.smith", which are also gone to and visited.
func mayBeSite(text string) bool {
	first, rest, _ := strings.Cut(strings.ToLower(text), ".")
	isPerson := words.Among(first, "dr mr mrs ms prof st mt") && !strings.ContainsAny(rest, "./")
	isTime := strings.Count(text, ".") < 2 && !strings.ContainsFunc(strings.TrimRight(text, "apm"), unicode.IsLetter)
	return mayBeOpened(text) && !isPerson && !isTime
}
