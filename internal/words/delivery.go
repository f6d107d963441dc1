package words

import (
	"strings"
)

// deliveryWords are what expressive speech servers take between brackets. Words that also label things,
// such as "urgent" or "sad", are left out, so that a person's own brackets survive.
const deliveryWords = "|laugh|laughs|laughing|laughter|chuckle|chuckles|giggle|giggles|sigh|sighs|gasp|gasps|groan|groans|" +
	"cough|coughs|sniff|sniffs|sniffle|yawn|yawns|shush|whisper|whispers|whispering|shouts|shouting|" +
	"clear throat|clears throat|breath|exhales|inhales|pause|short pause|long pause|"

// WithoutTags returns some text less its delivery tags, such as [laugh].
func WithoutTags(text string) string {
	kept := ""
	for {
		before, rest, opened := strings.Cut(text, "[")
		if !opened {
			return kept + text
		}
		word, after, closed := strings.Cut(rest, "]")
		isLink := strings.HasPrefix(after, "(")
		if !closed || isLink || !isDeliveryWord(word) {
			kept += before + "["
			text = rest
			continue
		}
		kept += before
		text = strings.TrimLeft(after, " ")
		endsClause := text == "" || strings.ContainsAny(text[:1], ".,;:!?\r\n")
		startsLine := kept == "" || strings.HasSuffix(kept, "\n")
		kept = strings.TrimRight(kept, " ")
		if !endsClause && !startsLine {
			kept += " "
		}
	}
}

func isDeliveryWord(word string) bool {
	const longest = 16
	if len(word) > longest || strings.Contains(word, "|") {
		return false
	}
	return strings.Contains(deliveryWords, "|"+strings.ToLower(word)+"|")
}
