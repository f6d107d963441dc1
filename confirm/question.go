package confirm

import (
	"crypto/rand"
	"fmt"
	"math"
	"math/big"
	"strings"
	"time"

	"errand/internal/locale"
	"errand/store"
)

// lifetime is how long a question stays open.
const lifetime = 30 * time.Minute

// Codes alternate letters and digits, so that none is a word, and leave out those that look alike.
const (
	codeLetters = "ABCDEFGHJKMNPQRSTUVWXYZ"
	codeDigits  = "23456789"
)

// Open stores a question under a code that no other has had. Most codes only tell questions apart. One
// that stands in for the sender is longer: there are six million of them.
func Open(tx *store.Tx, q *store.Question) error {
	q.ExpiresAt = time.Now().Add(lifetime)
	pairs := 2
	if q.NeedsCode {
		pairs = 3
	}
	for tries := 0; ; tries++ {
		var code []byte
		for range pairs + tries/4 {
			code = append(code, draw(codeLetters), draw(codeDigits))
		}
		q.Code = string(code)
		taken, err := tx.CodeTaken(q.Code)
		if err != nil {
			return err
		}
		if !taken {
			return tx.AddQuestion(q)
		}
	}
}

func draw(alphabet string) byte {
	n, _ := rand.Int(rand.Reader, big.NewInt(int64(len(alphabet)))) // the system's source does not fail
	return alphabet[n.Int64()]
}

// howToAnswer ends a yes-or-no question.
const howToAnswer = "Reply yes or no."

// Word puts a preview as a yes-or-no question, and says what waits behind it.
func Word(lang locale.Language, preview string, waiting []string) string {
	text := lang.Sprintf("%s? %s", preview, lang.Text(howToAnswer))
	if strings.Contains(preview, "\n") {
		text = lang.Sprintf("%s\n\nGo ahead? %s", preview, lang.Text(howToAnswer))
	}
	if len(waiting) > 0 {
		text += lang.Sprintf("\nWaiting after this: %s.", strings.Join(waiting, "; "))
	}
	return text
}

// Put returns the text and the buttons with which a question is asked, or asked again, on a channel.
func Put(lang locale.Language, q store.Question, channel string) (string, []store.Button) {
	if q.Field != "" {
		text := q.Text
		for i, choice := range q.Choices {
			text += fmt.Sprintf("\n%d. %s", i+1, choice.Label)
		}
		return text, nil
	}
	buttons := []store.Button{{Label: lang.Text("Yes"), Data: Press(q, true)}, {Label: lang.Text("No"), Data: Press(q, false)}}
	if q.Offer && !q.NeedsCode && q.NotOn == "" {
		return q.Text, buttons
	}
	left := lang.Units(int(math.Ceil(time.Until(q.ExpiresAt).Minutes())), "minute")
	needsCodeHere := needsCodeOn(channel, q) && q.NotOn != channel
	if needsCodeHere {
		q.Text = askForCode(q)
	}
	text := lang.Sprintf("%s\nCode %s, valid for %s.", q.Text, q.Code, left)
	if q.NotOn != "" && q.NotOn != store.MCP && q.NotOn != store.Room {
		text += lang.Sprintf(" A yes by %s won't count: use another channel or the dashboard.", strings.ToUpper(q.NotOn))
	}
	return text, buttons
}

// askForCode rewords how to answer a question, in the language that it was first put in.
func askForCode(q store.Question) string {
	text := q.Text
	last := -1
	for _, lang := range locale.All() {
		plain := lang.Text(howToAnswer)
		if at := strings.LastIndex(q.Text, plain); at > last {
			last = at
			text = q.Text[:at] + lang.Sprintf("Reply \"yes %s\" or no.", q.Code) + q.Text[at+len(plain):]
		}
	}
	return text
}

// Press returns the message that answers a question from anywhere.
func Press(q store.Question, approve bool) string {
	if approve {
		return "yes " + q.Code
	}
	return "no " + q.Code
}

// AsksForTime reports whether a question's answer is a time or a length, which counts from when it is given.
func AsksForTime(q store.Question) bool { return q.Slot == "time" || q.Slot == "duration" }
