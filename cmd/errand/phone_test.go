package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"errand/internal/chattest"
	"errand/internal/fake"
	"errand/store"
)

const (
	ownersPhone  = "+15550002222"
	membersPhone = "+15550003333"
	surely       = 0.9
)

// phoneLine is an Errand with a Twilio number.
type phoneLine struct {
	*chattest.Server
	t       *testing.T
	install *chattest.Install
	twilio  *fake.Twilio
}

func newPhoneLine(t *testing.T, environ ...string) *phoneLine {
	t.Parallel()
	l := &phoneLine{t: t, twilio: fake.NewTwilio(t)}
	l.install = chattest.NewInstall(t,
		"TWILIO_ACCOUNT_SID="+fake.TwilioAccountSID, "TWILIO_AUTH_TOKEN="+fake.TwilioAuthToken, "TWILIO_PHONE_NUMBER="+fake.TwilioNumber,
		"TWILIO_API_URL="+l.twilio.URL, "SMS_OWNER_NUMBER="+ownersPhone, "SMS_MEMBER_NUMBERS="+membersPhone, "PUBLIC_URL="+fake.TwilioPublicURL,
		"PHONE_PIN=48 29 13", "PHONE_MEMBER_PINS=+1 (555) 000-3333 = 7007", "QUIET_HOURS=off")
	for _, setting := range environ { // an empty one does not override another
		name, _, _ := strings.Cut(setting, "=")
		l.install.Environ = slices.DeleteFunc(l.install.Environ, func(other string) bool { return strings.HasPrefix(other, name+"=") })
	}
	l.install.Environ = append(l.install.Environ, environ...)
	l.Server = l.install.Serve()
	return l
}

func (l *phoneLine) restart() {
	l.Stop()
	l.Server = l.install.Serve()
}

func (l *phoneLine) has(got, want string) {
	l.t.Helper()
	if !strings.Contains(got, want) {
		l.t.Fatalf("got %q, want %q in it", got, want)
	}
}

// bringForward makes the next thing in a queue due now.
func (l *phoneLine) bringForward(q store.Queue) {
	l.t.Helper()
	l.Must(l.DB.Write(l.t.Context(), func(tx *store.Tx) error {
		ids, err := tx.Due(q, time.Now().AddDate(1, 0, 0), 1)
		if len(ids) == 0 {
			return err
		}
		if err := tx.Postpone(q, ids[0], time.Now().UTC()); err != nil {
			return err
		}
		reminder, err := store.Get[store.Reminder](tx.View, 1)
		if err != nil {
			return err
		}
		return tx.Change(&reminder, "text") // this wakes the scheduler
	}))
}

// ignore sets a reminder that is to be followed by a call, and leaves it unanswered until then.
func (l *phoneLine) ignore(text string) {
	l.t.Helper()
	l.has(l.Say(fmt.Sprintf("remind me in 2 hours to %s, and give me a ring if I don't reply", text)), "I'll ring the phone.")
	l.bringForward(store.ReminderQueue())
	l.has(l.twilio.Next(ownersPhone).Body, text)
	l.bringForward(store.EscalationQueue())
}

// awaitCall waits until the record of the first call is ready.
func (l *phoneLine) awaitCall(isReady func(store.Call) bool) {
	l.t.Helper()
	written, stop := l.DB.WatchWrites()
	defer stop()
	for {
		call, err := store.Lookup[store.Call](l.DB.Read(l.t.Context()), 1)
		l.Must(err)
		if call != nil && isReady(*call) {
			return
		}
		select {
		case <-written:
		case <-time.After(20 * time.Second):
			l.t.Fatalf("the call stays %+v", call)
		}
	}
}

func (l *phoneLine) wantCalls(n int) {
	l.t.Helper()
	if got := len(l.twilio.Calls()); got != n {
		l.t.Errorf("%d calls were placed, want %d", got, n)
	}
}

func (l *phoneLine) admitted(number, pin string) *fake.TwilioCall {
	l.t.Helper()
	call, said := l.twilio.Ring(number, l.URL)
	l.has(said, "PIN")
	l.has(call.Press(pin), "Go ahead")
	return call
}

