package main

import (
	"errors"
	"fmt"

	"errand/internal/app"
)

type browserCommand struct {
	Link string `arg:"" optional:"" help:"The page to start at."`
}

func (c browserCommand) Run(t *terminal) error {
	settings, err := t.settings()
	if err != nil {
		return err
	}
	if settings.Machine.Browser == "" {
		return errors.New("there is no browser: set BROWSER_PATH to Chromium or Chrome")
	}
	fmt.Fprintln(t.out, `Sign in with "remember me" ticked, then close the window.`)
	return app.NewBrowser(settings, nil).Show(t.ctx, c.Link)
}
