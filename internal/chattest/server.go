package chattest

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"errand/internal/app"
	"errand/internal/fake"
	"errand/store"
)

// Server is an Errand that serves its API and dashboard from this process, on the real clock.
type Server struct {
	*app.App
	*app.Server
	RoomAddress string // where WYOMING_ADDR led

	t       testing.TB
	client  *http.Client
	cancel  func()
	done    chan error
	stopped bool
}

func serverSettings(dir string) []string {
	return []string{"DATA_DIR=" + dir, "LISTEN_ADDR=127.0.0.1:0", "ASSISTANT_KEY=" + Key, "DATE_ORDER=mdy", "BACKUP_AT=off"}
}

// Serve starts an Errand in New York, which runs until it is stopped or the test ends.
func Serve(t testing.TB, environ ...string) *Server {
	t.Helper()
	return start(t, slices.Concat(serverSettings(t.TempDir()), []string{"TIMEZONE=America/New_York"}, environ), (*app.App).Run)
}

func start(t testing.TB, environ []string, work func(*app.App, context.Context) error) *Server {
	t.Helper()
	a := open(t, environ, app.Options{Client: fake.Client()})
	listening, err := a.Listen(a.Settings.ListenAddr)
	must(t, err)
	room, err := a.ListenForRoom()
	must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	s := &Server{App: a, Server: listening, RoomAddress: room, t: t, client: fake.Client(), cancel: cancel, done: make(chan error, 1)}
	go func() { s.done <- listening.Serve(ctx, func(ctx context.Context) error { return work(a, ctx) }) }()
	t.Cleanup(s.Stop)
	return s
}

// Stop ends the server and closes its database, unless that has been done.
func (s *Server) Stop() {
	if s.stopped {
		return
	}
	s.stopped = true
	s.client.CloseIdleConnections()
	s.cancel()
	s.Must(<-s.done)
	s.Must(s.Close())
}

// Must ends the test if there is an error.
func (s *Server) Must(err error) {
	s.t.Helper()
	must(s.t, err)
}

// Owner returns the owner.
func (s *Server) Owner() store.Person { return Owner(s.t, s.App) }

// Request calls the API as the owner, and returns the body of an answer that must be a 200.
func (s *Server) Request(method, path, body string) []byte {
	s.t.Helper()
	return Request(s.t, s.client, method, s.URL+path, body)
}

// Request is Server.Request for an Errand at any address.
func Request(t testing.TB, client *http.Client, method, url, body string) []byte {
	t.Helper()
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	must(t, err)
	request.Header.Set("Authorization", "Bearer "+Key)
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	must(t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	must(t, err)
	if response.StatusCode != http.StatusOK {
		t.Fatalf("%s %s: %s %s", method, url, response.Status, answer)
	}
	return answer
}

// Fetch makes a request of the dashboard as the owner, and returns the body of the page that it leads to.
func (s *Server) Fetch(method, path, body string) string {
	r := httptest.NewRequest(method, path, strings.NewReader(body))
	w := httptest.NewRecorder()
	r.Header.Set("X-Assistant-Key", Key)
	s.Handler.ServeHTTP(w, r)
	if w.Code == http.StatusSeeOther {
		return s.Fetch(http.MethodGet, w.Header().Get("Location"), "")
	}
	return w.Body.String()
}

// Say sends a message as the owner, and returns the reply.
func (s *Server) Say(text string) string {
	s.t.Helper()
	body, err := json.Marshal(struct {
		Text string `json:"text"`
	}{text})
	s.Must(err)
	return s.reply("/command", string(body))
}

// Says sends a message as the owner, and checks the reply.
func (s *Server) Says(text, want string) {
	s.t.Helper()
	Converse(s.t, s.Say, text, want)
}

// Replies posts to the API, and checks the turn's reply.
func (s *Server) Replies(want, path, body string) {
	s.t.Helper()
	if got := s.reply(path, body); !Fits(want, got) {
		s.t.Errorf("%s %s\n got: %s\nwant: %s", path, body, got, want)
	}
}

func (s *Server) reply(path, body string) string {
	s.t.Helper()
	var turn struct{ Reply string }
	s.Must(json.Unmarshal(s.Request(http.MethodPost, path, body), &turn))
	return turn.Reply
}
