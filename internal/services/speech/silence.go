package speech

import (
	"slices"
	"strings"
	"unicode"
)

// Spoken returns what another program has transcribed, or "" if nobody spoke.
func Spoken(transcript string) string { return spoken(transcript, "") }

// spoken returns a transcript less its sound effects, or "" if it is what Whisper makes of silence:
// a stray word, the end of a video, or its own prompt.
func spoken(transcript, prompt string) string {
	text := strings.Join(strings.Fields(withoutSounds(transcript)), " ")
	said := bare(text)
	// "OK" and "yeah" are here so that a rustle approves nothing.
	const stray = "you thank thanks very so much bye goodbye oh uh um hmm mm the and i ok okay yeah"
	if !slices.ContainsFunc(said, func(word string) bool { return !slices.Contains(strings.Fields(stray), word) }) {
		return ""
	}
	line := strings.Join(said, " ")
	// What follows a stock phrase may be a request, as in "I'm sorry, remind me at five".
	const asking = "remind reminder add set note remember delete remove move snooze undo cancel show list call send make what whats when yes no"
	asks := slices.ContainsFunc(said, func(word string) bool { return slices.Contains(strings.Fields(asking), word) })
	if len(said) > 2 && !slices.ContainsFunc(said, func(word string) bool { return !slices.Contains(bare(prompt), word) }) {
		return ""
	}
	for stock := range strings.SplitSeq("thanks for watching|thank you for watching|thank you so much for watching|thank you very much for watching|"+
		"thanks for listening|thank you for listening|please subscribe|like and subscribe|subtitles by|subs by|transcribed by|transcription by|"+
		"see you next time|see you in the next|ill see you|well be right back|im sorry|ご視聴ありがとうございました|untertitel|sous titr|продолжение следует", "|") {
		if !asks && strings.HasPrefix(line, stock) && len(said) <= strings.Count(stock, " ")+8 {
			return ""
		}
	}
	if start, trails := strings.CutSuffix(strings.ReplaceAll(text, "…", "..."), "..."); trails {
		return start + "."
	}
	return text
}

// withoutSounds drops "[BLANK_AUDIO]", "♪", and the "(wind blowing)" that is all there is.
func withoutSounds(text string) string {
	var kept strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "[")
		_, after, closed := strings.Cut(rest, "]")
		if !closed {
			break
		}
		kept.WriteString(before + " ")
		text = after
	}
	text = strings.TrimSpace(strings.ReplaceAll(kept.String()+text, "♪", " "))
	if len(text) > 1 && strings.Contains("(*", text[:1]) && strings.Contains(")*", text[len(text)-1:]) {
		return ""
	}
	return text
}

func bare(text string) []string {
	text = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(text))
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number) })
}
