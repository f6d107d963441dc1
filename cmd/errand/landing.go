package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"
)

// landing is the page on this machine that a browser comes back to after a sign-in.
type landing struct {
	url    string
	landed chan string // the addresses at which it was opened
	close  func()
}

// newLanding listens on a port of loopback, or on any that is free if that is 0.
func newLanding(ctx context.Context, port int) (*landing, error) {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	l := &landing{url: "http://" + listener.Addr().String(), landed: make(chan string)}
	server := &http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !r.URL.Query().Has("state") {
			return
		}
		fmt.Fprintln(w, "You can close this page, and go back to Errand.")
		_ = http.NewResponseController(w).Flush() // the command may end at once
		select {
		case l.landed <- r.URL.String():
		case <-ctx.Done():
		}
	})}
	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(listener) }) // it ends only by being closed
	l.close = func() {
		cancel()
		_ = server.Close()
		serving.Wait()
	}
	return l, nil
}

// awaitLanding shows a sign-in's link, and passes on each address that lands or is pasted, until one ends the wait.
func (t *terminal) awaitLanding(l *landing, link string, ends func(address string) bool) error {
	fmt.Fprintf(t.out, "Open this in a browser, and allow access:\n  %s\n\n"+
		"If the browser is on another machine, its last page will not load. Paste that page's address here.\n", link)
	for pasted := t.typed(); ; {
		var address string
		var open bool
		select {
		case <-t.ctx.Done():
			return t.ctx.Err()
		case address = <-l.landed:
		case address, open = <-pasted:
			if !open {
				pasted = nil
				continue
			}
		}
		if ends(address) {
			return nil
		}
	}
}
