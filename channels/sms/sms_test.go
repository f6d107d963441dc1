package sms

import (
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"errand/channels"
	"errand/channels/internal/inboxtest"
	"errand/internal/fake"
)

const phone = "+15550000002"

func options(server *fake.Twilio, publicURL string) Options {
	return Options{
		AccountSID: fake.TwilioAccountSID, AuthToken: fake.TwilioAuthToken, Number: fake.TwilioNumber,
		APIURL: server.URL, PublicURL: publicURL, Client: fake.Client(),
	}
}

func setUp(t *testing.T, knowsURL bool) (*fake.Twilio, *Channel, *inboxtest.Inbox, string) {
	t.Helper()
	mux := http.NewServeMux()
	public := httptest.NewServer(mux)
	server := fake.NewTwilio(t)
	in := inboxtest.New(t)
	t.Cleanup(public.Close)
	o := options(server, "")
	if knowsURL {
		o.PublicURL = public.URL + "/"
	}
	c, err := New(o)
	if err != nil {
		t.Fatal(err)
	}
	in.Route(mux, c)
	return server, c, in, public.URL + inboundPath
}

func TestWebhook(t *testing.T) {
	for _, knowsURL := range []bool{true, false} {
		server, c, in, hook := setUp(t, knowsURL)
		text := server.Receive(phone, "milk & 🥚 + 1", time.Now())
		forged := httptest.NewRecorder()
		c.Webhooks(in)[0].Handler.ServeHTTP(forged, httptest.NewRequest(http.MethodPost, hook, strings.NewReader("MessageSid=SM1&From=%2B1&Body=yes")))
		if elsewhere := server.Deliver(text, hook, "https://other.example"+inboundPath); forged.Code != 403 || elsewhere != 403 || len(in.Messages) != 0 {
			t.Fatalf("forged calls got %d and %d", forged.Code, elsewhere)
		}
		in.Full.Store(true)
		failed := server.Deliver(text, hook, hook)
		in.Full.Store(false)
		if stored := server.Deliver(text, hook, hook); failed != 500 || stored != 200 {
			t.Fatalf("got %d, then %d", failed, stored)
		}
		want := channels.Message{From: channels.Address{Chat: phone}, ID: text.SID, Sender: phone, Text: text.Body}
		if m := inboxtest.Next(t, in.Messages); !reflect.DeepEqual(m, want) {
			t.Errorf("got %+v", m)
		}
	}
}

func TestATextThatCouldNotBeStoredIsSoonFetched(t *testing.T) {
	server, c, in, hook := setUp(t, true)
	defer in.Listen(c)()
	in.WaitHealthy()
	in.Full.Store(true)
	status := server.Deliver(server.Receive(phone, "pills", time.Now()), hook, hook)
	in.Full.Store(false)
	if m := inboxtest.Next(t, in.Messages); status != http.StatusInternalServerError || m.Text != "pills" {
		t.Errorf("got %d, then %+v", status, m)
	}
}

func TestBackfill(t *testing.T) {
	server, c, in, hook := setUp(t, true)
	then := time.Unix(1e9, 0)
	server.Receive(phone, "history", then.Add(-time.Minute))
	server.Receive(phone, "history", then)
	stop := in.Listen(c)
	in.WaitHealthy()
	stop()

	for i := range 250 {
		server.Receive(phone, strconv.Itoa(i), then.Add(time.Duration(i/2)*time.Second))
	}
	server.Fail("list", fake.Fault{}, fake.Fault{Status: 401})
	restarted, _ := New(options(server, ""))
	stop = in.Listen(restarted)
	in.WaitProblem("TWILIO_AUTH_TOKEN")
	in.WaitHealthy()
	stop()
	for i := range 250 {
		if m := inboxtest.Next(t, in.Messages); m.Text != strconv.Itoa(i) || m.Seq != then.Unix()+int64(i/2) || m.Sent.Unix() != m.Seq {
			t.Fatalf("text %d is %+v", i, m)
		}
	}

	// A text that is listed late is found, and one that the webhook brought is not repeated.
	server.Receive(phone, "late", then.Add(time.Minute))
	if found, err := restarted.backfill(t.Context(), in); found != 1 || inboxtest.Next(t, in.Messages).Text != "late" {
		t.Errorf("found %d, %v", found, err)
	}
	server.Deliver(server.Receive(phone, "prompt", then.Add(time.Hour)), hook, hook)
	if found, err := c.backfill(t.Context(), in); found != 251 || err != nil {
		t.Errorf("found %d, %v; want all but the webhook's", found, err)
	}
}

