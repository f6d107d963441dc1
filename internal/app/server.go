package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"errand/store"
	"errand/web"
)

// endpointFile, in the data folder, holds the Endpoint of a running server.
const endpointFile = "server.json"

// Endpoint is how the command line reaches a running server. Its key lasts only as long as that process,
// so one left behind by a crash opens nothing.
type Endpoint struct {
	URL string `json:"url"`
	Key string `json:"key"`
}

// FindEndpoint returns the endpoint of the server that has a data folder, if one has published it.
func FindEndpoint(dataDir string) (e Endpoint, found bool) {
	text, err := os.ReadFile(filepath.Join(dataDir, endpointFile))
	if err != nil || json.Unmarshal(text, &e) != nil {
		return e, false
	}
	return e, store.InUse(dataDir)
}

// Server is Errand's HTTP side.
type Server struct {
	Endpoint
	Handler http.Handler

	listener net.Listener
	dataDir  string
	log      *slog.Logger
}

// Listen takes an address for the API and the dashboard. Serve answers there.
func (a *App) Listen(address string) (*Server, error) {
	settings := a.Settings
	keys := Keys{Dir: settings.DataDir}
	ownerKey, err := a.ownerKey(keys)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("LISTEN_ADDR cannot be used: %w: stop what is using it, or set another", err)
	}
	local := *listener.Addr().(*net.TCPAddr)
	if local.IP.IsUnspecified() {
		local.IP = net.IPv4(127, 0, 0, 1)
	}
	if address == settings.ListenAddr {
		a.address.listening = local.String() // the port may not have been known
	}
	routes := web.New(web.Options{
		DB: a.DB, Gateway: a.Gateway, Tools: a.Tools, Hub: a.hub, Webhooks: a.webhooks(), Sentinel: a.Sentinel, Knowledge: a.Families.knowledge.Base, Log: a.Log,
		Key: ownerKey, AgentKeys: keys.agents, RateLimit: settings.RateLimit, FixedLevels: fixedLevels(settings),
		PublicURL: settings.PublicURL, ListenAddr: address, Version: Version(), PairLink: a.Chats.PairLink,
		Books:  a.Families.books.Library,
		Events: a.Families.calendar.Between, Models: a.Services.health, Stalled: a.background.watchdog.Stalled.Load, Hears: a.Services.whisper != nil, Sees: a.Services.vision != nil,
		Live: a.newLive(), Reader: a.newReader(), Panels: a.Panels(), Payments: a.Families.payments, StoryModels: a.Families.stories.Models,
	})
	endpoint := Endpoint{URL: "http://" + local.String(), Key: rand.Text()}
	return &Server{
		Endpoint: endpoint, Handler: exchangeKey(endpoint.Key, ownerKey, routes),
		listener: listener, dataDir: settings.DataDir, log: a.Log,
	}, nil
}

// ownerKey returns ASSISTANT_KEY, or else a key that is made once and kept in the data folder.
func (a *App) ownerKey(keys Keys) (string, error) {
	if a.Settings.AssistantKey != "" {
		return a.Settings.AssistantKey, nil
	}
	return readOrMakeKey(keys.OwnerFile())
}

// exchangeKey lets a request that has the endpoint's key through as the owner's.
func exchangeKey(endpointKey, ownerKey string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("X-Assistant-Key")), []byte(endpointKey)) == 1 {
			r.Header.Set("X-Assistant-Key", ownerKey)
		}
		next.ServeHTTP(w, r)
	})
}

// Publish tells other errand commands where the server is, until the returned function is called.
func (s *Server) Publish() (withdraw func(), err error) {
	path := filepath.Join(s.dataDir, endpointFile)
	text, err := json.Marshal(s.Endpoint)
	if err != nil {
		return nil, err
	}
	return func() { _ = os.Remove(path) }, os.WriteFile(path, text, 0o600)
}

// Serve answers HTTP beside work, until ctx ends and both have wound down.
func (s *Server) Serve(ctx context.Context, work func(context.Context) error) error {
	requests, dropRequests := context.WithCancel(context.WithoutCancel(ctx))
	defer dropRequests()
	h := &http.Server{
		Handler: s.Handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		BaseContext: func(net.Listener) context.Context { return requests },
		ErrorLog:    slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	workers, ctx := errgroup.WithContext(ctx)
	workers.Go(func() error {
		if err := h.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	workers.Go(func() error {
		err := work(ctx)
		// No turn will settle now. Those that just did get a moment to be returned.
		defer time.AfterFunc(100*time.Millisecond, dropRequests).Stop()
		waiting, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		if h.Shutdown(waiting) != nil {
			return errors.Join(err, h.Close())
		}
		return err
	})
	return workers.Wait()
}

// dashboardAddress is where sign-in links lead.
type dashboardAddress struct{ public, listening string }

func (d *dashboardAddress) url() string {
	host, port, _ := net.SplitHostPort(d.listening) // listening reports a bad one
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return cmp.Or(d.public, "http://"+net.JoinHostPort(host, port))
}
