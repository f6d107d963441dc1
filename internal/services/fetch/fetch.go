// Package fetch reads a page from the public web, within limits of size, time and redirects.
// Its errors are plain sentences, fit to show.
package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"errand/internal/services/webapi"
)

const maxRedirects = 10

var (
	// ErrPrivate means that the address, or one it redirects to, is not on the public internet.
	ErrPrivate = errors.New("That link leads to a private network, so I didn't open it. The owner can allow its host in WEB_ALLOW_HOSTS.")

	errNotWeb    = errors.New("I can only open links that start with http:// or https://.")
	errRedirects = errors.New("That link redirects too many times.")
)

// Options may all be left out.
type Options struct {
	// Allow lists hosts, as written in links, that may be private: "nas.lan", or "10.0.0.5:8080" for one port.
	Allow    []string
	MaxBytes int64         // after decompression; 10 MB by default
	Timeout  time.Duration // for the whole fetch; 20 s by default
	// Dial replaces the system's dialer. Private addresses are still refused.
	Dial DialFunc
}

// Client is safe for concurrent use.
type Client struct {
	web      *http.Client
	maxBytes int64
}

// New returns a client. It uses no proxy, since a proxy would hide the real address from the guard.
func New(o Options) *Client {
	return &Client{maxBytes: cmp.Or(o.MaxBytes, 10<<20), web: &http.Client{
		Timeout: cmp.Or(o.Timeout, 20*time.Second),
		Transport: &http.Transport{
			DialContext: Guard(o.Allow, o.Dial), ForceAttemptHTTP2: true, DisableKeepAlives: true, MaxResponseHeaderBytes: 256 << 10,
		},
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			if len(via) > maxRedirects {
				return errRedirects
			}
			next.Header.Del("Referer")
			return nil
		},
	}}
}

// Document is a file as it was served. URL is its address after redirects.
type Document struct {
	URL         *url.URL
	ContentType string
	Body        []byte
}

// Get downloads a file of any type. A link with no scheme is taken as https.
func (c *Client) Get(ctx context.Context, link string) (Document, error) {
	link = strings.TrimSpace(link)
	if !strings.Contains(link, "://") {
		link = "https://" + link
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, link, nil)
	if err != nil || req.URL.Hostname() == "" || !slices.Contains([]string{"http", "https"}, req.URL.Scheme) {
		return Document{}, errNotWeb
	}
	req.Header.Set("User-Agent", "Mozilla/5.0 (compatible) "+webapi.UserAgent)
	req.Header.Set("Accept", "text/html,*/*;q=0.8")
	res, err := c.web.Do(req)
	if err != nil {
		return Document{}, explain(err)
	}
	defer res.Body.Close()
	if res.StatusCode/100 != 2 {
		return Document{}, refused(res.StatusCode)
	}
	var body []byte
	if res.ContentLength <= c.maxBytes {
		body, err = io.ReadAll(io.LimitReader(res.Body, c.maxBytes+1))
		if err != nil {
			return Document{}, explain(err)
		}
	}
	if max(res.ContentLength, int64(len(body))) > c.maxBytes {
		return Document{}, fmt.Errorf("That page is too big: I read up to %.3g MB.", float64(c.maxBytes)/(1<<20))
	}
	final := *res.Request.URL
	final.User = nil
	return Document{&final, cmp.Or(res.Header.Get("Content-Type"), http.DetectContentType(body)), body}, nil
}

// explain drops the transport's own words, which quote the whole link and any token in it.
func explain(err error) error {
	switch {
	case errors.Is(err, ErrPrivate):
		return ErrPrivate
	case errors.Is(err, errRedirects):
		return errRedirects
	case errors.Is(err, context.DeadlineExceeded):
		return errors.New("That page took too long to load.")
	}
	return errors.New("I couldn't reach that page: check the link, or try again in a moment.")
}

func refused(status int) error {
	switch status {
	case http.StatusNotFound, http.StatusGone:
		return errors.New("That page doesn't exist: check the link.")
	case http.StatusUnauthorized, http.StatusPaymentRequired, http.StatusForbidden:
		return errors.New("That site won't let me read the page. Paste the text instead.")
	}
	return fmt.Errorf("That site answered with error %d, so try again later.", status)
}
