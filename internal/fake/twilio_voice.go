package fake

import (
	"crypto/rand"
	"encoding/xml"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

const (
	twilioCallsPath = "/2010-04-01/Accounts/" + TwilioAccountSID + "/Calls.json"
	// TwilioPublicURL is the address that calls take for Errand's, and sign their webhooks for.
	TwilioPublicURL = "https://errand.test"
)

// TwilioCall is a phone call, from the side of the person. It carries out TwiML as Twilio does.
type TwilioCall struct {
	SID, From, To string
	Errand        string // the address at which TwilioPublicURL really is; set it anew after a restart
	Rejected      bool
	// Uninterrupted is what was last said before anything could be keyed in or spoken.
	Uninterrupted string

	t             testing.TB
	twiml         string
	callback      string
	action, input string // of the Gather that is waiting, if one is
}

// twimlVerb is an element of TwiML.
type twimlVerb struct {
	XMLName xml.Name
	Action  string      `xml:"action,attr"`
	Input   string      `xml:"input,attr"`
	Text    string      `xml:",chardata"`
	Inner   []twimlVerb `xml:",any"`
}

func (s *Twilio) call(form url.Values) (map[string]any, Fault) {
	call := &TwilioCall{
		t: s.t, SID: fmt.Sprintf("CA%032x", len(s.calls)+1), From: form.Get("From"), To: form.Get("To"),
		twiml: form.Get("Twiml"), callback: form.Get("StatusCallback"),
	}
	refusal := Fault{Status: http.StatusBadRequest}
	switch {
	case call.From != TwilioNumber:
		refusal.Code = 21210
	case !strings.HasPrefix(call.To, "+"):
		refusal.Code = 21211
	case call.twiml == "":
		refusal.Code = 21205
	case utf8.RuneCountInString(call.twiml) > 4000:
		refusal.Code = 32018
	default:
		s.calls = append(s.calls, call)
		return map[string]any{"sid": call.SID, "from": call.From, "to": call.To, "status": "queued"}, Fault{}
	}
	return nil, refusal
}

// Calls returns those that have been placed from the account's number.
func (s *Twilio) Calls() []*TwilioCall {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls)
}

// AwaitCall waits for the nth call to be placed, counting from 1, and tells it where Errand is.
func (s *Twilio) AwaitCall(n int, errandURL string) *TwilioCall {
	s.t.Helper()
	s.await(fmt.Sprintf("call %d", n), func() bool { return len(s.calls) >= n })
	call := s.Calls()[n-1]
	call.Errand = errandURL
	return call
}

// Ring calls Errand from a number, and returns what it says.
func (s *Twilio) Ring(from, errandURL string) (*TwilioCall, string) {
	s.t.Helper()
	call := &TwilioCall{t: s.t, SID: "CA" + rand.Text(), From: from, To: TwilioNumber, Errand: errandURL}
	return call, call.follow(call.Post(TwilioPublicURL+"/voice/inbound", url.Values{"CallStatus": {"ringing"}}))
}

// PickUp answers a call that Errand placed, and returns what it says.
func (c *TwilioCall) PickUp() string { return c.follow(c.twiml) }

// Action is the address that the call's next keys or words go to, or "" if it is over.
func (c *TwilioCall) Action() string { return c.action }

// Press keys in some digits, and returns what is said next.
func (c *TwilioCall) Press(digits string) string {
	c.t.Helper()
	return c.give("dtmf", url.Values{"Digits": {digits}})
}

// Say has words recognised with some confidence, and returns what is said next.
func (c *TwilioCall) Say(words string, confidence float64) string {
	c.t.Helper()
	return c.give("speech", url.Values{"SpeechResult": {words}, "Confidence": {fmt.Sprint(confidence)}})
}

// End tells the call's status callback that it is over, as "completed" or "no-answer", say.
func (c *TwilioCall) End(status string) {
	c.t.Helper()
	c.action = ""
	c.Post(c.callback, url.Values{"CallStatus": {status}})
}

func (c *TwilioCall) give(input string, form url.Values) string {
	c.t.Helper()
	if c.action == "" || !strings.Contains(c.input, input) {
		c.t.Fatalf("the call does not take %s now", input)
	}
	form.Set("CallStatus", "in-progress")
	return c.follow(c.Post(c.action, form))
}

// Post calls one of Errand's webhooks about the call, and returns the answer.
func (c *TwilioCall) Post(address string, form url.Values) string {
	c.t.Helper()
	form.Set("CallSid", c.SID)
	form.Set("AccountSid", TwilioAccountSID)
	form.Set("From", c.From)
	form.Set("To", c.To)
	request, err := signedByTwilio(strings.Replace(address, TwilioPublicURL, c.Errand, 1), address, form)
	if err != nil {
		c.t.Fatal(err)
	}
	request.Close = true
	response, err := Client().Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK || response.Header.Get("Content-Type") != "text/xml" {
		c.t.Fatalf("%s answered %s: %s %v", address, response.Status, answer, err)
	}
	return string(answer)
}

// follow carries out a document until it waits or ends, and returns what it said.
func (c *TwilioCall) follow(twiml string) string {
	c.t.Helper()
	var response twimlVerb
	if err := xml.Unmarshal([]byte(twiml), &response); err != nil || response.XMLName.Local != "Response" {
		c.t.Fatalf("this is not TwiML: %s %v", twiml, err)
	}
	c.action = ""
	var said []string
	for _, verb := range response.Inner {
		switch verb.XMLName.Local {
		case "Say":
			said = append(said, c.wordsOf(verb))
		case "Gather":
			c.action = verb.Action
			c.input = verb.Input
			c.Uninterrupted = strings.Join(said, " ")
			for _, inner := range verb.Inner {
				said = append(said, c.wordsOf(inner))
			}
			return strings.Join(said, " ")
		case "Redirect":
			said = append(said, c.follow(c.Post(verb.Text, url.Values{"CallStatus": {"in-progress"}})))
			return strings.Join(said, " ")
		case "Reject":
			c.Rejected = true
		case "Hangup":
		default:
			c.t.Fatalf("the stand-in knows no verb %s", verb.XMLName.Local)
		}
	}
	return strings.Join(said, " ")
}

func (c *TwilioCall) wordsOf(verb twimlVerb) string {
	c.t.Helper()
	if verb.XMLName.Local != "Say" || len(verb.Inner) > 0 || utf8.RuneCountInString(verb.Text) > 4096 {
		c.t.Fatalf("Twilio would not say this: %+v", verb)
	}
	return verb.Text
}
