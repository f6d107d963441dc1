package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"errand/internal/app"
	"errand/internal/config"
	"errand/internal/overlay"
	"errand/internal/services/google"
	"errand/internal/words"
)

// consentPatience is how long a sign-in to Google waits for the browser to come back.
const consentPatience = 10 * time.Minute

// overlayKeeper stays with the overlay's window, and does for it what a page cannot.
type overlayKeeper struct {
	*terminal
	config     config.Config
	window     *overlay.Window
	talksFirst bool // it was opened by the hotkey for talking

	close   context.CancelFunc
	workers sync.WaitGroup
}

// run returns once the window has been closed.
func (k *overlayKeeper) run(c *client) error {
	ctx, cancel := context.WithCancel(k.ctx)
	k.close = cancel
	defer k.workers.Wait()
	defer cancel()
	entrance, err := k.entrance(ctx, c)
	if err != nil {
		return err
	}
	browser, err := k.window.Prepare(ctx, entrance)
	if err != nil {
		return err
	}
	signals, err := k.listen(ctx, c)
	if err != nil {
		return err
	}
	k.workers.Go(func() { k.follow(ctx, c, signals) })
	if !k.window.IsManaged() {
		fmt.Fprintln(k.err, "Without X11 this is an ordinary window: it is not kept on top, and has no transparency or click-through.")
	}
	if err := browser.Run(); err != nil && ctx.Err() == nil {
		return fmt.Errorf("the browser ended with %w: run this inside your desktop session", err)
	}
	return nil
}

// entrance is an address on this machine that signs the window in, once.
func (k *overlayKeeper) entrance(ctx context.Context, c *client) (string, error) {
	var link struct{ URL string }
	if err := c.post(ctx, "/sign-in/link", struct{}{}, &link); err != nil {
		return "", err
	}
	_, query, _ := strings.Cut(link.URL, "?")
	return c.URL + "/hud/enter?" + query + "&window=" + k.window.Secret, nil
}

func (k *overlayKeeper) listen(ctx context.Context, c *client) (io.ReadCloser, error) {
	return c.request(ctx, http.MethodGet, signalsPath+"?"+url.Values{"window": {k.window.Secret}}.Encode(), http.Header{}, nil)
}

// follow obeys signals until ctx ends, and finds the server again after it restarts.
func (k *overlayKeeper) follow(ctx context.Context, c *client, signals io.ReadCloser) {
	for {
		if signals != nil {
			k.obeyAll(ctx, c, signals)
			signals.Close()
		}
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
		}
		c = awaitServer(ctx, k.config)
		if c == nil {
			return
		}
		signals, _ = k.listen(ctx, c) // after a failure it tries again
	}
}

func (k *overlayKeeper) obeyAll(ctx context.Context, c *client, signals io.Reader) {
	for lines := bufio.NewScanner(signals); lines.Scan(); {
		var signal overlay.Signal
		data, isData := strings.CutPrefix(lines.Text(), "data: ")
		if isData && json.Unmarshal([]byte(data), &signal) == nil {
			k.complain(ctx, c, k.obey(ctx, c, signal))
		}
	}
}

// complain shows an error on the page, since a hotkey has no terminal.
func (k *overlayKeeper) complain(ctx context.Context, c *client, err error) {
	if err != nil && ctx.Err() == nil {
		fmt.Fprintln(k.err, "errand:", err)
		_, _ = c.signal(ctx, k.window.Secret, overlay.Signal{Request: overlay.Problem, Text: err.Error()})
	}
}

func (k *overlayKeeper) obey(ctx context.Context, c *client, signal overlay.Signal) (err error) {
	switch signal.Request {
	case overlay.Ready:
		if k.talksFirst {
			k.talksFirst = false
			_, err = c.signal(ctx, k.window.Secret, overlay.Signal{Request: overlay.Talk})
		}
		return errors.Join(err, k.window.Settle())
	case overlay.Toggle:
		if !k.window.IsManaged() { // it cannot be hidden
			k.close()
		}
		return k.window.Toggle()
	case overlay.Show, overlay.Talk:
		return k.window.Show()
	case overlay.ClickThrough:
		return k.window.ClickThrough()
	case overlay.OpenLink:
		k.workers.Go(func() { k.complain(ctx, c, thisDesktop().Open(ctx, signal.Text)) })
	case overlay.RenewGoogle:
		k.workers.Go(func() { k.complain(ctx, c, k.renewGoogle(ctx, c)) })
	}
	return nil
}

// renewGoogle is "errand google login", in the desktop's own browser.
func (k *overlayKeeper) renewGoogle(ctx context.Context, c *client) error {
	account, err := app.NewGoogle(k.config, nil)
	if account == nil {
		return errors.Join(err, errors.New(`the overlay was started without Google's settings: run "errand google login"`))
	}
	ctx, cancel := context.WithTimeout(ctx, consentPatience)
	defer cancel()
	landing, err := newLanding(ctx, 0)
	if err != nil {
		return err
	}
	defer landing.close()
	login := account.StartLogin(landing.url)
	if err := thisDesktop().Open(ctx, login.URL); err != nil {
		return err
	}
	for {
		select {
		case <-ctx.Done():
			return nil
		case address := <-landing.landed:
			withheld, err := login.Finish(ctx, address)
			switch {
			case errors.Is(err, google.ErrNotTheAnswer):
				continue
			case err != nil:
				return err
			case len(withheld) > 0:
				return fmt.Errorf("signed in, but without %s: sign in again and tick every box", words.List(withheld))
			}
			_, err = c.signal(ctx, k.window.Secret, overlay.Signal{Request: overlay.Show})
			return err
		}
	}
}
