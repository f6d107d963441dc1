package email

import (
	"regexp"
	"slices"
	"strings"
)

// split returns what a sender wrote, without a signature, and all from the first sign of a quotation on.
func split(text string) (own, quoted string) {
	lines := strings.Split(text, "\n")
	start := quoteStart(lines)
	above := lines[:start]
	signature := regexp.MustCompile(`^(--|Sent from my \w+( \w+){0,3}|(Get|Sent from) Outlook for .*|Sent (with|from) Proton Mail.*)\s*$`)
	if at := slices.IndexFunc(above, signature.MatchString); at >= 0 {
		above = above[:at]
	}
	return strings.TrimSpace(strings.Join(above, "\n")), strings.TrimSpace(strings.Join(lines[start:], "\n"))
}

// quoteStart goes by shapes rather than words, since a mail app writes in its owner's language.
func quoteStart(lines []string) int {
	var (
		rule        = regexp.MustCompile(`^\s*(_{8,}|-{2,} ?\pL[^-]*-{2,}|Begin forwarded message:)\s*$`)
		field       = regexp.MustCompile(`^\*?\pL[\pL ]{0,20}[:：]`)
		from        = regexp.MustCompile(`^\*?(From|Von|De|Da|Van|Kimden) ?:`)
		attribution = regexp.MustCompile(`(@.*|wrote|schrieb.*|escribió|écrit ?|yazdı)[:：]\s*$`)
		year        = regexp.MustCompile(`\b20\d\d\b|\d[./]\d\d?[./]\d\d`)
	)
	for i, line := range lines {
		next := ""
		if i+1 < len(lines) {
			next = lines[i+1]
		}
		namesSender := from.MatchString(line) || field.MatchString(line) && strings.Contains(line, "@")
		startsHeader := namesSender && (field.MatchString(next) || from.MatchString(line))
		// "On 8 March 2027, Sam <sam@example.org> wrote:" is often wrapped.
		isDated := year.MatchString(line)
		startsAttribution := isDated && (attribution.MatchString(line) || !year.MatchString(next) && attribution.MatchString(line+next))
		isMarked := strings.HasPrefix(line, ">") || rule.MatchString(line)
		if isMarked || startsHeader || startsAttribution {
			return i
		}
	}
	return len(lines)
}

// belowQuote returns what was written under a quotation whose every line is marked.
func belowQuote(quoted string) string {
	lines := strings.Split(quoted, "\n")
	for i, line := range slices.Backward(lines) {
		if strings.HasPrefix(line, ">") {
			own, _ := split(strings.Join(lines[i+1:], "\n"))
			return own
		}
	}
	return ""
}
