package manuscript

import (
	"slices"
	"strings"
)

// gutenbergBody returns the paragraphs between Project Gutenberg's header and its licence, or all if there are none.
func gutenbergBody(paragraphs []string) (from, to int) {
	from = slices.IndexFunc(paragraphs, func(p string) bool { return isGutenbergMark(p, "START OF") }) + 1
	end := slices.IndexFunc(paragraphs[from:], func(p string) bool { return isGutenbergMark(p, "END OF") })
	if end < 0 {
		return from, len(paragraphs)
	}
	return from, from + end
}

func isGutenbergMark(paragraph, opening string) bool {
	head := strings.TrimLeft(paragraph[:min(len(paragraph), 50)], "* ")
	head = strings.ToUpper(head)
	return strings.HasPrefix(head, opening) && strings.Contains(head, "PROJECT GUTENBERG")
}

// headerField returns the value of a line such as "Title: Emma" near the top of a text.
func headerField(lines []string, name string) string {
	const headerLines = 40
	for _, line := range lines[:min(len(lines), headerLines)] {
		if value, found := strings.CutPrefix(line, name+":"); found {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
