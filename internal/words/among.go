package words

import "strings"

// Among reports whether a word is in a list of words with spaces between them. It allocates
// nothing, so it suits the slots of phrases.
func Among(word, list string) bool {
	if word == "" || strings.Contains(word, " ") {
		return false
	}
	for from := 0; ; from++ {
		i := strings.Index(list[from:], word)
		if i < 0 {
			return false
		}
		from += i
		if end := from + len(word); (from == 0 || list[from-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
	}
}
