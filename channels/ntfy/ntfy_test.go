package ntfy

import (
	"strings"
	"testing"

	"errand/channels"
	"errand/channels/internal/inboxtest"
	"errand/internal/fake"
)

func TestSend(t *testing.T) {
	server := fake.NewNtfy(t, "tk_1")
	c, err := New(Options{URL: server.URL + "/", Topic: "s3cret", Token: "tk_1", Client: fake.Client()})
	if err != nil {
		t.Fatal(err)
	}
	in := inboxtest.New(t)
	in.Listen(c)
	in.WaitHealthy()
	part := channels.Part{To: channels.Address{Chat: "ignored"}, Text: strings.Repeat("字", c.Info().Format.Limit)}
	receipt, err := c.Send(t.Context(), part)
	if err != nil {
		t.Fatal(err)
	}
	if got := server.Next(); got != (fake.NtfyMessage{ID: receipt.ID, Topic: "s3cret", Text: part.Text}) {
		t.Errorf("published %+v", got)
	}

	send := func(fault fake.Fault) error {
		server.Fail("publish", fault)
		_, err := c.Send(t.Context(), part)
		return err
	}
	_ = inboxtest.WantFailure(t, send(fake.Fault{Status: 403}), channels.Transient, "NTFY_TOKEN")
	_ = inboxtest.WantFailure(t, send(fake.Fault{Status: 429}), channels.Throttled, "slow down")
	_ = inboxtest.WantFailure(t, send(fake.Fault{Status: 400, Text: "bad s3cret"}), channels.Permanent, "bad ***")
	_ = inboxtest.WantFailure(t, send(fake.Fault{Drop: true}), channels.Unknown, "(EOF)")
}

func TestNewRefusesABadTopic(t *testing.T) {
	for _, topic := range []string{"", "a/b", strings.Repeat("a", 65)} {
		if _, err := New(Options{Topic: topic}); err == nil {
			t.Errorf("took %q", topic)
		}
	}
}
