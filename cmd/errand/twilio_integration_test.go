//go:build integration

package main

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"errand/internal/chattest"
	"errand/internal/fake"
)

// inOwnNetwork is fake.InOwnNetwork, without building the binary again.
func inOwnNetwork(t *testing.T) bool {
	t.Helper()
	t.Parallel()
	binary, err := built()
	if err != nil {
		t.Fatal(err)
	}
	return fake.InOwnNetwork(t, givenBinary+"="+binary)
}

// onEmulatedTwilio returns an install at a fixed address, which emulate's Twilio calls.
func onEmulatedTwilio(t *testing.T) (*install, *fake.Emulator) {
	const address = "127.0.0.1:3500"
	twilio := fake.EmulateTwilio(t, "http://"+address)
	return newInstall(t,
		"LISTEN_ADDR="+address, "PUBLIC_URL=http://"+address, "QUIET_HOURS=off", "SMS_DAILY_SEGMENTS=1000", "SMS_OWNER_NUMBER="+chattest.OwnerPhone,
		"TWILIO_API_URL="+twilio.URL, "TWILIO_ACCOUNT_SID="+fake.TwilioAccountSID, "TWILIO_AUTH_TOKEN="+fake.TwilioAuthToken, "TWILIO_PHONE_NUMBER="+fake.TwilioNumber,
	), twilio
}

func TestIntegrationWithEmulatesTwilio(t *testing.T) {
	if !inOwnNetwork(t) {
		return
	}
	i, twilio := onEmulatedTwilio(t)
	var heard []gjson.Result
	owner := phone{channel: "sms", tick: "[OK]", bell: "Reminder:"}
	owner.say = func(text string) {
		twilio.Post("/_twilio/simulate/inbound-message", url.Values{"From": {chattest.OwnerPhone}, "To": {fake.TwilioNumber}, "Body": {text}})
	}
	owner.next = func() string {
		var texts []gjson.Result
		fake.Await(t, "a text", func() bool {
			texts = twilio.Get("/2010-04-01/Accounts/" + fake.TwilioAccountSID + "/Messages.json?PageSize=1000&To=" + url.QueryEscape(chattest.OwnerPhone)).Get("messages").Array()
			return len(texts) > len(heard)
		})
		slices.Reverse(texts)
		heard = texts[:len(heard)+1]
		return heard[len(heard)-1].Get("body").Str
	}
	i.prints("...ok    sms...", "doctor")
	owner.say("add task from before Errand")
	p := i.mainJob(owner)

	owner.say("add task crème & 🥚 + 1")
	owner.hears(t, "[OK] Added task: crème & 🥚 + 1...")

	p.kill()
	const backlog = 105 // more than a page
	for n := range backlog {
		owner.say(fmt.Sprintf("what is %d+100", n))
	}
	p = i.serve()
	for n := range backlog {
		owner.hears(t, fmt.Sprint("...", n+100))
	}

	for _, lost := range heard[len(heard)-3:] {
		twilio.Post("/_twilio/simulate/message-status", url.Values{"MessageSid": {lost.Get("sid").Str}, "Status": {"undelivered"}})
	}
	health := gjson.GetBytes(p.request(http.MethodGet, "/health", ""), "channels.sms.detail")
	chattest.ExpectText(t, health.Str, "my last 3 messages were refused: the text did not reach the phone: see the message logs in the Twilio Console")
	p.kill()
	i.environ = append(i.environ, "TWILIO_AUTH_TOKEN=wrong")
	i.refuses("TWILIO_AUTH_TOKEN was rejected", "doctor")
}
