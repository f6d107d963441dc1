package director

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"errand/internal/story"
	"errand/internal/words"
)

const (
	runLength     = 5 // words of the truth in a row that count as quoting it
	minCodeLength = 4 // characters of a word with a digit in it
)

// reason is where a line stops saying what happens, and starts saying why.
const reason = `(?is)[\s,;(]*\b(because|so that|so as to|in order to|secretly|to (hide|conceal|cover up)|in (truth|reality)|decoy|red herring)\b.*`

// guard keeps the truth's own words out of a brief, whatever the model was told. It cannot catch a paraphrase.
type guard struct{ secrets []string }

func newGuard(t truth, s story.State) guard {
	passages := slices.Concat([]string{t.Prose, t.Document[strings.LastIndex(t.Document, " ")+1:]}, t.Acts)
	var meantToBeSeen string
	for _, c := range t.Characters {
		passages = append(passages, c.Really)
		meantToBeSeen += plain(c.Name) + plain(c.Appears)
	}
	for _, c := range t.Clues {
		passages = append(passages, c.Reveals)
		meantToBeSeen += plain(c.Clue)
	}
	var secrets []string
	for _, giveaway := range t.Giveaways {
		if !strings.Contains(meantToBeSeen, plain(giveaway)) { // a culprit who is never mentioned stands out
			secrets = append(secrets, plain(giveaway))
		}
	}
	for _, passage := range passages {
		secrets = append(secrets, telling(passage)...)
	}
	known := plain(s.Premise) + plain(strings.Join(s.Lore, " ")) // and not the moves, or a lucky guess would lift the guard
	isKnown := func(secret string) bool { return strings.TrimSpace(secret) == "" || strings.Contains(known, secret) }
	return guard{slices.DeleteFunc(secrets, isKnown)}
}

// plain returns a text's words in lower case, with a space around each.
func plain(text string) string {
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), isBreak), " ") + " "
}

// telling returns the parts of a passage that would show it to have been quoted: its runs of words, and its codes.
func telling(passage string) (parts []string) {
	all := strings.Fields(plain(passage))
	length := min(runLength, len(all))
	for i := 0; length > 0 && i+length <= len(all); i++ {
		parts = append(parts, " "+strings.Join(all[i:i+length], " ")+" ")
	}
	for _, word := range all {
		if len(word) >= minCodeLength && strings.ContainsFunc(word, unicode.IsDigit) {
			parts = append(parts, " "+word+" ")
		}
	}
	return parts
}

// pass returns a line without its reasons, or "" if it gives something away.
func (g guard) pass(line string) string {
	line = words.Clip(regexp.MustCompile(reason).ReplaceAllString(line, ""), maxLine)
	said := plain(line)
	if slices.ContainsFunc(g.secrets, func(secret string) bool { return strings.Contains(said, secret) }) {
		return ""
	}
	return line
}
