//go:build integration

package telegram

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"errand/channels"
	"errand/channels/internal/inboxtest"
	"errand/internal/fake"
)

// sentRequest is a call of the Bot API, as it was on the wire.
type sentRequest struct {
	Method string `json:"method"`
	Type   string `json:"type"`
	Body   []byte `json:"body"`
}

// recorder is a transport that keeps every call of the Bot API.
type recorder struct {
	next     http.RoundTripper
	mu       sync.Mutex
	requests []sentRequest
}

func (r *recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	if strings.HasPrefix(request.URL.Path, "/file/") {
		return r.next.RoundTrip(request)
	}
	sent := sentRequest{Method: path.Base(request.URL.Path), Type: request.Header.Get("Content-Type")}
	if request.Body != nil {
		defer request.Body.Close()
		var err error
		sent.Body, err = io.ReadAll(request.Body)
		if err != nil {
			return nil, err
		}
		request = request.Clone(request.Context())
		request.Body = io.NopCloser(bytes.NewReader(sent.Body))
	}
	r.mu.Lock()
	r.requests = append(r.requests, sent)
	r.mu.Unlock()
	return r.next.RoundTrip(request)
}

func TestIntegrationEveryRequestFitsAiogramsModel(t *testing.T) {
	sent := recordEveryRequest(t)
	for _, method := range callableMethods(t) {
		if !slices.ContainsFunc(sent, func(r sentRequest) bool { return strings.EqualFold(r.Method, method) }) {
			t.Errorf("%s was never called: add it to recordEveryRequest", method)
		}
	}
	// These show that the model refuses something.
	wrong := []struct{ method, form, fault string }{
		{"sendMassage", "", "no such method"},
		{"sendMessage", "chat_id=1", "Field required"},
		{"sendMessage", "chat_id=1&text=a&colour=red", "no field colour"},
		{"sendMessage", `chat_id=1&text=a&reply_markup={"inline_keyboard":[[{"text":"a","data":"b"}]]}`, "no field data"},
		{"deleteMessage", `chat_id=1&message_id="first"`, "valid integer"},
		{"getUpdates", `allowed_updates=["messages"]`, "not a valid UpdateType"},
	}
	all := slices.Clone(sent)
	for _, w := range wrong {
		all = append(all, sentRequest{Method: w.method, Body: []byte(w.form)})
	}
	faults := askAiogram(t, all)
	for i, request := range sent {
		if faults[i] != "" {
			t.Errorf("%s: %s\n%.600s", request.Method, faults[i], request.Body)
		}
	}
	for i, w := range wrong {
		if got := faults[len(sent)+i]; !strings.Contains(got, w.fault) {
			t.Errorf("%s?%s gave %q, want %q", w.method, w.form, got, w.fault)
		}
	}
	t.Logf("%d requests, of %d methods", len(sent), len(callableMethods(t)))
}

// callableMethods are those of botAPI, and any whose request the adapter makes itself.
func callableMethods(t *testing.T) (methods []string) {
	for field := range reflect.TypeFor[botAPI]().Fields() {
		if field.Name != "ID" && field.Name != "FileDownloadLink" { // these make no request
			methods = append(methods, field.Name)
		}
	}
	files, err := filepath.Glob("*.go")
	must(t, err)
	for _, file := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		source, err := os.ReadFile(file)
		must(t, err)
		for _, line := range regexp.MustCompile(`(?m)(http\.NewRequest|client\.(Get|Post)).*$`).FindAllString(string(source), -1) {
			named := regexp.MustCompile(`token\+"/(\w+)"`).FindStringSubmatch(line)
			if named == nil {
				t.Fatalf("%s calls a method that cannot be told: %s", file, line)
			}
			methods = append(methods, named[1])
		}
	}
	return methods
}

// recordEveryRequest has the adapter do all that it can: first by webhook, then by polling, which must remove that.
func recordEveryRequest(t *testing.T) []sentRequest {
	server := fake.NewTelegram(t)
	wire := &recorder{next: fake.Client().Transport}
	open := func(webhookURL string) *Channel {
		c, err := New(Options{
			Token: fake.TelegramToken, APIURL: server.URL, Client: &http.Client{Transport: wire},
			WebhookURL: webhookURL, Commands: []Command{{"tasks", "Show tasks"}},
		})
		must(t, err)
		return c
	}
	hooked := open("https://errand.test")
	must(t, hooked.setWebhook(t.Context()))
	_, err := hooked.checkWebhook(t.Context())
	must(t, err)

	c := open("")
	must(t, c.Check(t.Context()))
	in := inboxtest.New(t)
	stop := in.Listen(c)
	in.WaitHealthy()
	server.WaitCalls("setMyCommands", 1)
	sendEveryKind(t, c, channels.Address{Chat: "1"})
	sendEveryKind(t, c, channels.Address{Chat: "-1001", Thread: "5"})

	server.SendFile(1, "lease.txt", "text/plain", "rent", "")
	content, err := c.Fetch(t.Context(), inboxtest.Next(t, in.Messages).Files[0])
	must(t, err)
	must(t, content.Close())
	server.Press(1, server.Next(1), "Yes")
	server.WaitCalls("editMessageReplyMarkup", 1)
	stop()
	return wire.requests
}

func sendEveryKind(t *testing.T, c *Channel, to channels.Address) {
	ctx := t.Context()
	plain := channels.Part{To: to, Text: "1 < 2 🥚", Plain: "1 < 2 🥚"}
	marked := channels.Part{To: to, Text: "<b>Sure?</b>", Plain: "Sure?", Buttons: []channels.Button{{Label: "Yes", Data: "yes AB"}, {Label: "No", Data: "no AB"}}}
	_, err := c.Send(ctx, marked)
	must(t, err)
	draft, err := c.Send(ctx, plain)
	must(t, err)
	must(t, c.Edit(ctx, draft.ID, marked))
	must(t, c.Edit(ctx, draft.ID, plain))
	must(t, c.Delete(ctx, to, draft.ID))
	must(t, c.Typing(ctx, to))
	for _, file := range []channels.Upload{{Name: "chart.png", Content: fake.Picture(8, 8), Picture: true}, {Name: `my "läse".txt`, Content: []byte("rent")}} {
		_, err = c.Upload(ctx, plain, file)
		must(t, err)
	}
	for _, format := range []string{"ogg", "wav"} {
		_, err = c.SendVoice(ctx, plain, channels.Audio{Format: format, Content: []byte("sound")})
		must(t, err)
	}
}

// askAiogram returns what is wrong with each request.
func askAiogram(t *testing.T, requests []sentRequest) (faults []string) {
	encoded, err := json.Marshal(requests)
	must(t, err)
	check := exec.CommandContext(t.Context(), cmp.Or(os.Getenv("AIOGRAM_PYTHON"), "python3"), "testdata/aiogram/check.py")
	check.Stdin = bytes.NewReader(encoded)
	check.Stderr = os.Stderr
	out, err := check.Output()
	if err != nil {
		t.Fatalf("install aiogram as .ci/run does: %v", err)
	}
	must(t, json.Unmarshal(out, &faults))
	return faults
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