func TestSendAndStatus(t *testing.T) {
	server, c, in, _ := setUp(t, true)
	for text, segments := range map[string]int{strings.Repeat("a", 160): 1, strings.Repeat("a", 159) + "✓": 3} {
		receipt, err := c.Send(t.Context(), channels.Part{To: channels.Address{Chat: phone}, Text: text})
		if err != nil {
			t.Fatal(err)
		}
		sent := server.Next(phone)
		if sent.Body != text || receipt != (channels.Receipt{ID: sent.SID, Seq: sent.Date.Unix(), Cost: segments}) {
			t.Errorf("sent %+v, receipt %+v", sent, receipt)
		}
		server.Settle(sent, "delivered", 0)
		server.Settle(sent, "undelivered", 30034)
		failure := inboxtest.Next(t, in.Failures)
		_ = inboxtest.WantFailure(t, failure.Cause, channels.Permanent, "10DLC")
		if failure.ID != sent.SID {
			t.Errorf("got %+v", failure)
		}
		for code, advice := range map[int]string{30005: "errors/30005", 0: "the message logs"} {
			server.Settle(sent, "failed", code)
			_ = inboxtest.WantFailure(t, inboxtest.Next(t, in.Failures).Cause, channels.Permanent, advice)
		}
	}
}

func TestSendClassifiesFailures(t *testing.T) {
	server, c, _, _ := setUp(t, true)
	send := func(text string, fault fake.Fault) error {
		server.Fail("send", fault)
		_, err := c.Send(t.Context(), channels.Part{To: channels.Address{Chat: phone}, Text: text})
		return err
	}
	_ = inboxtest.WantFailure(t, send(strings.Repeat("x", 1601), fake.Fault{}), channels.Permanent, "21617")
	_ = inboxtest.WantFailure(t, send("x", fake.Fault{Status: 429}), channels.Throttled, "slow down")
	_ = inboxtest.WantFailure(t, send("x", fake.Fault{Status: 401}), channels.Transient, "TWILIO_AUTH_TOKEN")
	_ = inboxtest.WantFailure(t, send("x", fake.Fault{Status: 503, Text: fake.TwilioAuthToken}), channels.Transient, "***")
	_ = inboxtest.WantFailure(t, send("x", fake.Fault{Drop: true}), channels.Unknown, "no clear answer")
	server.Receive(phone, "Cancel", time.Now())
	_ = inboxtest.WantFailure(t, send("x", fake.Fault{}), channels.Blocked, "text START to "+fake.TwilioNumber)
	server.Receive(phone, "START", time.Now())
	if err := send("x", fake.Fault{Status: 400, Code: 21609}); err != nil {
		t.Errorf("a refused status callback held the text back: %v", err)
	}
}

func TestNewNamesTheBadSetting(t *testing.T) {
	for setting, o := range map[string]Options{
		"TWILIO_ACCOUNT_SID":  {AccountSID: "AC/1", AuthToken: "a", Number: "+1"},
		"TWILIO_AUTH_TOKEN":   {AccountSID: "AC1", Number: "+1"},
		"TWILIO_PHONE_NUMBER": {AccountSID: "AC1", AuthToken: "a", Number: "555 0100"},
		"PUBLIC_URL":          {AccountSID: "AC1", AuthToken: "a", Number: "+1", PublicURL: "example.com"},
	} {
		if _, err := New(o); err == nil || !strings.Contains(err.Error(), setting) {
			t.Errorf("%s: got %v", setting, err)
		}
	}
}

func TestBackfillBringsMediaOrSaysSo(t *testing.T) {
	server, c, in, _ := setUp(t, true)
	stop := in.Listen(c)
	in.WaitHealthy()
	stop()
	server.ReceiveFile(phone, "lost", "image/jpeg", "one")
	server.ReceiveFile(phone, "look", "application/pdf", "two")
	server.Fail("media", fake.Fault{Status: http.StatusNotFound})
	in.Listen(c)
	lost := inboxtest.Next(t, in.Messages)
	found := inboxtest.Next(t, in.Messages)
	if len(lost.Files) != 1 || len(found.Files) != 1 || found.Files[0].Type != "application/pdf" {
		t.Fatalf("got %+v and %+v", lost, found)
	}
	if _, err := c.Fetch(t.Context(), lost.Files[0]); err == nil || !strings.Contains(err.Error(), "send it again") {
		t.Errorf("the lost file gave %v", err)
	}
	body, err := c.Fetch(t.Context(), found.Files[0])
	if err != nil {
		t.Fatal(err)
	}
	defer body.Close()
	if content, err := io.ReadAll(body); string(content) != "two" {
		t.Errorf("got %q, %v", content, err)
	}
}
