package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/time/rate"
)

const (
	maxTools   = 500
	startLimit = 2 * time.Minute // npx may have to download the server first
	// The pause before a restart doubles between these, and starts over after a healthy stretch.
	firstPause, longestPause, healthy = time.Second, 5 * time.Minute, 5 * time.Minute
	relistPause                       = time.Second
	// withHandshake is the last protocol that opens with initialize. It is tried first, since many
	// servers die or fall silent if anything else comes before that.
	withHandshake = "2025-11-25"
)

// Options are what all servers share.
type Options struct {
	Folder    string            // where children run, unless they name a cwd
	Grants    string            // the folder for the grants of sign-ins
	Timeout   time.Duration     // of one call
	Transport http.RoundTripper // nil is the default
	Version   string
	Log       *slog.Logger
}

// Server is one MCP server, whether or not it is running.
type Server struct {
	Config
	options Options
	signIn  *signIn
	listed  func(context.Context, []Tool)
	changed chan struct{}
	link    atomic.Pointer[link] // nil while it is down

	listing sync.Mutex
	seen    string // what the last listing amounted to
}

// New returns a server, which starts nothing until it is run.
func New(c Config, o Options) *Server {
	o.Transport = cmp.Or(o.Transport, http.DefaultTransport)
	signIn := &signIn{name: c.Name, url: c.URL, file: filepath.Join(o.Grants, c.Name+".json"), base: o.Transport}
	return &Server{Config: c, options: o, signIn: signIn, changed: make(chan struct{}, 1), listed: func(context.Context, []Tool) {}}
}

// scrubber blanks the secrets of the entry, and of its sign-in.
func (s *Server) scrubber() *strings.Replacer { return s.Config.scrubber(s.signIn.known()...) }

// Up reports whether the server is connected.
func (s *Server) Up() bool {
	l := s.link.Load()
	return l != nil && l.alive.Err() == nil
}

// SignedOut reports whether the server is down for want of a sign-in, which no restart mends.
func (s *Server) SignedOut() bool { return s.signIn.wanted.Load() }

// Run keeps the server connected until ctx ends. It calls listed whenever the tools have changed,
// and tried whenever an attempt to connect has succeeded or failed.
func (s *Server) Run(ctx context.Context, listed func(context.Context, []Tool), tried func()) {
	s.listed = listed
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		began := time.Now()
		err := s.live(ctx, func(l *link) error {
			tried()
			return s.follow(l)
		})
		tried()
		if ctx.Err() != nil {
			return
		}
		if s.Problem != nil {
			s.options.Log.Error("an entry of MCP_CONFIG is skipped", "server", s.Name, "error", err)
			return
		}
		if time.Since(began) > healthy {
			pause = firstPause
		}
		s.options.Log.Warn("an MCP server is down", "server", s.Name, "error", err, "retry", pause)
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}

// Check connects once, and says what is wrong with the server or with any of its tools.
func (s *Server) Check(ctx context.Context) error {
	var skipped error
	err := s.live(ctx, func(l *link) (err error) {
		_, skipped, err = s.list(ctx, l)
		return err
	})
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("it did not answer in time, perhaps because it is still downloading (%w)", err)
	}
	return cmp.Or(err, skipped)
}

// live connects, lists the tools, and calls use. Nothing of the connection outlasts it.
func (s *Server) live(ctx context.Context, use func(*link) error) error {
	if s.Problem != nil {
		return s.Problem
	}
	first := &link{protocol: withHandshake}
	err := s.liveOn(ctx, first, use)
	if first.refused {
		return s.liveOn(ctx, &link{}, use)
	}
	return err
}

func (s *Server) liveOn(ctx context.Context, l *link, use func(*link) error) (err error) {
	l.budget = rate.NewLimiter(floodRate, floodBurst)
	l.alive, l.end = context.WithCancelCause(ctx)
	var watcher sync.WaitGroup
	defer func() {
		s.link.Store(nil)
		l.end(errLost)
		if l.session != nil {
			_ = l.session.Close() // it is being given up on
		}
		watcher.Wait()
		err = s.explain(l, err)
	}()
	if err := s.connect(l); err != nil {
		return err
	}
	watcher.Go(func() {
		_ = l.session.Wait()
		l.end(errLost)
	})
	s.link.Store(l)
	if _, err := s.refresh(ctx, l); err != nil {
		return err
	}
	return use(l)
}

