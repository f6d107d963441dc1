// Package fake holds stand-ins for outside services, for tests. Each speaks the real wire protocol
// on loopback and refuses what the real service refuses.
package fake

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
)

// Dial connects to loopback addresses and refuses all others, without looking a name up.
func Dial(ctx context.Context, network, address string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	if host == "localhost" {
		host = "127.0.0.1"
	}
	if ip, err := netip.ParseAddr(host); err != nil || !ip.IsLoopback() {
		return nil, &net.OpError{Op: "dial", Net: network, Err: fmt.Errorf("%s is not a loopback address", host)}
	}
	return new(net.Dialer).DialContext(ctx, network, net.JoinHostPort(host, port))
}

// Client returns an HTTP client that reaches loopback only.
func Client() *http.Client {
	return &http.Client{Transport: &http.Transport{DialContext: Dial, MaxIdleConnsPerHost: 64}}
}
