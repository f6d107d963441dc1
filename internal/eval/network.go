package eval

import (
	"context"
	"net"
	"net/http"
	"sync"
	"time"
)

// InMemory returns a client whose every connection leads to a handler, with no socket, and a function
// that shuts it down.
func InMemory(handler http.Handler) (client *http.Client, stop func()) {
	p := &pipes{incoming: make(chan net.Conn), closed: make(chan struct{})}
	p.close = sync.OnceFunc(func() { close(p.closed) })
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(p) }) // it ends only by being closed
	transport := &http.Transport{DialContext: p.dial, DialTLSContext: p.dial, DisableKeepAlives: true}
	return &http.Client{Transport: transport}, func() {
		_ = server.Close()
		serving.Wait()
	}
}

// pipes is a listener that is dialled directly.
type pipes struct {
	incoming chan net.Conn
	closed   chan struct{}
	close    func()
}

func (p *pipes) dial(ctx context.Context, _, _ string) (net.Conn, error) {
	near, far := net.Pipe()
	select {
	case p.incoming <- far:
		return near, nil
	case <-p.closed:
		return nil, net.ErrClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (p *pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.incoming:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p *pipes) Close() error {
	p.close()
	return nil
}

func (*pipes) Addr() net.Addr { return &net.UnixAddr{Net: "pipe"} }
