package manuscript

import (
	"slices"
	"strings"
)

// findChapters goes by the most telling kind of heading that a text has, and keeps a table of contents from passing for chapters.
func findChapters(paragraphs []string) []Chapter {
	from, to := gutenbergBody(paragraphs)
	body := paragraphs[:to]
	worded := headingsIn(body, from, wordedHeading)
	numbered := headingsIn(body, from, numberedHeading)
	titled := slices.DeleteFunc(slices.Clone(numbered), func(h heading) bool { return !h.titled })
	named := slices.DeleteFunc(slices.Clone(worded), func(h heading) bool { return h.number > 0 })

	headings := worded
	hasChapters := len(worded) > len(named) || len(named) > 3
	switch {
	case hasChapters:
	case len(counting(titled)) > 1:
		headings = slices.Concat(named, counting(titled))
	case len(counting(numbered)) > 1:
		headings = slices.Concat(named, counting(numbered))
	default:
		if capitals := headingsIn(body, from, capitalHeading); arePlausible(capitals, body[from:]) {
			headings = slices.Concat(named, capitals)
		}
	}
	slices.SortStableFunc(headings, func(a, b heading) int { return a.at - b.at })
	headings = slices.CompactFunc(headings, func(a, b heading) bool { return a.at == b.at })

	start, end := tableOfContents(body, from, headings)
	headings = slices.DeleteFunc(headings, func(h heading) bool { return h.at >= start && h.at < end })
	chapters := chaptersAt(body, headings)
	if end > start {
		// Of two chapters that start together the first counts, so the opening is only what precedes a heading.
		chapters = append(chapters, Chapter{Title: "Contents", Start: start}, Chapter{Title: "Opening", Start: end})
	}
	return chapters
}

func headingsIn(paragraphs []string, from int, read func(string) (heading, bool)) (found []heading) {
	for i := from; i < len(paragraphs); i++ {
		if h, ok := read(paragraphs[i]); ok {
			h.at = i
			found = append(found, h)
		}
	}
	return found
}

// counting keeps the headings that count up from 1, perhaps several times. A year or a stray "I" does not.
func counting(headings []heading) (kept []heading) {
	next := 1
	for _, h := range headings {
		if h.number == next || h.number == 1 {
			kept = append(kept, h)
			next = h.number + 1
		}
	}
	return kept
}

// arePlausible is false for so many lines in capitals that they are more likely the speakers of a play.
func arePlausible(capitals []heading, paragraphs []string) bool {
	const few, leastChapter = 30, 2000 // bytes
	size := 0
	for _, p := range paragraphs {
		size += len(p)
	}
	return len(capitals) > 1 && len(capitals) <= max(few, size/leastChapter)
}

// tableOfContents returns the paragraphs that list the chapters. They are none if start is end.
func tableOfContents(paragraphs []string, from int, headings []heading) (start, end int) {
	caption := slices.IndexFunc(paragraphs[from:], isContents)
	if caption < 0 {
		return listedHeadings(headings, 1)
	}
	caption += from
	after := slices.DeleteFunc(slices.Clone(headings), func(h heading) bool { return h.at <= caption })
	const step = 2 // an entry may have its title on a line of its own
	start, end = listedHeadings(after, step)
	const near = 5
	if end > start && start-caption <= near {
		return caption, end
	}
	// Its entries are not worded as the headings are, so it is the short lines that follow.
	end = caption + 1
	for end < len(paragraphs) && isEntry(paragraphs[end]) && (len(after) == 0 || end < after[0].at) {
		end++
	}
	return caption, end
}

func isEntry(text string) bool { return len(text) <= maxHeading/2 }

// listedHeadings finds the first run of headings that are at most a step apart, and that all come again.
func listedHeadings(headings []heading, step int) (start, end int) {
	last := map[string]int{}
	for _, h := range headings {
		last[h.label] = h.at
	}
	for i, first := range headings {
		n := 0
		for _, h := range headings[i:] {
			isNext := n == 0 || h.at-headings[i+n-1].at <= step && h.label != first.label
			if !isNext || last[h.label] == h.at {
				break
			}
			n++
		}
		countsUp := n == 2 && headings[i+1].number == first.number+1 // unlike a part and its first chapter
		if n > 2 || countsUp {
			return first.at, headings[i+n-1].at + 1
		}
	}
	return 0, 0
}

// chaptersAt makes a chapter of each heading. One with no text of its own, such as a part's, joins the next.
func chaptersAt(paragraphs []string, headings []heading) (chapters []Chapter) {
	textAt := -1 // where the last chapter's text begins
	for i, h := range headings {
		title := strings.Trim(paragraphs[h.at], "#*= ")
		next := len(paragraphs)
		if i+1 < len(headings) {
			next = headings[i+1].at
		}
		follows := h.at + 1
		if !h.titled && follows < next && isSubtitle(paragraphs[follows]) {
			title = strings.TrimRight(title, separators) + ": " + paragraphs[follows]
			follows++
		}
		if h.at == textAt {
			last := &chapters[len(chapters)-1]
			last.Title = Title(strings.TrimRight(last.Title, separators) + ", " + title)
		} else {
			chapters = append(chapters, Chapter{Title: title, Start: h.at})
		}
		textAt = follows
	}
	return chapters
}

func isSubtitle(text string) bool {
	if _, isCapitals := capitalHeading(text); isCapitals {
		return true
	}
	isSpeech := strings.ContainsAny(text, `"“”`)
	return isEntry(text) && !endsSentence(text) && !isSpeech && strings.TrimRight(text, ",:;") == text
}
