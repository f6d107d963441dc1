package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"errand/internal/app"
	"errand/store"
	"errand/web"
)

type serveCommand struct{}

func (serveCommand) Run(t *terminal) (err error) {
	settings, err := t.settings()
	if err != nil {
		return err
	}
	options := app.Options{Log: newLog(t.err, settings.LogLevel, settings.Secrets())}
	a, err := app.Open(t.ctx, settings, options)
	if store.Unusable(err) {
		if chats, err := app.NewChats(settings, options); err == nil {
			chats.Alarm(settings).CannotStart(t.ctx)
		}
	}
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.Close()) }()
	crashes, err := a.WatchCrashes(t.ctx)
	if err != nil {
		a.Log.Error("crashes cannot be traced to their cause", "error", err)
	} else {
		defer crashes.Close()
	}
	_ = a.DB.Probe(t.ctx) // /health and the alarm report what it finds
	s, err := a.Listen(settings.ListenAddr)
	if err != nil {
		return err
	}
	if _, err := a.ListenForRoom(); err != nil {
		return err
	}
	withdraw, err := s.Publish()
	if err != nil {
		return err
	}
	defer withdraw()
	var greeter sync.WaitGroup
	defer greeter.Wait()
	greeter.Go(func() {
		if err := greet(t.ctx, t.out, a, s.URL); err != nil && t.ctx.Err() == nil {
			a.Log.Error("no sign-in link could be made", "error", err)
		}
		for _, suggestion := range settings.Misspelt(os.Environ(), ".") {
			a.Log.Warn(suggestion)
		}
		select {
		case <-time.After(500 * time.Millisecond):
			debug.FreeOSMemory() // an idle process would keep the garbage of its start for minutes
		case <-t.ctx.Done():
		}
	})
	return s.Serve(t.ctx, a.Run)
}

// greet says where the dashboard is, and what is left to do before Errand can be texted.
func greet(ctx context.Context, out io.Writer, a *app.App, url string) error {
	owner, err := a.DB.Read(ctx).Owner()
	if err != nil {
		return err
	}
	link, err := web.SignInLink(ctx, a.DB, owner.ID, url)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Errand is running at %s, with its data in %s\n\nDashboard (this link works once):\n  %s\n\n", url, a.Settings.DataDir, link)
	if a.Settings.AssistantKey == "" {
		fmt.Fprintf(out, "The API key is in %s\n\n", app.Keys{Dir: a.Settings.DataDir}.OwnerFile())
	}
	if a.Settings.DryRun {
		fmt.Fprint(out, "DRY_RUN is on: nothing will be changed.\n\n")
	}
	if len(a.Chats.All) == 0 {
		fmt.Fprint(out, `To text it on Telegram:
  1. Send /newbot to @BotFather, and copy the token.
  2. Put TELEGRAM_BOT_TOKEN=that-token in a file named .env, and start Errand again.
  3. Send your bot the pairing code that Errand then prints.
`)
		return nil
	}
	_, err = offerPairing(ctx, out, a)
	return err
}
