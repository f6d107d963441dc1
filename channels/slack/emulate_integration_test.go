//go:build integration

package slack

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"errand/channels"
	"errand/channels/internal/inboxtest"
	"errand/internal/fake"
)

// What emulate's workspace starts with.
const (
	emulatedPerson  = "U000000001"
	emulatedChannel = "C000000001"
)

// workspace is emulate's Slack, called as its one person. It has no Socket Mode, so messages come only by catching up.
type workspace struct {
	*fake.Emulator
	t *testing.T
}

func (w workspace) call(method string, form url.Values) gjson.Result {
	w.t.Helper()
	answer := w.Post("/api/"+method, form)
	if !answer.Get("ok").Bool() {
		w.t.Fatalf("%s: %s", method, answer)
	}
	return answer
}

func (w workspace) say(channel, thread, text string) (ts string) {
	form := url.Values{"channel": {channel}, "text": {text}}
	if thread != "" {
		form.Set("thread_ts", thread)
	}
	return w.call("chat.postMessage", form).Get("ts").Str
}

func (w workspace) history(channel string) gjson.Result {
	return w.call("conversations.history", url.Values{"channel": {channel}}).Get("messages")
}

func (w workspace) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w workspace) expect(got gjson.Result, want string) {
	w.t.Helper()
	if got.String() != want {
		w.t.Errorf("got %s, want %s", got, want)
	}
}

// asEmulateWants makes up for two things that the SDK sends and emulate cannot read: a token in a form, which Slack's
// documents allow, and an upload whose closing boundary comes twice, which RFC 2046 has a reader ignore.
type asEmulateWants struct{ next http.RoundTripper }

func (t asEmulateWants) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Body == nil {
		return t.next.RoundTrip(r)
	}
	defer r.Body.Close()
	content, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	body := string(content)
	r = r.Clone(r.Context())
	if _, boundary, isUpload := strings.Cut(r.Header.Get("Content-Type"), "boundary="); isUpload {
		closing := "\r\n--" + boundary + "--\r\n"
		body = strings.Replace(body, closing+closing, closing, 1)
	} else if form, err := url.ParseQuery(body); err == nil && form.Has("token") {
		r.Header.Set("Authorization", "Bearer "+form.Get("token"))
	}
	r.Body = io.NopCloser(strings.NewReader(body))
	return t.next.RoundTrip(r)
}

// manifestScopes are those that the manual tells people to grant.
func manifestScopes(t *testing.T) string {
	manual, err := os.ReadFile("../../docs/channels.md")
	list := regexp.MustCompile(`bot:((?:\s+- \S+)+)`).FindSubmatch(manual)
	if list == nil {
		t.Fatalf("the manual has no scopes: %v", err)
	}
	return strings.Join(strings.Fields(strings.ReplaceAll(string(list[1]), "- ", "")), ",")
}

func TestIntegrationWithEmulatesSlack(t *testing.T) {
	if !fake.InOwnNetwork(t) {
		return
	}
	// baseUrl starts the addresses of its files. The client replaces that host, as it does every other.
	const seed = `{"strict_scopes": true, "baseUrl": "https://files.slack.com", "users": [{"name": "errand"}], "tokens": [
		{"token": "xoxp-person", "type": "user", "user": "admin", "scopes": %q},
		{"token": "xoxb-errand", "type": "bot", "user": "errand", "scopes": %q},
		{"token": "xoxb-mute", "type": "bot", "user": "errand", "scopes": "users:read"}]}`
	scopes := manifestScopes(t)
	server := fake.Emulate(t, "slack", fmt.Sprintf(seed, scopes+",channels:manage,channels:write", scopes), "Bearer xoxp-person")
	w := workspace{server, t}
	open := func(token string) *Channel {
		c, err := New(Options{BotToken: token, AppToken: fake.SlackAppToken, APIURL: server.URL, Client: &http.Client{Transport: asEmulateWants{fake.Client().Transport}}})
		w.must(err)
		return c
	}
	c := open("xoxb-errand")
	self, err := c.botID(t.Context())
	w.must(err)
	w.call("conversations.invite", url.Values{"channel": {emulatedChannel}, "users": {self}})
	direct := w.call("conversations.open", url.Values{"users": {self}}).Get("channel.id").Str

	t.Run("messages", func(t *testing.T) { postsEditsAndDeletes(workspace{server, t}, c, direct) })
	t.Run("files", func(t *testing.T) { uploadsAndFetches(workspace{server, t}, c, direct) })
	t.Run("catching up", func(t *testing.T) { catchesUp(workspace{server, t}, c, self, direct) })
	t.Run("refusals", func(t *testing.T) {
		_, err := c.Send(t.Context(), channels.Part{To: channels.Address{Chat: "C404"}, Text: "hello"})
		_ = inboxtest.WantFailure(t, err, channels.Blocked, "/invite")
		_, err = open("xoxb-mute").Send(t.Context(), channels.Part{To: channels.Address{Chat: emulatedPerson}, Text: "hello"})
		_ = inboxtest.WantFailure(t, err, channels.Blocked, "lacks the scope chat:write")
	})
}

