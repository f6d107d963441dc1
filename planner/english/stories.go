package english

import (
	"slices"

	"errand/registry"
)

func storyRules() []Rule {
	const (
		aStory   = "(story|mystery)"
		theStory = "[the|my|our|this] " + aStory
		start    = "(start|begin|play|new|(lets|let us|i (want|would like) to) (start|play|begin)) [a|an] [new] [interactive] "
		on       = " (about|where|in which) {premise:raw}"
		lore     = "[[the|my] document] {document}"
	)
	starting := func(kind, mode string) []string {
		sets := " -> enter=true, mode=" + mode
		return []string{start + kind + sets, start + kind + on + sets, start + kind + " (set (in|on|at)|called) {premise:raw}" + sets}
	}
	onStory := func(before, after string) []string {
		return []string{
			before + " " + theStory + after, "~" + before + " " + theStory + " (about|called|of) {story}" + after,
			"~" + before + " [the|my|our] {story:name} " + aStory + after, "~" + before + " " + aStory + " {story:ref}" + after,
		}
	}
	// To someone who has none, "continue the story" means something else.
	ifAny := func(before, after string) []string {
		phrases := onStory(before, after)
		phrases[0] = "~" + phrases[0]
		return phrases
	}
	named := func(m *Match) registry.Thing { return registry.Thing{Kind: registry.StoryThing, Name: m.Get("story")} }
	return []Rule{
		{Tool: "stories.start", Phrases: slices.Concat(
			starting("[known] story", "known"), starting("[murder] mystery [story|game]", "mystery"),
			[]string{start + "story: {premise:raw} -> enter=true, mode=known", start + "mystery: {premise:raw} -> enter=true, mode=mystery",
				start + "[murder] mystery (in|on|at) {premise:raw} -> enter=true, mode=mystery"})},
		{Tool: "stories.resume", Target: named, Phrases: ifAny("[lets|let us] (continue|resume|play|[go] back to|return to|carry on with)", "")},
		{Tool: "stories.leave", Phrases: []string{"(leave|exit|quit|pause|stop) " + theStory}},
		{Tool: "stories.reveal", Target: named, Phrases: append(
			onStory("(reveal [the (truth|secret|solution) (of|behind|to)]|unseal)", ""), "~reveal the (truth|secret|solution)")},
		{Tool: "stories.list", Phrases: []string{"[show|list|what are] [me] [all] my (stories|mysteries)", "list [the] stories", "(what|which) stories do i have"}},
		{Tool: "stories.recap", Target: named, Phrases: ifAny("(recap|(what happened|what has happened|where were we) in)", " [so far]")},
		{Tool: "stories.lore", Phrases: slices.Concat(
			onStory("(use|add) "+lore+" as lore (for|in|to)", ""), onStory("(remove|take) "+lore+" (from|out of) the lore (of|for)", " -> remove=true"),
			[]string{"(use|add) " + lore + " as lore", "(remove|take) " + lore + " (from|out of) the lore -> remove=true"})},
		{Tool: "stories.model", Phrases: onStory("use [the] model {model:word} (for|in)", "")},
		{Tool: "stories.export", Target: named, Phrases: ifAny("(export|download)", "")},
		{Tool: "stories.delete", Target: named, Phrases: ifAny("(delete|remove)", "")},
	}
}
