package gateway

import (
	"regexp"
	"slices"
	"strings"
)

var link = regexp.MustCompile(`\[([^\]]*)\]\(((?i:https?)://[^\s)]*)\)|(?i:https?://|www\.)[^\s<>"\]]*[^\s<>"\]).,;:!?]`)

// cite makes a sub-agent's sources true: a link that it did not fetch is taken out, and each one
// that it did is named.
func cite(words string, fetched []string) string {
	known := func(address string) bool {
		return slices.ContainsFunc(fetched, func(f string) bool { return strings.TrimRight(f, "/)") == strings.TrimRight(address, "/") })
	}
	words = link.ReplaceAllStringFunc(words, func(match string) string {
		switch parts := link.FindStringSubmatch(match); {
		case known(match) || known(parts[2]):
			return match
		case parts[2] != "" && !link.MatchString(parts[1]):
			return parts[1]
		}
		return "(unchecked link removed)"
	})
	var unnamed []string
	for _, address := range fetched {
		if !strings.Contains(words, address) && !slices.Contains(unnamed, "- "+address) {
			unnamed = append(unnamed, "- "+address)
		}
	}
	if len(unnamed) == 0 {
		return words
	}
	return words + "\n\nSources:\n" + strings.Join(unnamed, "\n")
}
