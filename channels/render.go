package channels

import (
	"math"
	"strings"

	"errand/internal/words"
)

const (
	minLimit       = 8  // room for the longest escape
	minStyledLimit = 80 // room for the longest pair of delimiters around an escape
)

// piece is one message's worth of a reply: text in the channel's markup, plain without it.
type piece struct{ text, plain string }

// style is how a stretch of text is shown. Styles do not nest, since the services disagree on how
// they would: code wins over bold, and bold over italic.
type style uint16

const (
	styleNone style = iota
	styleItalic
	styleBold
	styleCode
	styleBlock // and above: a code block in document.languages[s-styleBlock]
)

// document is the text that a person will read, apart from any markup.
type document struct {
	text      string
	styles    []style // one for each byte of text, or nil
	languages []string
}

func (d *document) styleAt(i int) style {
	if d.styles == nil {
		return styleNone
	}
	return d.styles[i]
}

// render turns a reply into pieces that each fit f and are valid alone. Unless markdown is set,
// source is literal text. A Limit of 0 is no limit. A blank source has no pieces.
func render(source string, markdown bool, f Format) []piece {
	limit := max(f.Limit, minLimit)
	if f.Limit <= 0 {
		limit = math.MaxInt32
	}
	source = strings.ToValidUTF8(source, "\uFFFD")
	d := document{text: source}
	if markdown {
		d = parseMarkdown(words.WithoutTags(source), f.Markup)
	}
	if !f.Markup.canStyle(&d) || limit < minStyledLimit {
		d.styles = nil
	}
	if f.Markup == GSM {
		d.text = spellGSM(d.text)
	}
	if strings.TrimSpace(d.text) == "" {
		return nil
	}
	// Most replies are short and need no escape. No character has more UTF-16 units than bytes.
	if d.styles == nil && len(d.text) <= limit && !f.Markup.mayEscape(d.text) {
		return []piece{{d.text, d.text}}
	}
	return splitDocument(&d, f.Markup, limit)
}
