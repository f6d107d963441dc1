package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"errand/internal/app"
	"errand/internal/config"
	"errand/internal/overlay"
	"errand/internal/services/desktop"
)

const signalsPath = "/hud/signals"

type overlayCommand struct {
	Opacity int `default:"92" help:"How solid the window is, from 20 to 100 percent. It needs X11 and a compositor."`

	Open      overlayOpenCommand      `cmd:"" default:"withargs" help:"Open the window. This is the default."`
	Toggle    overlayToggleCommand    `cmd:"" help:"Open, hide or show it, or end click-through: for a hotkey."`
	Talk      overlayTalkCommand      `cmd:"" help:"Start listening, or send what was said: for a hotkey."`
	Autostart overlayAutostartCommand `cmd:"" help:"Open it whenever you sign in to the desktop."`
}

func (o *overlayCommand) Validate() error {
	if o.Opacity < 20 || o.Opacity > 100 {
		return errors.New("--opacity is a percentage from 20 to 100")
	}
	return nil
}

type overlayOpenCommand struct {
	Wait bool `help:"Wait for Errand to start, if it is not running."`
}

func (o overlayOpenCommand) Run(t *terminal, parent *overlayCommand) error {
	if o.Wait {
		settings, err := t.settings()
		if err != nil {
			return err
		}
		awaitServer(t.ctx, settings)
	}
	return parent.ask(t, overlay.Show)
}

type overlayToggleCommand struct{}

func (overlayToggleCommand) Run(t *terminal, parent *overlayCommand) error {
	return parent.ask(t, overlay.Toggle)
}

type overlayTalkCommand struct{}

func (overlayTalkCommand) Run(t *terminal, parent *overlayCommand) error {
	return parent.ask(t, overlay.Talk)
}

// ask passes a request to the window. If there is none, this process opens it, and stays until it is closed.
func (o *overlayCommand) ask(t *terminal, request overlay.Request) error {
	settings, err := t.settings()
	if err != nil {
		return err
	}
	c := findServer(t.ctx, settings)
	if c == nil {
		return errors.New(`Errand is not running: start "errand serve" first`)
	}
	window, err := overlay.Claim(overlay.Options{
		Browser: app.BrowserPath(settings), Profile: filepath.Join(settings.DataDir, "overlay"),
		Environ: desktop.SessionVariables(os.Environ()), Opacity: o.Opacity,
	})
	if errors.Is(err, overlay.ErrOpen) {
		heard, err := c.signal(t.ctx, "", overlay.Signal{Request: request})
		if err == nil && !heard {
			return errors.New("the overlay is still starting: try again in a moment")
		}
		return err
	}
	if err != nil {
		return err
	}
	defer window.Release()
	keeper := overlayKeeper{terminal: t, config: settings, window: window, talksFirst: request == overlay.Talk}
	return keeper.run(c)
}

// awaitServer returns a client of the server once that runs, or nil if ctx ends first.
func awaitServer(ctx context.Context, settings config.Config) *client {
	for {
		if c := findServer(ctx, settings); c != nil {
			return c
		}
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return nil
		}
	}
}

// signal reaches the window with a secret, or with "" any window.
func (c *client) signal(ctx context.Context, window string, s overlay.Signal) (heard bool, err error) {
	form := url.Values{"window": {window}, "request": {string(s.Request)}, "text": {s.Text}}
	var answer struct{ Heard int }
	err = c.call(ctx, http.MethodPost, signalsPath, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()), &answer)
	return answer.Heard > 0, err
}

func thisDesktop() desktop.Desktop { return desktop.New(runtime.GOOS, os.Environ()) }

type overlayAutostartCommand struct {
	Off bool `help:"Stop opening it."`
}

func (o overlayAutostartCommand) Run(t *terminal, parent *overlayCommand) error {
	at, err := t.placement()
	if err != nil {
		return err
	}
	path, text := thisDesktop().Autostart(desktop.Startup{
		Name: "errand-overlay", Argv: []string{at.binary, "overlay", "--wait", fmt.Sprint("--opacity=", parent.Opacity)},
		Folder: at.folder, Variable: "DATA_DIR", Value: at.dataDir,
	})
	if o.Off {
		if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
		_, err = fmt.Fprintln(t.out, "The overlay will not open with the desktop.")
		return err
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		return err
	}
	_, err = fmt.Fprintf(t.out, "Wrote %s\nThe overlay opens with the desktop, once Errand is running: \"errand service install\" sees to that.\n", path)
	return err
}
