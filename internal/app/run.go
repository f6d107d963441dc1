package app

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"errand/internal/crash"
	"errand/store"
)

// Run works until ctx ends. Delivery outlasts the turns in hand, so that their replies can leave.
func (a *App) Run(ctx context.Context) error {
	delivering, stopDelivering := context.WithCancel(context.WithoutCancel(ctx))
	workers, ctx := errgroup.WithContext(ctx)
	workers.Go(func() error {
		a.hub.Run(delivering)
		return nil
	})
	workers.Go(func() error {
		defer stopDelivering()
		a.Gateway.Run(ctx)
		return nil
	})
	workers.Go(func() error {
		_, err := a.Gateway.Reader.Phrases() // they compile while the channels connect
		return err
	})
	workers.Go(func() error { return a.background.run(ctx) })
	if a.room != nil {
		workers.Go(func() error { return a.serveRoom(ctx) })
	}
	return workers.Wait()
}

// RunGateway runs only turns and their tools, until ctx ends: no channel is read and no reminder fires.
func (a *App) RunGateway(ctx context.Context) error {
	var servers sync.WaitGroup
	servers.Go(func() { a.background.mcpServers(ctx) })
	a.Gateway.Run(ctx)
	servers.Wait()
	return nil
}

// WatchCrashes blames the turns that may have brought the last run down, and starts this run's record.
func (a *App) WatchCrashes(ctx context.Context) (*crash.Log, error) {
	log, last, err := crash.Open(a.Settings.DataDir)
	if err != nil {
		return nil, err
	}
	if last.SelfInflicted {
		if err := a.DB.Write(ctx, func(tx *store.Tx) error { return tx.Blame(last.OnTrial) }); err != nil {
			return nil, errors.Join(err, log.Close())
		}
	}
	a.Gateway.Crashes = log
	return log, nil
}
