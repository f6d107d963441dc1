package phone

import (
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestALongTextIsSaidWholeInPartsThatTwilioTakes(t *testing.T) {
	for _, text := range []string{strings.Repeat("Grüße für Özgür. ", 230) + "Senden?", "a" + strings.Repeat("ş", 1990)} {
		var said strings.Builder
		for _, part := range new(script).say(text).Says {
			if len(part.Text) > 3000 || len(url.QueryEscape(part.Text)) > 4500 || !utf8.ValidString(part.Text) {
				t.Errorf("Twilio would not say %q", part.Text)
			}
			said.WriteString(part.Text)
		}
		if got, want := strings.ReplaceAll(said.String(), " ", ""), strings.ReplaceAll(text, " ", ""); got != want {
			t.Errorf("it says %q", got)
		}
	}
}

func TestWhatIsHeardIsNotStarredOut(t *testing.T) {
	if twiml := new(script).listen("/voice/heard").String(); !strings.Contains(twiml, `profanityFilter="false"`) {
		t.Errorf("got %s", twiml)
	}
}
