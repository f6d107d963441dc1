package main

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"errand/internal/fake"
)

// homestead is a running stage with a model, mail and all that is outdoors.
type homestead struct {
	*outdoors
	mail  *fake.Mail
	other http.Handler // answers at other.test
}

func newHomestead(t *testing.T, environ ...string) *homestead {
	h := &homestead{outdoors: newOutdoors(t, t.Name()), mail: fake.NewMail(), other: http.NotFoundHandler()}
	t.Cleanup(h.mail.Close)
	t.Cleanup(h.down)
	h.environ = append(append(h.environ, "LLM_MODEL=openai/m", "RATE_LIMIT=0", "HOME_ASSISTANT_URL=http://home.test", "HOME_ASSISTANT_TOKEN=home-token",
		"MAIL_ADDRESS=me@example.com", "MAIL_PASSWORD=secret", "IMAP_HOST=localhost:143", "SMTP_HOST=localhost"), environ...)
	h.advance("2027-03-08 08:07 America/New_York")
	network := &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		if strings.HasPrefix(address, "localhost:") {
			return h.mail.Dial(ctx, network, address)
		}
		return h.client.Transport.(*http.Transport).DialContext(ctx, network, address)
	}}
	network.RegisterProtocol("http", h)
	h.network = network
	h.up()
	return h
}

// RoundTrip hands a request to the stand-in for its host.
func (h *homestead) RoundTrip(r *http.Request) (*http.Response, error) {
	switch r.URL.Host {
	case "127.0.0.1:1":
		return h.model.Transport().RoundTrip(r)
	case "other.test":
		w := httptest.NewRecorder()
		h.other.ServeHTTP(w, r)
		return w.Result(), nil
	}
	return h.client.Transport.RoundTrip(r)
}

func (h *homestead) say(who, text string) {
	h.write(strings.Fields(who), text)
	h.listen()
}
