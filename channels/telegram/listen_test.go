package telegram

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errand/channels/internal/inboxtest"
	"errand/internal/fake"
)

func TestAnUpdateIsAcknowledgedOnlyOnceStored(t *testing.T) {
	server, c, in := setUp(t, Options{})
	server.Say(person, "keep me")
	in.Full.Store(true)
	in.Listen(c)
	in.WaitProblem("disk is full")
	in.WaitProblem("disk is full")
	in.Full.Store(false)
	if m := inboxtest.Next(t, in.Messages); m.Text != "keep me" {
		t.Errorf("got %+v", m)
	}
	in.WaitHealthy()
	server.WaitAcknowledged()
	if menu := server.WaitCalls("setMyCommands", 1)[0].Get("commands"); !strings.Contains(menu, "Show tasks") {
		t.Errorf("the menu is %s", menu)
	}
}

func TestPollingReportsItsTroubleAndRecovers(t *testing.T) {
	for words, fault := range map[string]fake.Fault{
		"second copy":  {Status: 409},
		"@BotFather":   {Status: 401},
		"keeps trying": {Status: 502, Text: "no route to /bot" + fake.TelegramToken},
		"no clear":     {Drop: true},
	} {
		t.Run(words, func(t *testing.T) {
			t.Parallel()
			server, c, in := setUp(t, Options{})
			in.Listen(c)
			in.WaitHealthy()
			end := server.Outage("getUpdates", fault)
			if problem := in.WaitProblem(words); strings.Contains(problem, "SECRET") {
				t.Errorf("%q holds the token", problem)
			}
			end()
			in.WaitHealthy()
		})
	}
}

func TestARecurringConflictStaysReported(t *testing.T) {
	var p poller
	start := time.Now()
	for _, step := range []struct {
		second     int
		poll, want error
	}{{0, errConflict, errConflict}, {1, nil, nil}, {5, errConflict, errConflict}, {6, nil, errConflict}, {70, nil, nil}} {
		if got := p.health(step.poll, start.Add(time.Duration(step.second)*time.Second)); !errors.Is(got, step.want) {
			t.Errorf("at %d s: got %v, want %v", step.second, got, step.want)
		}
	}
}

type hastyServer struct{ polls int }

func (s *hastyServer) RoundTrip(*http.Request) (*http.Response, error) {
	s.polls++
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"ok":true,"result":[]}`))}, nil
}

func TestEmptyAnswersMakeNoHotLoop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var server hastyServer
		c, _ := New(Options{Token: fake.TelegramToken, Client: &http.Client{Transport: &server}})
		stop := inboxtest.New(t).Listen(c)
		time.Sleep(10 * time.Second)
		stop()
		if server.polls < 10 || server.polls > 60 {
			t.Errorf("%d polls in 10 s", server.polls)
		}
	})
}

func TestWebhook(t *testing.T) {
	mux := http.NewServeMux()
	public := httptest.NewServer(mux)
	defer public.Close()
	server, c, in := setUp(t, Options{WebhookURL: public.URL + "/"})
	in.Route(mux, c)
	stop := in.Listen(c)
	in.WaitHealthy()

	forged := httptest.NewRecorder()
	mux.ServeHTTP(forged, httptest.NewRequest(http.MethodPost, webhookPath, strings.NewReader(`{"message":{"from":{"id":11},"text":"yes"}}`)))
	if forged.Code != http.StatusForbidden || len(in.Messages) != 0 {
		t.Fatalf("a forged call got %d", forged.Code)
	}
	in.Full.Store(true)
	server.Say(person, "one")
	if _, problem := c.checkWebhook(t.Context()); problem == nil {
		t.Error("failing calls are not reported")
	}
	in.Full.Store(false)
	server.Say(person, "two")
	if a, b := inboxtest.Next(t, in.Messages), inboxtest.Next(t, in.Messages); a.Text != "one" || b.Text != "two" {
		t.Errorf("got %q, %q", a.Text, b.Text)
	}
	stop()

	polling, _ := New(Options{Token: fake.TelegramToken, APIURL: server.URL, Client: fake.Client()})
	in = inboxtest.New(t)
	in.Listen(polling)
	in.WaitProblem("has a webhook")
	in.WaitHealthy()
}
