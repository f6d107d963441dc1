package web

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/labstack/echo/v4"

	"errand/channels"
	"errand/internal/tools/calendar"
	"errand/store"
)

// hooked is a channel that is down, with one webhook that works and one that panics.
type hooked struct{ channels.Channel }

func (hooked) Info() channels.Info                          { return channels.Info{Name: "pigeon"} }
func (hooked) Listen(ctx context.Context, _ channels.Inbox) { <-ctx.Done() }
func (hooked) Webhooks(channels.Inbox) []channels.Webhook {
	return []channels.Webhook{
		{Path: "/pigeon/in", Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusAccepted) })},
		{Path: "/pigeon/panic", Handler: http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic("a secret") })},
	}
}

func TestEveryRouteNeedsTheKeyButTheFewThatSayOtherwise(t *testing.T) {
	s := newSite(t, hooked{})
	open := []string{"GET /health", "GET /", "GET /sign-in", "GET /static/:file", "POST /pigeon/in", "POST /pigeon/panic"}
	open = append(open, "GET "+calendar.LinkPath+":secret", "GET "+store.FileLinkPath+":secret")
	open = append(open, "POST "+store.WebhookPath+":secret")
	open = append(open, "GET "+store.BookLinkPath+":secret/:file", "HEAD "+store.BookLinkPath+":secret/:file")
	requests := []string{"GET /nowhere", "OPTIONS /command", "POST /health", "GET /pigeon/in"}
	for _, r := range s.Handler.(*echo.Echo).Routes() {
		requests = append(requests, r.Method+" "+r.Path)
	}
	for _, request := range requests {
		if strings.Contains(request, completionsPrefix) {
			s.send(request, "").is(401, `{"error":{"message":"the key`)
		} else if !slices.Contains(open, request) {
			s.send(request, "").refused(401, "key")
		}
	}
	s.send("POST /pigeon/in", "").is(202)
	s.send("POST /pigeon/panic", "").lacks("secret").refused(500, "log")
	s.send("GET /static/style.css", "").is(200)
	s.send("GET /tools", "", "X-Assistant-Key", testKey).is(200)
	s.send("GET /tools", "", "Authorization", "bearer "+testKey).is(200)
	s.send("GET /tools", "", "Authorization", "Bearer "+testKey+"x").refused(401, "wrong")
}

func TestHealthShowsDetailOnlyWithTheKey(t *testing.T) {
	s := newSite(t, hooked{})
	for _, key := range []string{"", "wrong"} {
		if got := s.send("GET /health", "", "X-Assistant-Key", key).is(200).Body.String(); got != `{"ok":true}`+"\n" {
			t.Errorf("with the key %q: %s", key, got)
		}
	}
	s.api("GET /health", "").is(200, `"version":"1.2.3"`, `"http":{"ok":true,"detail":""}`, `"pigeon":{"ok":false,"detail":"still connecting"}`)
}

func TestFailedSignInsAreLimitedByAddress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t)
		for range 5 {
			s.send("GET /tools", "").refused(401, "missing")
			s.api("GET /tools", "").is(200)
		}
		s.send("GET /health", "", "X-Assistant-Key", "a").is(200)
		s.send("POST /sign-in", "key=b").refused(401, "wrong")
		s.send("POST /sign-in", "token=c", "X-Forwarded-For", "198.51.100.1").refused(401, "link")

		s.api("GET /tools", "").refused(429, "60 s")
		s.api("GET /health", "").is(200).lacks("channels")
		s.send("POST /sign-in", "key="+testKey, "X-Forwarded-For", "198.51.100.2").refused(429, "too many")
		s.send("GET /tools", "", "X-Assistant-Key", testKey, "Peer", "192.0.2.2:9").is(200)
		time.Sleep(time.Minute)
		s.api("GET /tools", "").is(200)

		for _, peer := range []string{"[2001:db8::1]:9", "[2001:db8::2]:9", "[2001:db8::3]:9"} {
			s.send("GET /tools", "", "X-Assistant-Key", "a", "Peer", peer).is(401)
		}
		s.send("GET /tools", "", "X-Assistant-Key", "a", "Peer", "[2001:db8::4]:9").is(429)
	})
}

func TestALockoutSparesWhatCannotBeGuessed(t *testing.T) {
	for key, status := range map[string]int{
		strings.Repeat("k", 31): 429, strings.Repeat("k", 32): 200, rand.Text(): 200,
	} {
		s := newSite(t)
		s.options.Key = key
		s.Handler = New(s.options)
		browser := s.signIn(s.owner)
		for range 3 {
			s.send("GET /tools", "", "X-Assistant-Key", "wrong").is(401)
		}
		s.send("GET /tools", "", "X-Assistant-Key", strings.Repeat("w", 40)).is(429)
		s.send("GET /tools", "", "X-Assistant-Key", key).is(status)
		browser.get("/").is(200)
		s.signIn(s.member)
	}
}

func TestFailuresTakeBoundedMemory(t *testing.T) {
	limited := newFailures(1)
	unlimited := newFailures(0)
	now := time.Now()
	address := netip.MustParseAddr("2001:db8::")
	for range maxAddresses + 10 {
		address = address.Next()
		now = now.Add(time.Microsecond)
		limited.record(address, false, now)
		unlimited.record(address, false, now)
	}
	if len(limited.windows) != maxAddresses || limited.record(address, true, now) == 0 || unlimited.record(address, false, now) != 0 {
		t.Errorf("%d addresses kept, or the newest is not limited, or no limit limits", len(limited.windows))
	}
}

func TestOpenAPIMatchesTheRouterAndTheResponses(t *testing.T) {
	s := newSite(t, hooked{})
	doc := parse[document](s.api("GET /openapi.json", ""))
	var described, routed []string
	for path, operations := range doc.Paths {
		for method := range maps.Keys(operations) {
			described = append(described, strings.ToUpper(method)+" "+strings.NewReplacer("{", ":", "}", "").Replace(path))
		}
	}
	for _, r := range s.Handler.(*echo.Echo).Routes() {
		routed = append(routed, r.Method+" "+r.Path)
	}
	slices.Sort(described)
	slices.Sort(routed)
	if !slices.Equal(described, routed) {
		t.Errorf("described %q\nrouted %q", described, routed)
	}

	s.remind(s.owner, "pills", time.Now())
	s.say("jot milk")
	s.say("carve oak")
	for _, request := range []string{
		"POST /command", "POST /plan", "GET /health", "GET /tools", "GET /confirm/pending", "GET /history", "GET /notifications",
		"POST /pair", "POST /sign-in/link", "GET /activity/export.json",
	} {
		method, path, _ := strings.Cut(request, " ")
		schema := must(doc.Paths[path][strings.ToLower(method)].Responses["200"].Content[echo.MIMEApplicationJSON].Schema.Resolve(nil))(t)
		var body any
		must(0, json.Unmarshal(s.api(request, `{"text": "carve elm"}`).is(200).Body.Bytes(), &body))(t)
		if err := schema.Validate(body); err != nil {
			t.Errorf("%s: %v", request, err)
		}
	}
}
