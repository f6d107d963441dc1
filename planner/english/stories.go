package english

import (
	"slices"

	"errand/registry"
)

func storyRules() []Rule {
	const (
		aStory   = "(story|mystery)"
		theStory = "[the|my|our|this] " + aStory
		start    = "[lets|let us|(can|shall) we|i (want|would like) to] (start|begin|play) [a|an] [new] [interactive] "
		stories  = "story, stories, mystery, mysteries"
		aMystery = "([murder] mystery [story|game]|whodunit|whodunnit|detective (story|game))"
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
		{Tool: "stories.start", CalledFor: asksToPlay, Check: checkStoryStart, Supplement: keepOwnPremise, Phrases: slices.Concat(
			starting("[known] story", "known"), starting("(text adventure|adventure (story|game))", "known"), starting(aMystery, "mystery"),
			[]string{
				start + "story: {premise:raw} -> enter=true, mode=known", start + "mystery: {premise:raw} -> enter=true, mode=mystery",
				start + aMystery + " (in|on|at) {premise:raw} -> enter=true, mode=mystery, @placed",
			})},
		{Tool: "stories.resume", Target: named, Phrases: ifAny("[lets|let us|(can|shall) we] (continue|resume|play|[go] back to|return to|(carry on|keep going|go on) with)", ""),
			CalledFor: mentions(stories, "continue, resume, back, carry on, keep going, pick up, left off")},
		// A tentative phrase is read only in a story. Elsewhere "stop the story" is about a speaker or a book.
		{Tool: "stories.leave", Check: func(m *Match) error { return declineIf(m.Tentative) }, Phrases: []string{
			"(leave|exit|quit) " + theStory,
			"~[lets|let us|(can|shall) we|can i|i (want|would like) to] (leave|exit|quit|pause|stop|end|close|stop playing|get [me] out of) " + theStory + " [now|for now]",
		}},
		{Tool: "stories.reveal", Target: named, CalledFor: mentions("mystery", "reveal, solution, truth, answer, give up, who did it"), Phrases: append(
			onStory("(reveal [the (truth|secret|solution) (of|behind|to)]|unseal)", ""),
			"~reveal the (truth|secret|solution)", "~(show|tell) me the (truth|secret|solution|answer) (of|behind|to) "+theStory)},
		{Tool: "stories.list", CalledFor: mentions("my stories, our stories, my mysteries, our mysteries"), Phrases: []string{
			"[show|list|what are] [me] [all] my (stories|mysteries)", "list [the] stories", "(what|which) stories do i have",
		}},
		{Tool: "stories.recap", Target: named, Phrases: ifAny("(recap|(what happened|what has happened|where were we) in)", " [so far]")},
		{Tool: "stories.lore", Phrases: slices.Concat(
			onStory("(use|add) "+lore+" as lore (for|in|to)", ""), onStory("(remove|take) "+lore+" (from|out of) the lore (of|for)", " -> remove=true"),
			[]string{"(use|add) " + lore + " as lore", "(remove|take) " + lore + " (from|out of) the lore -> remove=true"})},
		{Tool: "stories.model", Phrases: onStory("use [the] model {model:word} (for|in)", "")},
		{Tool: "stories.export", Target: named, Phrases: ifAny("(export|download)", ""), CalledFor: mentions(stories, "export, file, transcript")},
		{Tool: "stories.delete", Target: named, Phrases: ifAny("(delete|remove)", "")},
	}
}

// checkStoryStart leaves "play mystery on spotify" to whatever plays sound.
func checkStoryStart(m *Match) error {
	opensWithPlay := leading(withoutManners(tokenize(m.Text), openers), sequences("play")) > 0
	return declineIf(m.Is("@placed") && opensWithPlay)
}

func asksToPlay(message string) bool {
	namesAGame := mentions("dungeon master, game master, text adventure, interactive story, interactive fiction, roleplay, role play, role-play, whodunit, whodunnit")
	startsOne := mentions("start, begin, play, run", "story, mystery, adventure, detective game")
	return namesAGame(message) || startsOne(message)
}

// keepOwnPremise starts a model's story from the person's own words. That model has seen the rest of their life.
func keepOwnPremise(m *Match) {
	m.Set("premise", m.Text)
	m.Set("enter", "true")
}

// SeeksWayOut reports whether a message is only a word that people try when they want to get out of something.
func SeeksWayOut(message string) bool {
	tokens := withoutManners(tokenize(message), openers)
	ways := sequences("stop, exit, quit, leave, end, cancel, pause, help, undo, enough, bye, goodbye, stop playing, stop it, " +
		"quit game, exit game, end game, quit the game, exit the game, end the game, stop the game, leave the game, i want to stop, i want to quit")
	return len(tokens) > 0 && leading(tokens, ways) == len(tokens)
}
