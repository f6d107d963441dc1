package browser

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httputil"
	"sync"
	"sync/atomic"
	"time"

	"errand/internal/services/fetch"
)

// proxy carries all of Chromium's traffic, so that a dialer of ours makes every connection.
type proxy struct {
	address  string
	guarded  fetch.DialFunc
	refusals atomic.Int64 // of private addresses
	plain    *httputil.ReverseProxy
	stop     func()
}

func startProxy(dial fetch.DialFunc) (*proxy, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	p := &proxy{address: listener.Addr().String(), guarded: dial}
	silent := slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	transport := &http.Transport{DialContext: p.dial, DisableCompression: true, IdleConnTimeout: time.Minute}
	p.plain = &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.Out.URL = r.In.URL },
		Transport: transport, FlushInterval: -1, ErrorLog: silent,
		// An answer of our own would pass for the site's.
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}
	requests, endRequests := context.WithCancel(context.Background())
	server := &http.Server{Handler: p, ReadHeaderTimeout: time.Minute, ErrorLog: silent, BaseContext: func(net.Listener) context.Context { return requests }}
	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(listener) })
	p.stop = func() {
		endRequests()
		_ = server.Close()
		transport.CloseIdleConnections()
		serving.Wait()
	}
	return p, nil
}

func (p *proxy) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := p.guarded(ctx, network, address)
	if errors.Is(err, fetch.ErrPrivate) {
		p.refusals.Add(1)
	}
	return conn, err
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodConnect {
		p.tunnel(w, r)
		return
	}
	p.plain.ServeHTTP(w, r)
}

// tunnel carries TLS and WebSockets.
func (p *proxy) tunnel(w http.ResponseWriter, r *http.Request) {
	site, err := p.dial(r.Context(), "tcp", r.Host)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer site.Close()
	chromium, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	hangUp := func() { _ = errors.Join(site.Close(), chromium.Close()) }
	defer context.AfterFunc(r.Context(), hangUp)()
	_, _ = io.WriteString(chromium, "HTTP/1.1 200 OK\r\n\r\n")
	var upload sync.WaitGroup
	upload.Go(func() {
		_, _ = io.Copy(site, buffered)
		hangUp()
	})
	_, _ = io.Copy(chromium, site)
	hangUp()
	upload.Wait()
}
