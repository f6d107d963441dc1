package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"sync"
	"time"

	"errand/store"
	"errand/web"
)

type serveCommand struct{}

func (serveCommand) Run(t *terminal) (err error) {
	settings, err := t.settings()
	if err != nil {
		return err
	}
	a, err := newApp(t.ctx, settings, world{log: newLog(t.err, settings.LogLevel, settings.Secrets())})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.db.Close()) }()
	s, err := a.listen(a.ListenAddr)
	if err != nil {
		return err
	}
	withdraw, err := s.publish()
	if err != nil {
		return err
	}
	defer withdraw()
	var greeter sync.WaitGroup
	defer greeter.Wait()
	greeter.Go(func() {
		if err := s.greet(t.ctx, t.out); err != nil && t.ctx.Err() == nil {
			a.log.Error("no sign-in link could be made", "error", err)
		}
	})
	return s.serve(t.ctx, a.run)
}

// greet says where the dashboard is, and what is left to do before Errand can be texted.
func (s *server) greet(ctx context.Context, out io.Writer) error {
	view := s.db.Read(ctx)
	owner, err := view.Owner()
	if err != nil {
		return err
	}
	link, err := web.SignInLink(ctx, s.db, owner.ID, s.door.URL)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Errand is running at %s, with its data in %s\n\nDashboard (this link works once):\n  %s\n\n", s.door.URL, s.DataDir, link)
	if s.AssistantKey == "" {
		fmt.Fprintf(out, "The API key is in %s\n\n", filepath.Join(s.DataDir, keyFile))
	}
	if s.DryRun {
		fmt.Fprint(out, "DRY_RUN is on: nothing will be changed.\n\n")
	}
	if len(s.chats.all) == 0 {
		fmt.Fprint(out, `To text it on Telegram:
  1. Send /newbot to @BotFather, and copy the token.
  2. Put TELEGRAM_BOT_TOKEN=that-token in a file named .env, and start Errand again.
  3. Send your bot the pairing code that Errand then prints.
`)
		return nil
	}
	identities, err := view.Identities(owner.ID)
	for _, identity := range identities {
		if identity.Channel != "ntfy" && s.chats.has(identity.Channel) {
			return nil
		}
	}
	if err != nil {
		return err
	}
	var p pairing
	err = s.db.Write(ctx, func(tx *store.Tx) (err error) {
		p.Code, p.Expires, err = tx.IssueCode(store.Pairing, owner.ID, "")
		return err
	})
	if err != nil {
		return err
	}
	p.show(out, func() string { return s.pairLink(ctx, p.Code) })
	return nil
}

// pairLink returns a link that sends a code to the Telegram bot, or "" if there is no bot to be found.
func (a *app) pairLink(ctx context.Context, code string) string {
	if a.chats.telegram == nil {
		return ""
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	name, err := a.chats.telegram.Username(ctx)
	if err != nil {
		return ""
	}
	return "https://t.me/" + name + "?start=" + code
}