func postsEditsAndDeletes(w workspace, c *Channel, direct string) {
	ctx := w.t.Context()
	to := channels.Address{Chat: emulatedPerson}
	question, err := c.Send(ctx, channels.Part{To: to, Text: "*Sure?*", Plain: "Sure?", Buttons: []channels.Button{{Label: "Yes", Data: "yes AB"}}})
	w.must(err)
	w.expect(w.history(direct).Get("0.[ts,text,blocks.1.elements.0.value]"), fmt.Sprintf(`[%q,"*Sure?*","yes AB"]`, question.ID))

	draft, err := c.Send(ctx, channels.Part{To: to, Text: "Air", Plain: "Air"})
	w.must(err)
	w.must(c.Edit(ctx, draft.ID, channels.Part{To: to, Text: "1 &lt; 2 🥚", Plain: "1 < 2 🥚"}))
	w.expect(w.history(direct).Get("0.text"), "1 &lt; 2 🥚")
	w.must(c.Delete(ctx, to, draft.ID))
	w.expect(w.history(direct).Get("0.ts"), question.ID)

	top := w.say(emulatedChannel, "", "a topic")
	_, err = c.Send(ctx, channels.Part{To: channels.Address{Chat: emulatedChannel, Thread: top}, Text: "below", Plain: "below"})
	w.must(err)
	w.expect(w.call("conversations.replies", url.Values{"channel": {emulatedChannel}, "ts": {top}}).Get("messages.1.text"), "below")
}

func uploadsAndFetches(w workspace, c *Channel, direct string) {
	content := fake.Picture(8, 8)
	receipt, err := c.Upload(w.t.Context(), channels.Part{To: channels.Address{Chat: emulatedPerson}, Plain: "Your week"}, channels.Upload{Name: "week.png", Content: content})
	w.must(err)
	w.expect(w.history(direct).Get("0.[text,files.0.id,files.0.name]"), fmt.Sprintf(`["Your week",%q,"week.png"]`, receipt.ID))

	page, err := c.requestHistory(w.t.Context(), "conversations.history", url.Values{"channel": {direct}})
	w.must(err)
	file, err := c.Fetch(w.t.Context(), filesOf(page.Messages[0])[0])
	w.must(err)
	defer file.Close()
	if got, err := io.ReadAll(file); err != nil || string(got) != string(content) {
		w.t.Errorf("the file came back as %q, %v", got, err)
	}
}

func catchesUp(w workspace, c *Channel, self, direct string) {
	in := inboxtest.New(w.t)
	since := time.Now().Add(-time.Minute)
	in.Known = []channels.Chat{
		{Address: channels.Address{Chat: emulatedPerson}, Since: since},
		{Address: channels.Address{Chat: emulatedChannel}, Group: true, Since: since},
	}
	const backlog = pageSize + 5
	for n := range backlog {
		w.say(direct, "", fmt.Sprint("text ", n))
	}
	w.say(emulatedChannel, "", "<@"+self+"> add milk &amp; eggs")
	l := &listener{Channel: c, in: in, self: self, names: map[string]string{}, threads: map[channels.Address]bool{}}
	for _, chat := range in.Known {
		l.catchUpChat(w.t.Context(), chat, since.UnixMicro())
	}
	for n := range backlog {
		if m := next(w.t, in, fmt.Sprint("text ", n)); m.From.Chat != emulatedPerson || m.Group {
			w.t.Fatalf("got %+v", m)
		}
	}
	next(w.t, in, "a topic")
	if m := next(w.t, in, "add milk & eggs"); !m.Addressed {
		w.t.Errorf("got %+v", m)
	}
	if names := c.userName(w.t.Context(), emulatedPerson) + " in " + c.channelName(w.t.Context(), emulatedChannel); names != "Admin User in general" {
		w.t.Errorf("got %q", names)
	}
}
