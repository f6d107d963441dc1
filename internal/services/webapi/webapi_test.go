package webapi

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"errand/internal/fake"
)

func TestFailuresArePlainAndHoldNoSecret(t *testing.T) {
	for _, tc := range []struct {
		status     int
		body, want string
	}{
		{401, "secret", "check ACME_KEY"}, {429, "", "too many"}, {503, "", "trouble"}, {302, "", "error 302"},
		{200, "<html>secret", "couldn't read"}, {200, strings.Repeat(" ", maxBytes+1), "more than 8 MB"}, {0, "", "couldn't reach"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/again")
			w.WriteHeader(tc.status)
			_, _ = io.WriteString(w, tc.body)
		}))
		if tc.status == 0 {
			server.Close()
		}
		_, err := Get[struct{}](t.Context(), Service{Name: "Acme", Setting: "ACME_KEY", BaseURL: server.URL, Client: fake.Client()}, "/secret", nil)
		if err == nil || !strings.Contains(err.Error(), tc.want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v", tc.want, err)
		}
		server.Close()
	}
}
