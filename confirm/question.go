package confirm

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"errand/store"
)

// lifetime is how long a question stays open.
const lifetime = 30 * time.Minute

// Codes alternate letters and digits, so that none is a word, and leave out those that look alike.
const (
	codeLetters = "ABCDEFGHJKMNPQRSTUVWXYZ"
	codeDigits  = "23456789"
)

// Open stores a question under a code that no other has had. A code only tells questions apart:
// who may answer is checked separately.
func Open(tx *store.Tx, q *store.Question) error {
	q.ExpiresAt = time.Now().Add(lifetime)
	for tries := 0; ; tries++ {
		var code []byte
		for range 2 + tries/4 {
			code = append(code, codeLetters[rand.IntN(len(codeLetters))], codeDigits[rand.IntN(len(codeDigits))])
		}
		q.Code = string(code)
		taken, err := store.First[store.Question](tx.Where("code = ?", q.Code))
		if err != nil {
			return err
		}
		if taken == nil {
			return tx.AddQuestion(q)
		}
	}
}

// Word puts a preview as a yes-or-no question, and says what waits behind it.
func Word(preview string, waiting []string) string {
	text := preview + "? Reply yes or no."
	if strings.Contains(preview, "\n") {
		text = preview + "\n\nGo ahead? Reply yes or no."
	}
	if len(waiting) > 0 {
		text += "\nWaiting after this: " + strings.Join(waiting, "; ") + "."
	}
	return text
}

// Put returns the text and the buttons with which a question is asked, or asked again.
func Put(q store.Question) (string, []store.Button) {
	if q.Field != "" {
		text := q.Text
		for i, choice := range q.Choices {
			text += fmt.Sprintf("\n%d. %s", i+1, choice.Label)
		}
		return text, nil
	}
	left := fmt.Sprintf("%.0f minutes", math.Ceil(time.Until(q.ExpiresAt).Minutes()))
	if left == "1 minutes" {
		left = "1 minute"
	}
	text := fmt.Sprintf("%s\nCode %s, valid for %s.", q.Text, q.Code, left)
	if q.NotOn != "" && q.NotOn != store.MCP {
		text += fmt.Sprintf(" A yes by %s won't count: use another channel or the dashboard.", strings.ToUpper(q.NotOn))
	}
	return text, []store.Button{{Label: "Yes", Data: Press(q, true)}, {Label: "No", Data: Press(q, false)}}
}

// Press returns the message that answers a question from anywhere.
func Press(q store.Question, approve bool) string {
	if approve {
		return "yes " + q.Code
	}
	return "no " + q.Code
}
