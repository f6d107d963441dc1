package english

import "slices"

const (
	anAudiobook = "(audiobook|audio book|audio-book)"
	audiobooks  = "(audiobooks|audio books|audio-books)"
	// theAudiobook leaves the tool to tell which is meant.
	theAudiobook = "[the|my|this|that] (audiobook|audio book|audio-book|audiobook's|audiobooks)"
)

// onBook words a request for each way of naming its book: by "audiobook", with or without a title, or by a title alone.
func onBook(before, after string) []string {
	return slices.Concat(onAudiobook(before, after), []string{"~" + before + " [the book] {book}" + after})
}

// onAudiobook is onBook for verbs that other families share, and so need the word "audiobook".
func onAudiobook(before, after string) []string {
	return []string{
		before + " " + theAudiobook + after,
		"~" + before + " [the|my] " + anAudiobook + " [of|called] {book}" + after,
		"~" + before + " [the|my] {book:name} " + anAudiobook + after,
	}
}

func bookRules() []Rule {
	const (
		file    = "(this|that|it|(this|that|the) (book|file|epub|ebook|text|novel))"
		chapter = "chapter {chapter:int}"
		of      = " (of|in|from)"
		pair    = "(merge|join|combine) (chapters|chapter) {chapter:int} (and|with) [chapter] {with:int}"
		link    = "podcast (link|feed|url)"
		give    = "[(send|give|get|make|create|show) [me]|what is|i (need|want)] [a|the|my] [new] "
		revoke  = "(revoke|delete|remove|cancel|disable|turn off)"
	)
	return []Rule{
		{Tool: "books.import", Phrases: []string{
			"(make|turn|convert) " + file + " [into|to|in to] [an] " + anAudiobook + " [called {title}]",
			"(make|create) [me] an " + anAudiobook + " [[out] (of|from) " + file + "]",
			"(add|import|save) [" + file + "] (to [my] " + audiobooks + "|as an " + anAudiobook + ")",
			"[new|add|import] " + anAudiobook + " [this]",
		}},
		{Tool: "books.list", Phrases: []string{
			"[show|list|what are|open] [me] [all] [my|the] " + audiobooks,
			"(what|which) " + audiobooks + " (do i have|have i got)",
			"(how is|how are|how far along is|how far is) " + theAudiobook + " [going|doing|coming along|getting on]",
			"(is|are) " + theAudiobook + " (ready|done|finished) [yet]",
			anAudiobook + " (status|progress)",
		}},
		{Tool: "books.chapters", Phrases: append(onBook("[show|list|what are|review] [me] [the] chapters (of|in)", ""),
			"[show|list|review] [me] "+theAudiobook+" chapters")},
		{Tool: "books.rename", Phrases: slices.Concat(
			onBook("rename "+chapter+of, " (to|as) {title}"), onAudiobook("rename", " (to|as) {title}"),
			[]string{"~rename " + chapter + " (to|as) {title} -> book=that"})},
		{Tool: "books.merge", Phrases: append(onBook(pair+of, ""), "~"+pair+" -> book=that")},
		{Tool: "books.split", Phrases: append(onBook("split "+chapter+of, " [(at|before) {at}]"),
			"~split "+chapter+" [(at|before) {at}] -> book=that")},
		{Tool: "books.skip", Phrases: slices.Concat(
			onBook("(skip|leave out) "+chapter+of, ""), onBook("(include|unskip) "+chapter+of, " -> include=true"),
			[]string{"~(skip|leave out) " + chapter + " -> book=that", "~(include|unskip) " + chapter + " -> book=that, include=true"})},
		{Tool: "books.render", Phrases: slices.Concat(
			onBook("(render|narrate|(start|resume|continue|keep) rendering)", ""), onAudiobook("(resume|continue|start|record|generate)", ""))},
		{Tool: "books.pause", Phrases: slices.Concat(onBook("(pause|stop) rendering", ""), onAudiobook("(pause|stop)", ""))},
		{Tool: "books.export", Phrases: slices.Concat(
			onAudiobook("(export|download)", ""),
			onBook("(export|download)", " (as|to|in) [an|a] m4b [file] -> format=m4b"),
			onBook("(export|download)", " (as|to|in) [an|a] mp3 [file] -> format=mp3"))},
		{Tool: "books.link", Phrases: append(onBook(give+link+" (for|to|of)", ""), give+theAudiobook+" ("+link+"|feed)")},
		{Tool: "books.unlink", Phrases: append(onBook(revoke+" [the|my] "+link+" (for|to|of)", ""), revoke+" "+theAudiobook+" ("+link+"|feed|link)")},
		{Tool: "books.delete", Phrases: onAudiobook("(delete|remove)", "")},
	}
}
