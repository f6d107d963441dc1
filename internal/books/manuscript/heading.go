package manuscript

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/internal/words"
)

const (
	maxHeading = 160 // bytes

	divisions = "chapter chap part book volume act stave canto letter section appendix kapitel teil chapitre partie livre " +
		"capítulo capitulo capitolo parte libro hoofdstuk rozdział глава часть" //nolint:misspell // Spanish, as it is typed without its accent
	unnumbered = "prologue epilogue preface foreword afterword introduction conclusion appendix interlude postscript"

	separators = ".:)-–—, "
)

// heading is a paragraph that reads like the start of a chapter.
type heading struct {
	at     int    // which paragraph
	label  string // what a table of contents would have in common with it: "chapter 4"
	number int    // 0 if it has none
	titled bool   // it has more than a label
}

func mayBeHeading(text string) bool {
	_, isWorded := wordedHeading(text)
	_, isNumbered := numberedHeading(text)
	return isWorded || isNumbered
}

func markdownHeading(text string) (title string, ok bool) {
	rest := strings.TrimLeft(text, "#")
	level := len(text) - len(rest)
	ok = level >= 1 && level <= 3 && strings.HasPrefix(rest, " ") && len(text) <= maxHeading
	return strings.Trim(rest, "# "), ok
}

// wordedHeading reads "CHAPTER IV.", "Part Two: The Sea", "Epilogue", "第三章" and "## Any title".
func wordedHeading(text string) (h heading, ok bool) {
	if len(text) > maxHeading {
		return h, false
	}
	if title, isMarked := markdownHeading(text); isMarked {
		return heading{label: strings.ToLower(title), titled: true}, true
	}
	if label, isChinese := chineseLabel(text); isChinese {
		return heading{label: label, titled: true}, true
	}
	word, rest := cutWord(strings.Trim(text, "*= "))
	word = strings.ToLower(word)
	if words.Among(word, divisions) {
		number, title := cutNumber(rest)
		if number > 0 && isTitle(title) {
			return heading{label: word + " " + strconv.Itoa(number), number: number, titled: HasWords(title)}, true
		}
	}
	standsAlone := !HasWords(rest) || strings.ContainsAny(rest[:1], ":.")
	return heading{label: word, titled: true}, standsAlone && words.Among(word, unnumbered)
}

// numberedHeading reads "IV.", "12", "Seven" and "3. The Storm".
func numberedHeading(text string) (h heading, ok bool) {
	if len(text) > maxHeading {
		return h, false
	}
	number, title := cutNumber(text)
	if number == 0 {
		return h, false
	}
	h = heading{label: strconv.Itoa(number), number: number, titled: HasWords(title)}
	if !h.titled {
		return h, true
	}
	mark, _ := utf8.DecodeRuneInString(strings.TrimSpace(title))
	isSetOff := strings.ContainsRune(".:)-–—", mark)
	lastInitial, _ := utf8.DecodeRuneInString(title[strings.LastIndex(title, " ")+1:])
	isProse := endsSentence(title) && !unicode.IsUpper(lastInitial)
	return h, isSetOff && isTitle(title) && !isProse
}

// capitalHeading reads a short line in capitals.
func capitalHeading(text string) (h heading, ok bool) {
	const longest = 60
	if len(text) > longest || bare(text) == "the end" {
		return h, false
	}
	isCapitals := text == strings.ToUpper(text) && text != strings.ToLower(text)
	return heading{label: bare(text), titled: true}, isCapitals && !strings.ContainsAny(text, `"“”!?`)
}

// isTitle is false for the rest of a sentence, as in "Chapter 3 was the dullest".
func isTitle(rest string) bool {
	isSetOff := strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, " - ")
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, separators))
	return isSetOff || !unicode.IsLower(first) && !strings.HasPrefix(rest, ",")
}

func chineseLabel(text string) (label string, ok bool) {
	rest, found := strings.CutPrefix(text, "第")
	afterNumber := strings.TrimLeft(rest, "0123456789０１２３４５６７８９〇零一二两三四五六七八九十百千")
	unit, _ := utf8.DecodeRuneInString(afterNumber)
	ok = found && afterNumber != rest && strings.ContainsRune("章回卷話", unit)
	return strings.TrimSuffix(text, afterNumber) + string(unit), ok
}

// cutWord returns the first run of letters and digits, after any separators, and what follows it.
func cutWord(text string) (word, rest string) {
	text = strings.TrimLeft(text, separators)
	rest = strings.TrimLeftFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	return text[:len(text)-len(rest)], rest
}