func TestACallSaysTheReminderAndTakesAKey(t *testing.T) {
	l := newPhoneLine(t)
	l.ignore("take the <Hangup/> & heart pills")
	call := l.twilio.AwaitCall(1, l.URL)
	l.has(call.PickUp(), "take the <Hangup/> & heart pills")
	l.has(call.Press("7"), "Press 1 for done")
	action := call.Action()
	l.has(call.Press("2"), "Snoozed until")
	l.has(call.Post(action, url.Values{"Digits": {"2"}}), "Snoozed until") // Twilio may repeat a webhook
	call.End("completed")

	l.bringForward(store.CallReviewQueue())
	l.bringForward(store.RepeatQueue())
	if text := l.twilio.Next(ownersPhone).Body; strings.Contains(text, "no answer") {
		t.Errorf("a call that was answered was followed by %q", text)
	}
	l.bringForward(store.EscalationQueue())
	call = l.twilio.AwaitCall(2, l.URL)
	call.PickUp()
	l.has(call.Press("1"), "Done")
	l.has(l.Say("what did you do today"), "heart pills")
	l.wantCalls(2)
}

func TestVoicemailDoesNotAnswerAReminder(t *testing.T) {
	l := newPhoneLine(t)
	l.ignore("take insulin")
	call := l.twilio.AwaitCall(1, l.URL)
	call.PickUp()
	call.End("completed")
	l.has(l.twilio.Next(ownersPhone).Body, "I rang you too")
	l.has(l.Say("done"), "insulin")
}

func TestACallThatMayHaveBeenPlacedIsNotPlacedAgain(t *testing.T) {
	for name, fault := range map[string]fake.Fault{"cut off": {Drop: true}, "stopped meanwhile": {Hold: make(chan struct{})}} {
		t.Run(name, func(t *testing.T) {
			l := newPhoneLine(t)
			l.twilio.Fail("call", fault)
			l.ignore("lock up")
			l.twilio.AwaitCall(1, l.URL)
			l.restart()
			l.bringForward(store.CallReviewQueue())
			l.has(l.twilio.Next(ownersPhone).Body, "my call may not have gone through")
			l.wantCalls(1)
		})
	}
}

func TestAThrottledCallIsPlacedLaterAndOutlastsARestart(t *testing.T) {
	l := newPhoneLine(t)
	end := l.twilio.Outage("call", fake.Fault{Status: http.StatusTooManyRequests, Code: 20429})
	l.ignore("lock up")
	l.awaitCall(func(call store.Call) bool { return call.Status == store.CallQueued && call.Problem != "" })
	end()
	l.restart()
	call := l.twilio.AwaitCall(1, l.URL)
	call.PickUp()
	l.awaitCall(func(call store.Call) bool { return call.Status == store.CallPlaced })
	l.restart()
	call.Errand = l.URL
	l.has(call.Press("1"), "Done")
	l.wantCalls(1)
}

func TestARefusedCallIsTextedWithItsCause(t *testing.T) {
	l := newPhoneLine(t)
	l.twilio.Fail("call", fake.Fault{Status: http.StatusBadRequest, Code: 21215})
	l.ignore("lock up")
	l.has(l.twilio.Next(ownersPhone).Body, "I couldn't ring you: Twilio may not call this country")
}

func TestCallsStopAtTheDailyCap(t *testing.T) {
	l := newPhoneLine(t, "PHONE_DAILY_CALLS=1")
	l.ignore("lock up")
	call := l.twilio.AwaitCall(1, l.URL)
	call.PickUp()
	call.Press("1")
	l.ignore("feed the cat")
	l.has(l.twilio.Next(ownersPhone).Body, "limit of calls is reached")
	l.wantCalls(1)
}

func TestALongReminderFitsACall(t *testing.T) {
	l := newPhoneLine(t, "PUBLIC_URL=")
	l.Request(http.MethodPost, "/tools/reminders.create", fmt.Sprintf(`{"text": %q, "when": "in 2 hours", "via": "call"}`, strings.Repeat("&'", 450)))
	l.bringForward(store.ReminderQueue())
	l.twilio.Next(ownersPhone)
	l.bringForward(store.EscalationQueue())
	l.has(l.twilio.AwaitCall(1, l.URL).PickUp(), "Answer by text")
}

