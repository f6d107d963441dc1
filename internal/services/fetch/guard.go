package fetch

import (
	"context"
	"net"
	"slices"
	"strings"
	"syscall"

	"code.dny.dev/ssrf"
)

// DialFunc opens a connection, as net.Dialer.DialContext does.
type DialFunc func(ctx context.Context, network, address string) (net.Conn, error)

// Guard returns a dialer that refuses private addresses, but for some hosts. It judges the address that is really
// dialled, after any lookup, so that neither a redirect nor a name that changes its answer can reach a private network.
func Guard(allow []string, dial DialFunc) DialFunc {
	checked := (&net.Dialer{Control: func(_, address string, _ syscall.RawConn) error { return public(address) }}).DialContext
	if dial == nil {
		dial = new(net.Dialer).DialContext
	} else {
		checked = checkPeer(dial)
	}
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		if allowed(allow, address) {
			return dial(ctx, network, address)
		}
		return checked(ctx, network, address)
	}
}

// checkPeer guards a dialer that has no hook: it hangs up on a private peer before anything is sent.
func checkPeer(dial DialFunc) DialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		if err := public(conn.RemoteAddr().String()); err != nil {
			_ = conn.Close()
			return nil, err
		}
		return conn, nil
	}
}

func public(address string) error {
	if ssrf.New(ssrf.WithAnyPort(), ssrf.WithAnyNetwork()).Safe("tcp", address, nil) != nil {
		return ErrPrivate
	}
	return nil
}

func allowed(allow []string, address string) bool {
	host, _, _ := net.SplitHostPort(address)
	return slices.ContainsFunc(allow, func(entry string) bool {
		entry = strings.TrimSpace(entry)
		return entry != "" && (strings.EqualFold(entry, address) || strings.EqualFold(strings.Trim(entry, "[]"), host))
	})
}
