package telegram

import (
	"strings"
	"testing"
	"time"

	"errand/channels"
	"errand/channels/internal/inboxtest"
	"errand/internal/fake"
)

func TestSend(t *testing.T) {
	server, c, _ := setUp(t, Options{})
	server.Post(fake.TelegramMessage{From: person, Chat: group, Text: "first"})
	to := channels.Address{Chat: "-100", Thread: "5"}
	for i, text := range []string{"<b>R&amp;D</b> &lt;x&gt;", "R&D <x>"} {
		receipt, err := c.Send(t.Context(), channels.Part{To: to, Text: text, Plain: "R&D <x>"})
		if err != nil {
			t.Fatal(err)
		}
		if m := server.Next(group); m.Text != "R&D <x>" || m.Thread != 5 || receipt.Seq != int64(2+i) {
			t.Errorf("sent %+v, receipt %+v", m, receipt)
		}
	}
	if previews := server.Calls("sendMessage")[0].Get("link_preview_options"); previews != `{"is_disabled":true}` {
		t.Errorf("previews: %s", previews)
	}
	if err := c.Typing(t.Context(), to); err != nil || server.Calls("sendChatAction")[0].Get("message_thread_id") != "5" {
		t.Errorf("typing: %v", err)
	}
	if name, err := c.Username(t.Context()); name != fake.TelegramUsername || c.Info().Account != "7000001" {
		t.Errorf("name %q, %v, info %+v", name, err, c.Info())
	}
}

func TestSendClassifiesFailures(t *testing.T) {
	server, c, _ := setUp(t, Options{})
	send := func(text string, fault fake.Fault) error {
		server.Fail("sendMessage", fault)
		_, err := c.Send(t.Context(), channels.Part{To: channels.Address{Chat: "11"}, Text: text})
		return err
	}
	_ = inboxtest.WantFailure(t, send("<b>x", fake.Fault{}), channels.BadMarkup, "parse")
	_ = inboxtest.WantFailure(t, send(strings.Repeat("🎉", 2049), fake.Fault{}), channels.Permanent, "too long")
	_ = inboxtest.WantFailure(t, send("x", fake.Fault{Status: 403}), channels.Blocked, "Unblock")
	_ = inboxtest.WantFailure(t, send("x", fake.Fault{Status: 401}), channels.Transient, "@BotFather")
	_ = inboxtest.WantFailure(t, send("x", fake.Fault{Status: 500}), channels.Transient, "keeps trying")
	_ = inboxtest.WantFailure(t, send("x", fake.Fault{Drop: true}), channels.Unknown, "no clear answer")
	flood := inboxtest.WantFailure(t, send("x", fake.Fault{Status: 429, RetryAfter: 9}), channels.Throttled, "slow down")
	moved := inboxtest.WantFailure(t, send("x", fake.Fault{Status: 400, MigrateTo: -200}), channels.Moved, "")
	if flood.RetryAfter != 9*time.Second || moved.NewChat != "-200" {
		t.Errorf("retry after %v, new chat %q", flood.RetryAfter, moved.NewChat)
	}
}

func TestErrorsHoldNoToken(t *testing.T) {
	for _, o := range []Options{{Token: "1:SECRET x"}, {Token: "1:SECRET/x"}, {Token: "1:a", APIURL: "SECRET"}, {Token: "1:a", WebhookURL: "SECRET"}} {
		if _, err := New(o); err == nil || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("New(%+v): %v", o, err)
		}
	}
	server, c, _ := setUp(t, Options{})
	server.Fail("sendMessage", fake.Fault{Status: 502, Text: "no route to /bot" + fake.TelegramToken})
	_, err := c.Send(t.Context(), channels.Part{To: channels.Address{Chat: "11"}, Text: "x"})
	_ = inboxtest.WantFailure(t, err, channels.Transient, "/bot***)")
}