func TestACallerTalksAfterTheirPIN(t *testing.T) {
	l := newPhoneLine(t)
	call := l.admitted(ownersPhone, "482913")
	action := call.Action()
	l.has(call.Say("Add task renew the passport.", surely), "Added task: renew the passport")
	call.Post(action, url.Values{"SpeechResult": {"Add task renew the passport."}})
	l.has(call.Say("Add task burn the house.", 0.2), "I did nothing")
	l.has(call.Say("Add task wash the car and.", surely), "I did nothing")
	l.restart()
	call.Errand = l.URL
	l.has(call.Say("Dashboard.", surely), "code")
	call.Post(call.Action(), url.Values{"SpeechResult": {"Add task half a"}, "CallStatus": {"completed"}})

	var listed struct {
		Actions []struct{ Data []struct{ Title string } }
	}
	l.Must(json.Unmarshal(l.Request(http.MethodPost, "/tools/tasks.list", "{}"), &listed))
	if tasks := listed.Actions[0].Data; len(tasks) != 1 {
		t.Errorf("the tasks are %v", tasks)
	}
	if said := l.admitted(membersPhone, "7007").Say("My tasks.", surely); strings.Contains(said, "passport") {
		t.Errorf("a member heard %q", said)
	}
	if history := string(l.Request(http.MethodGet, "/history?limit=50", "")); strings.Contains(history, "482913") {
		t.Errorf("the PIN is in the history: %s", history)
	}
}

func TestAYesOnThePhoneCountsOnlyAfterTheWholeQuestion(t *testing.T) {
	l := newPhoneLine(t)
	l.Say("add task renew the passport")
	call := l.admitted(ownersPhone, "482913")
	call.Say("Delete task passport.", surely)
	l.has(call.Uninterrupted, `Delete task "renew the passport"?`)

	call = l.admitted(ownersPhone, "482913") // the first may have been cut off at any word
	l.has(call.Say("Yes.", surely), "asking again")
	l.has(l.Say("my tasks"), "passport")
	l.has(call.Press("1"), "Deleted")
}

func TestACallerWaitsForASlowReply(t *testing.T) {
	model := fake.NewModel()
	model.Queue(fake.ModelAnswer{Text: `{"actions": [], "reply": "Tides follow the moon."}`, Delay: time.Second})
	server := httptest.NewServer(model)
	t.Cleanup(server.Close)
	l := newPhoneLine(t, "LLM_MODEL=openai/m", "OPENAI_BASE_URL="+server.URL+"/v1")
	l.Phone.HookPatience = 300 * time.Millisecond
	said := l.admitted(ownersPhone, "482913").Say("How come the sea goes in and out?", surely)
	l.has(said, "One moment. Tides follow the moon.")
	if asked := len(model.Requests()); asked != 1 {
		t.Errorf("the model was asked %d times", asked)
	}
}

func TestOnlyTheRightPINFromAKnownNumberGetsIn(t *testing.T) {
	l := newPhoneLine(t)
	if stranger, said := l.twilio.Ring("+15550009999", l.URL); !stranger.Rejected || said != "" {
		t.Errorf("a stranger heard %q", said)
	}
	response, err := fake.Client().PostForm(l.URL+"/voice/inbound", url.Values{"From": {ownersPhone}, "CallSid": {"CA1"}})
	l.Must(err)
	l.Must(response.Body.Close())
	if response.StatusCode != http.StatusForbidden {
		t.Errorf("an unsigned webhook got %s", response.Status)
	}

	early, _ := l.twilio.Ring(ownersPhone, l.URL)
	l.has(early.Post(fake.TwilioPublicURL+"/voice/heard?n=1", url.Values{"SpeechResult": {"my tasks"}}), "This call is over")
	for range 2 {
		call, _ := l.twilio.Ring(ownersPhone, l.URL)
		for _, wrong := range []string{"7007", "48291", "4829130"} {
			l.has(call.Press(wrong), "That PIN is wrong")
		}
		if call.Action() != "" {
			t.Fatal("the call goes on after three wrong PINs")
		}
	}
	l.has(l.twilio.Next(ownersPhone).Body, "wrong PIN 6 times")
	if said := early.Press("482913"); said != "" {
		t.Errorf("a call that was held open got another guess: %q", said)
	}
	l.restart()
	if call, _ := l.twilio.Ring(ownersPhone, l.URL); !call.Rejected {
		t.Error("the number is let in again after a restart")
	}
	l.admitted(membersPhone, "7007")
}

func TestNobodyTalksWithoutAPIN(t *testing.T) {
	l := newPhoneLine(t, "PHONE_PIN=")
	call, said := l.twilio.Ring(ownersPhone, l.URL)
	l.has(said, "no PIN")
	if said := call.Post(fake.TwilioPublicURL+"/voice/pin", url.Values{"Digits": {""}}); strings.Contains(said, "Gather") {
		t.Errorf("an empty PIN got %s", said)
	}
}