func (s *Server) connect(l *link) (err error) {
	transport := l.overHTTP(s.Config, s.signIn)
	if s.Command != "" {
		transport, err = l.spawn(s.Config, s.options.Folder)
		if err != nil {
			return err
		}
	}
	client := sdk.NewClient(&sdk.Implementation{Name: "errand", Version: s.options.Version}, &sdk.ClientOptions{
		Capabilities: &sdk.ClientCapabilities{}, // no roots, which would override a server's own folders
		ToolListChangedHandler: func(context.Context, *sdk.ToolListChangedRequest) {
			select {
			case s.changed <- struct{}{}:
			default:
			}
		},
	})
	return l.within(l.alive, startLimit, func(ctx context.Context) (err error) {
		l.session, err = client.Connect(ctx, transport, &sdk.ClientSessionOptions{ProtocolVersion: l.protocol})
		failedWhileAlive := err != nil && l.alive.Err() == nil
		l.refused = failedWhileAlive && (s.URL != "" || refusesHandshake(err))
		return err
	})
}

// explain waits for an ended link's child, and adds its last words to an error, without the secrets.
func (s *Server) explain(l *link, err error) error {
	var said string
	if l.child != nil {
		<-l.child.gone
		said = strings.Join(strings.Fields(s.scrubber().Replace(string(l.child.stderr))), " ")
	}
	if err == nil {
		return nil
	}
	text := fmt.Sprintf("%.400s", s.scrubber().Replace(err.Error()))
	if said != "" {
		text += "; it last said: " + strings.ToValidUTF8(said[max(0, len(said)-600):], "")
	}
	return errors.New(text)
}

// follow lists the tools again whenever the server says that they have changed.
func (s *Server) follow(l *link) error {
	for pace := rate.NewLimiter(rate.Every(relistPause), 1); pace.Wait(l.alive) == nil; {
		select {
		case <-s.changed:
			if _, err := s.refresh(l.alive, l); err != nil {
				return err
			}
		case <-l.alive.Done():
		}
	}
	return context.Cause(l.alive)
}

// refresh lists the tools, and passes them on if they have changed.
func (s *Server) refresh(ctx context.Context, l *link) ([]Tool, error) {
	s.listing.Lock()
	defer s.listing.Unlock()
	tools, skipped, err := s.list(ctx, l)
	if err != nil {
		return nil, err
	}
	var seen strings.Builder
	for _, tool := range tools {
		seen.WriteString(tool.Digest)
	}
	fmt.Fprint(&seen, skipped)
	if seen.String() != s.seen {
		s.seen = seen.String()
		if skipped != nil {
			s.options.Log.Warn("some MCP tools are left out", "server", s.Name, "error", skipped)
		}
		s.listed(context.WithoutCancel(ctx), tools)
	}
	return tools, nil
}

// list returns the tools that are fit to use, in order of name, and why the first of any others is not.
func (s *Server) list(ctx context.Context, l *link) (tools []Tool, skipped, err error) {
	err = l.within(ctx, s.options.Timeout, func(ctx context.Context) error {
		count := 0
		for listed, err := range l.session.Tools(ctx, nil) {
			count++
			if err != nil || count > maxTools {
				return cmp.Or(err, errTooMany)
			}
			tool, unfit := toolOf(listed, s.scrubber())
			if slices.ContainsFunc(tools, func(other Tool) bool { return other.Name == listed.Name }) {
				unfit = errors.New("another has its name")
			}
			if unfit == nil {
				tools = append(tools, tool)
			} else if skipped == nil {
				skipped = fmt.Errorf("the tool %.70q is left out: %w", s.scrubber().Replace(listed.Name), unfit)
			}
		}
		return nil
	})
	can := l.session.InitializeResult().Capabilities
	offersNone := can != nil && can.Tools == nil && len(tools) == 0
	// Some servers have tools and do not say so, so each is asked.
	if offersNone && (err == nil || refusal(err) != nil) {
		return nil, cmp.Or(skipped, errors.New("it offers no tools")), nil
	}
	slices.SortFunc(tools, func(a, b Tool) int { return cmp.Compare(a.Name, b.Name) })
	return tools, skipped, err
}

// refusesHandshake reports whether a server answered, but not in this version of the protocol.
// The SDK has no typed error for a version that it does not know.
func refusesHandshake(err error) bool {
	return refusal(err) != nil || strings.Contains(err.Error(), "protocol version")
}
