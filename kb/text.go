package kb

import "strings"

// String returns the words of the document, passage by passage.
func (t Text) String() string {
	passages := make([]string, len(t.passages))
	for i, p := range t.passages {
		passages[i] = p.Text
	}
	return strings.Join(passages, "\n\n")
}
