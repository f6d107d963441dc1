package kb

import (
	"strings"
	"unicode/utf8"

	"errand/kb/internal/plain"
	"errand/store"
)

// passageBytes is about a printed page. Much shorter passages part words that belong together, and rank worse.
const passageBytes = 3000

// chunk gathers blocks into passages. None crosses a page or a heading, and a paragraph is cut only if it is too long alone.
func chunk(blocks []plain.Block) (passages []store.Passage) {
	var current store.Passage
	var text strings.Builder
	hasBody := false
	flush := func() {
		if current.Text = text.String(); current.Text != "" {
			passages = append(passages, current)
		}
		text.Reset()
		hasBody = false
	}
	for _, block := range blocks {
		if block.Page != current.Page || block.Heading && hasBody {
			flush()
		}
		if current.Page = block.Page; block.Heading {
			current.Heading = label(block.Text)
		}
		for rest := block.Text; rest != ""; {
			piece := rest
			if parts := (len(rest) + passageBytes - 1) / passageBytes; parts > 1 { // even parts leave no scrap at the end
				piece = clip(rest, min(len(rest)/parts+passageBytes/10, passageBytes))
			}
			rest = strings.TrimSpace(rest[len(piece):])
			if text.Len()+len(piece) > passageBytes && (hasBody || text.Len() > maxTitle) {
				flush()
			}
			if text.Len() > 0 {
				text.WriteByte('\n')
			}
			text.WriteString(piece)
			hasBody = hasBody || !block.Heading
		}
	}
	flush()
	return passages
}

// clip returns the start of text, in at most limit bytes: whole sentences if it can, or else lines, words or letters.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 1 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	for _, end := range []string{". ", ".\n", "。", "\n", " "} {
		if at := strings.LastIndex(text[:limit], end); at > limit/2 {
			return strings.TrimRight(text[:at+len(end)], " \n")
		}
	}
	return text[:limit]
}
