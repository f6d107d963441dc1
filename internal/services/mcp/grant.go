package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/oauth2"

	"errand/internal/secretfile"
)

var errSignedOut = errors.New("it needs a sign-in")

// grant is what a sign-in leaves on disk.
type grant struct {
	URL    string // of the server that it is for, and the only one that it is sent to
	Client oauth2.Config
	Token  *oauth2.Token
}

// signIn is a transport that adds a remote server's token, if it has one, to its requests. It reads the grant
// each time, so that a new sign-in needs no restart.
type signIn struct {
	name, url string
	file      string
	base      http.RoundTripper
	wanted    atomic.Bool // requests fail for want of a sign-in

	mu      sync.Mutex
	secrets []string // of the latest grants that were used
}

func (s *signIn) client() *http.Client { return &http.Client{Transport: s.base, Timeout: oauthTimeout} }

func (s *signIn) RoundTrip(r *http.Request) (*http.Response, error) {
	response, err := s.authorized(r)
	isSignedOut := errors.Is(err, errSignedOut)
	if err == nil || isSignedOut { // any other failure says nothing about the sign-in
		s.wanted.Store(isSignedOut)
	}
	return response, err
}

func (s *signIn) authorized(r *http.Request) (*http.Response, error) {
	if r.Header.Get("Authorization") != "" { // the entry's own headers have one
		return s.base.RoundTrip(r)
	}
	token, err := s.token(r.Context(), "")
	if err != nil {
		return nil, err
	}
	response, err := s.send(r, token)
	if err != nil || response.StatusCode != http.StatusUnauthorized {
		return response, err
	}
	_ = response.Body.Close()
	if token == nil || token.RefreshToken == "" {
		return nil, s.needed()
	}
	// A token may end early. The server has not acted on a request that it refused so.
	token, err = s.token(r.Context(), token.AccessToken)
	if err != nil {
		return nil, err
	}
	return s.send(r, token)
}

// send sends a copy of a request, with a token unless that is nil.
func (s *signIn) send(r *http.Request, token *oauth2.Token) (_ *http.Response, err error) {
	r = r.Clone(r.Context())
	if r.GetBody != nil {
		r.Body, err = r.GetBody()
		if err != nil {
			return nil, err
		}
	}
	if token != nil {
		token.SetAuthHeader(r)
	}
	return s.base.RoundTrip(r)
}

func (s *signIn) needed() error {
	return fmt.Errorf(`%w: run errand mcp --login %s, or give it a key in "headers"`, errSignedOut, s.name)
}

// token returns an access token that is not the refused one, or nil if nobody has signed in.
func (s *signIn) token(ctx context.Context, refused string) (*oauth2.Token, error) {
	g, err := s.load()
	if g == nil {
		return nil, err
	}
	if g.Token.Valid() && g.Token.AccessToken != refused {
		return g.Token, nil
	}
	return s.refresh(ctx, g.Token.AccessToken)
}

// refresh replaces a token that has ended. A refresh token may work only once, so one process at a time does that.
func (s *signIn) refresh(ctx context.Context, ended string) (*oauth2.Token, error) {
	const lockPoll = 50 * time.Millisecond
	lock := flock.New(s.file + ".lock")
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return nil, err
	}
	defer lock.Close()
	g, err := s.load()
	if g == nil {
		return nil, err
	}
	if g.Token.AccessToken != ended {
		return g.Token, nil
	}
	if g.Token.RefreshToken == "" {
		return nil, s.needed()
	}
	ctx = context.WithValue(context.WithoutCancel(ctx), oauth2.HTTPClient, s.client()) // an answer that is dropped may be the only one
	g.Token, err = g.Client.TokenSource(ctx, &oauth2.Token{RefreshToken: g.Token.RefreshToken}).Token()
	refusal, isRefused := errors.AsType[*oauth2.RetrieveError](err)
	switch {
	case isRefused && refusal.ErrorCode != "":
		return nil, s.needed()
	case err != nil:
		return nil, errors.New("its sign-in could not be renewed just now")
	}
	return g.Token, s.save(*g)
}

// load returns the server's grant, or nil.
func (s *signIn) load() (*grant, error) {
	content, err := os.ReadFile(s.file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var g grant
	if json.Unmarshal(content, &g) != nil || g.Token == nil {
		return nil, s.needed()
	}
	if g.URL != s.url {
		return nil, nil
	}
	s.note(g)
	return &g, nil
}

func (s *signIn) save(g grant) error {
	s.note(g)
	encoded, err := json.Marshal(g)
	if err != nil {
		return err
	}
	return secretfile.Write(s.file, encoded)
}

// note keeps a grant's secrets, to be blanked in what the server says.
func (s *signIn) note(g grant) {
	const kept = 9
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.secrets, g.Token.AccessToken) {
		s.secrets = append(s.secrets, g.Token.AccessToken, g.Token.RefreshToken, g.Client.ClientSecret)
		s.secrets = s.secrets[max(len(s.secrets)-kept, 0):]
	}
}

func (s *signIn) known() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.secrets)
}
