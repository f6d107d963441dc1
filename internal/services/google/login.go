package google

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"errand/internal/secretfile"
)

// ErrNotTheAnswer means that an address is not the one that Google sent the browser to for this sign-in.
var ErrNotTheAnswer = errors.New("that is not the address of this sign-in: copy the whole of it from the browser's address bar")

// Login is a sign-in under way.
type Login struct {
	// URL is the page on which the owner consents.
	URL             string
	account         *Account
	config          *oauth2.Config
	state, verifier string
}

// StartLogin begins a sign-in that ends at a loopback address.
func (a *Account) StartLogin(redirect string) *Login {
	l := &Login{account: a, config: a.config(), state: rand.Text(), verifier: oauth2.GenerateVerifier()}
	l.config.RedirectURL = redirect
	l.URL = l.config.AuthCodeURL(l.state, oauth2.AccessTypeOffline, oauth2.ApprovalForce, oauth2.S256ChallengeOption(l.verifier))
	return l
}

// Finish takes the address that Google sent the browser to, and stores the sign-in. It returns the
// services to which the owner did not consent.
func (l *Login) Finish(ctx context.Context, landed string) (withheld []string, err error) {
	_, rawQuery, _ := strings.Cut(strings.TrimSpace(landed), "?")
	query, _ := url.ParseQuery(rawQuery)
	switch {
	case query.Get("state") != l.state:
		return nil, ErrNotTheAnswer
	case query.Has("error"):
		return nil, fmt.Errorf("Google said %.60q: if the app is in testing, add your address to its test users, and try again", query.Get("error"))
	}
	token, err := l.config.Exchange(l.account.exchanging(ctx), query.Get("code"), oauth2.VerifierOption(l.verifier))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		return nil, fmt.Errorf("Google refused the sign-in (%.60q): check GOOGLE_CLIENT_SECRET, and that the client is of the Desktop kind", refusal.ErrorCode)
	} else if err != nil || token.RefreshToken == "" {
		return nil, errors.New("Google gave no lasting sign-in: check this machine's connection, and try again")
	}
	g := grant{RefreshToken: token.RefreshToken, Scopes: l.config.Scopes, Time: time.Now()}
	if granted, ok := token.Extra("scope").(string); ok {
		g.Scopes = strings.Fields(granted)
	}
	for _, service := range l.account.Services {
		if !g.allows(service) {
			withheld = append(withheld, service)
		}
	}
	return withheld, g.save(l.account.TokenFile)
}

func (g grant) save(path string) error {
	encoded, err := json.Marshal(g)
	if err != nil {
		return err
	}
	return secretfile.Write(path, encoded)
}
