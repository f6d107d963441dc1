package mcp

import (
	"context"
	"log/slog"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"errand/internal/fake"
)

func TestASignInIsKeptRenewedAndAskedForAgain(t *testing.T) {
	const redirect, advice = "http://127.0.0.1:1/callback", "errand mcp --login wiki"
	g := fake.NewGuardedMCP(t)
	options := Options{Grants: t.TempDir(), Timeout: time.Minute, Transport: fake.Client().Transport, Log: slog.New(slog.DiscardHandler)}
	open := func(address string) *Server { return New(Config{Name: "wiki", URL: address}, options) }
	expect := func(err error, want string) {
		t.Helper()
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Fatalf("got %v, want %q", err, want)
		}
	}
	allow := func(_ context.Context, link *url.URL) (url.Values, error) { return g.Allow(link.Query()), nil }
	s := open(g.URL + "/mcp")
	expect(s.Check(t.Context()), advice)
	expect(s.Login(t.Context(), redirect, func(context.Context, *url.URL) (url.Values, error) {
		return url.Values{"error": {"access_denied"}}, nil
	}), "access was not given")
	expect(open(g.URL+"/mcp").Login(t.Context(), redirect, allow), "")
	expect(s.Check(t.Context()), "")
	if info, err := os.Stat(s.signIn.file); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the grant's file is %v, %v", info, err)
	}
	if said := s.scrubber().Replace("you sent access-token-1"); said != "you sent [secret]" {
		t.Errorf("got %q", said)
	}
	expect(open(g.URL+"/mcp?another").Check(t.Context()), advice)

	g.RevokeAccess()
	var checks sync.WaitGroup
	for range 3 {
		checks.Go(func() {
			if err := open(g.URL + "/mcp").Check(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	checks.Wait()
	if g.Issued() != 2 {
		t.Errorf("%d tokens were issued", g.Issued())
	}

	g.RevokeAll()
	expect(s.Check(t.Context()), advice)
	expect(open("http://wiki.test/mcp").Login(t.Context(), redirect, allow), "https://")
}
