package store

import (
	"regexp"
	"strings"
	"sync"
)

// marks is the receipt mark, what looks like it, its spelling by SMS, and Markdown that renders as one.
var marks = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?i)(?:[✓✔✅☑🗸🗹]\uFE0F?|&#0*(?:1000[34]|9989|9745);|&#x0*(?:271[34]|2705|2611);|&check(?:mark)?;|" +
		`(?:\\?\[|&#0*91;|&#x0*5b;|&lsqb;|&lbrack;)[\s*_~` + "`" + `]*ok[\s*_~` + "`" + `]*(?:\\?\]|&#0*93;|&#x0*5d;|&rsqb;|&rbrack;)) ?`)
})

// Unmark takes receipt marks out of text that code did not write.
func Unmark(text string) string {
	if !strings.ContainsAny(text, "✓✔✅☑🗸🗹&[") || !marks().MatchString(text) {
		return text
	}
	// Taking one out can join its neighbours into another, so the second pass leaves words in its place.
	return marks().ReplaceAllString(marks().ReplaceAllString(text, ""), "(ok) ")
}
