package app

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"errand/confirm"
	"errand/internal/alarm"
	"errand/internal/books"
	"errand/internal/llm"
	"errand/internal/tools/heartbeats"
	"errand/internal/tools/system"
	"errand/scheduler"
	"errand/scheduler/heartbeat"
	"errand/scheduler/nightly"
	"errand/scheduler/sentinel"
	"errand/scheduler/watchdog"
	"errand/store"
)

// worker runs until its context ends, or until it has nothing left to do.
type worker func(context.Context)

// background is the work that no message starts.
type background struct {
	log          *slog.Logger
	scheduler    *scheduler.Scheduler
	housekeeping []scheduler.Periodic
	watchdog     watchdog.Watchdog
	books        *books.Library
	mcpServers   worker
	workers      []worker
}

func newBackground(ctx context.Context, c core, s *Services, f *Families, watch *sentinel.Sentinel, damage alarm.Alarm) (*background, error) {
	jobs, err := scheduledJobs(c, s.Model)
	if err != nil {
		return nil, err
	}
	jobs = append(jobs, f.books.Library)
	cutShort, err := c.db.Read(ctx).OwedPurges()
	if err != nil {
		return nil, err
	}
	b := &background{log: c.log, scheduler: scheduler.New(c.db, c.log, jobs...), books: f.books.Library, mcpServers: f.mcp.Worker()}
	b.watchdog = watchdog.Watchdog{
		DB: c.db, Jobs: jobs, TurnTimeout: c.settings.TurnTimeout, PingURL: c.settings.Watch.PingURL,
		Client: s.client, Log: c.log, Started: time.Now(), Stalled: new(atomic.Bool), SkipProbe: c.skipProbe,
	}
	b.housekeeping = []scheduler.Periodic{watch.Job(), b.watchdog.Job()}
	if backup := c.settings.Backup; backup.At != "off" {
		backups := nightly.Backups{DB: c.db, Dir: DataFolder(c.settings).Nightly(), At: backup.At, Keep: backup.Keep, Log: c.log}
		b.housekeeping = append(b.housekeeping, backups.Job())
	}
	b.workers = []worker{
		b.mcpServers,
		f.knowledge.Base.Run,
		func(ctx context.Context) { c.db.KeepScrubbing(ctx, c.log) },
		func(ctx context.Context) { damage.Watch(ctx, c.db, c.log) },
	}
	if len(cutShort) > 0 {
		b.workers = append(b.workers, func(ctx context.Context) { f.memory.FinishForgetting(ctx, cutShort) })
	}
	if s.embedder != nil {
		b.workers = append(b.workers, f.memory.Run)
	}
	return b, nil
}

// scheduledJobs are the kinds of thing whose due times are in the database.
func scheduledJobs(c core, model *llm.Client) ([]scheduler.Job, error) {
	jobs := []scheduler.Job{
		scheduler.Reminders{Log: c.log},
		scheduler.Events{Log: c.log},
		confirm.Expiry{},
		scheduler.Files{},
		scheduler.Attention{PerDay: c.settings.Watch.DailyNotices},
		scheduler.Automations{Log: c.log},
	}
	if !c.settings.DryRun {
		jobs = append(jobs, heartbeat.Proposals{})
	}
	if model == nil {
		return jobs, nil
	}
	plan, err := heartbeats.Plan()
	if err != nil {
		return nil, err
	}
	return append(jobs, heartbeat.Beats{
		Plan: plan, DailyTokens: c.settings.Watch.HeartbeatTokens, KeyRejected: model.KeyRejected, Log: c.log,
	}), nil
}

func (b *background) run(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	b.books.Start(ctx)
	defer b.books.Wait()
	group.Go(func() error { return b.scheduler.Run(ctx) })
	group.Go(func() error { return scheduler.Housekeep(ctx, b.log, b.housekeeping...) })
	for _, work := range b.workers {
		group.Go(func() error {
			work(ctx)
			return nil
		})
	}
	return group.Wait()
}

// statusFamily is the tool that reports on the channels and the background work.
func statusFamily(c core, watch *sentinel.Sentinel, dog watchdog.Watchdog) system.Family {
	parts := func(ctx context.Context) (parts []system.Part) {
		for _, channel := range c.hub.Health() {
			if channel.Name != store.HTTP {
				parts = append(parts, system.Part{Name: channel.Name, Problem: channel.Detail})
			}
		}
		if last := watch.Status(0).LastTick; !last.IsZero() {
			parts = append(parts, system.Part{Name: "sentinel", LastRun: last})
		}
		workers := system.Part{Name: "scheduler"}
		if err := dog.Check(ctx); err != nil {
			workers.Problem = err.Error()
		}
		return append(parts, workers)
	}
	return system.Family{DataDir: c.settings.DataDir, Started: dog.Started, Parts: parts}
}
