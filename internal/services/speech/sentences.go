package speech

import (
	"slices"
	"strings"
	"unicode"
)

// MaxSentence is the most that Sentences puts in one piece, in characters.
const MaxSentence = 400

// Sentences cuts text where a voice can pause: after a sentence, at a line break, and inside a sentence that is
// too long. Each piece is trimmed, and only white space is lost.
func Sentences(text string) (sentences []string) {
	for line := range strings.Lines(text) {
		rest := []rune(strings.TrimSpace(line))
		for len(rest) > 0 {
			end := sentenceEnd(rest)
			sentences = append(sentences, strings.TrimSpace(string(rest[:end])))
			rest = rest[skip(rest, end, unicode.IsSpace):]
		}
	}
	return sentences
}

func skip(text []rune, from int, matches func(rune) bool) int {
	for from < len(text) && matches(text[from]) {
		from++
	}
	return from
}

// sentenceEnd returns the length of the first sentence of a line.
func sentenceEnd(line []rune) int {
	line = line[:min(len(line), MaxSentence+1)]
	closes := func(r rune) bool { return strings.ContainsRune(`.!?…"'”’»)]*_」』`, r) }
	for i, r := range line {
		if !strings.ContainsRune(".!?…。！？", r) {
			continue
		}
		end := skip(line, i+1, closes)
		next := skip(line, end, unicode.IsSpace)
		if next == len(line) {
			break
		}
		needsNoSpace := strings.ContainsRune("。！？", r)
		startsAnother := next > end && !unicode.IsLower(line[next])
		abbreviates := r == '.' && endsInAbbreviation(line[:i])
		if needsNoSpace || startsAnother && !abbreviates {
			return end
		}
	}
	if len(line) <= MaxSentence {
		return len(line)
	}
	return pauseIn(line[:MaxSentence])
}

// endsInAbbreviation reports whether a full stop after some text belongs to a title, an initial or a list's number.
func endsInAbbreviation(text []rune) bool {
	line := string(text)
	word := strings.TrimLeft(line[strings.LastIndex(line, " ")+1:], `("“`)
	letters := []rune(word)
	isInitial := len(letters) == 1 && unicode.IsUpper(letters[0]) && word != "I"
	isListNumber := word == line && strings.Trim(word, "0123456789") == ""
	titles := strings.Fields("mr mrs ms dr prof st mt jr sr vs rev capt gen col lt sgt e.g i.e approx")
	return isInitial || isListNumber || slices.Contains(titles, strings.ToLower(word))
}

// pauseIn returns where to cut a sentence that is too long: after its last clause, or else its last word.
func pauseIn(text []rune) int {
	for _, marks := range []string{",;:—，、", " "} {
		for i := len(text) - 2; i > len(text)/2; i-- {
			if strings.ContainsRune(marks, text[i]) && !unicode.IsDigit(text[i+1]) {
				return i + 1
			}
		}
	}
	return len(text)
}
