// Package microsoft signs in to a Microsoft account, whose mail servers take no password.
// Its errors are plain sentences, fit to show.
package microsoft

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"sync"
	"time"

	"golang.org/x/oauth2"

	"errand/internal/secretfile"
)

const (
	timeout     = 20 * time.Second
	signInAgain = ` Run "errand microsoft login" on my machine to reconnect.`
)

// Options are an app registration's settings.
type Options struct {
	ClientID  string
	Tenant    string // consumers, organizations, or one directory's id
	APIURL    string // replaces https://login.microsoftonline.com
	TokenFile string
	Client    *http.Client
}

// Account is safe for concurrent use.
type Account struct {
	config    oauth2.Config
	client    *http.Client
	tokenFile string

	mu    sync.Mutex
	token *oauth2.Token
}

// grant is what a sign-in leaves on disk. It is read afresh for each use, so that a new sign-in needs no restart.
type grant struct {
	RefreshToken string `json:"refresh_token"`
}

// New touches neither the network nor the disk.
func New(o Options) *Account {
	base := cmp.Or(o.APIURL, "https://login.microsoftonline.com") + "/" + url.PathEscape(o.Tenant) + "/oauth2/v2.0/"
	return &Account{
		config: oauth2.Config{
			ClientID: o.ClientID,
			Endpoint: oauth2.Endpoint{DeviceAuthURL: base + "devicecode", TokenURL: base + "token", AuthStyle: oauth2.AuthStyleInParams},
			Scopes:   []string{"https://outlook.office.com/IMAP.AccessAsUser.All", "https://outlook.office.com/SMTP.Send", "offline_access"},
		},
		client:    &http.Client{Transport: cmp.Or(o.Client, http.DefaultClient).Transport, Timeout: timeout},
		tokenFile: o.TokenFile,
	}
}

// Login gives show a code to be typed at an address, on any device, and waits until it has been.
func (a *Account) Login(ctx context.Context, show func(address, code string)) error {
	ctx = context.WithValue(ctx, oauth2.HTTPClient, a.client)
	device, err := a.config.DeviceAuth(ctx)
	if err != nil {
		return explain(err)
	}
	show(device.VerificationURI, device.UserCode)
	token, err := a.config.DeviceAccessToken(ctx, device)
	if err != nil {
		return explain(err)
	}
	return a.keep(token)
}

// AccessToken returns a token for IMAP and SMTP.
func (a *Account) AccessToken(ctx context.Context) (string, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	var g grant
	stored, err := os.ReadFile(a.tokenFile)
	if err != nil || json.Unmarshal(stored, &g) != nil || g.RefreshToken == "" {
		return "", errors.New("I'm not signed in to Microsoft." + signInAgain)
	}
	if a.token.Valid() && a.token.RefreshToken == g.RefreshToken {
		return a.token.AccessToken, nil
	}
	ctx = context.WithValue(ctx, oauth2.HTTPClient, a.client)
	token, err := a.config.TokenSource(ctx, &oauth2.Token{RefreshToken: g.RefreshToken}).Token()
	if err != nil {
		return "", explain(err)
	}
	a.token = token
	return token.AccessToken, a.keep(token) // each refresh gives a new one, and the old one runs out
}

func (a *Account) keep(token *oauth2.Token) error {
	encoded, _ := json.Marshal(grant{token.RefreshToken}) // a string always encodes
	if err := secretfile.Write(a.tokenFile, encoded); err != nil {
		return fmt.Errorf("I couldn't save my Microsoft sign-in (%w). Check that the disk has room.", err)
	}
	return nil
}

func explain(err error) error {
	refusal, ok := errors.AsType[*oauth2.RetrieveError](err)
	if !ok || refusal.Response.StatusCode >= 500 || refusal.Response.StatusCode == http.StatusTooManyRequests {
		return errors.New("I got no answer from Microsoft in time, so try again in a moment.")
	}
	switch refusal.ErrorCode {
	case "invalid_grant", "interaction_required":
		return errors.New("Microsoft has signed me out." + signInAgain)
	case "authorization_declined", "access_denied", "expired_token":
		return errors.New("The sign-in was declined, or its code ran out." + signInAgain)
	}
	return errors.New("Microsoft rejected the app. Check MICROSOFT_CLIENT_ID and MICROSOFT_TENANT, and that the app allows public client flows.")
}
