package main

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"net/http"

	"golang.org/x/sync/errgroup"

	"errand/channels"
	"errand/confirm"
	"errand/internal/config"
	"errand/internal/gateway"
	"errand/internal/llm"
	"errand/planner"
	"errand/registry"
	"errand/scheduler"
	"errand/store"
)

// world is how Errand reaches what is outside it.
type world struct {
	log    *slog.Logger
	client *http.Client // nil gives each service its own default
	// channels, if set, stand in for those that the settings describe.
	channels []channels.Channel
}

// app is Errand, put together.
type app struct {
	config.Config
	world
	db        *store.DB
	chats     chats
	hub       *channels.Hub
	tools     *registry.Registry
	gateway   *gateway.Gateway
	scheduler *scheduler.Scheduler
}

// newApp checks the settings that only their users can judge, and then opens the data folder. It uses no network.
func newApp(ctx context.Context, settings config.Config, w world) (a *app, err error) {
	a = &app{Config: settings, world: w}
	if a.chats, err = newChats(settings, w); err != nil {
		return nil, err
	}
	options, err := a.planning()
	if err != nil {
		return nil, err
	}
	if a.db, err = store.Open(ctx, a.DataDir); err != nil {
		return nil, err
	}
	a.hub, err = channels.NewHub(ctx, a.db, channels.Options{
		Channels: a.chats.all, Links: links(settings), Log: a.log,
		Defaults: store.Person{Zone: a.Timezone, QuietHours: a.QuietHours, DayFirst: a.DayFirst()},
	})
	if err != nil {
		return nil, errors.Join(err, a.db.Close())
	}
	options.DB, options.Chats = a.db, a.hub
	a.gateway = gateway.New(options)
	a.scheduler = scheduler.New(a.db, a.log,
		scheduler.Reminders{Log: a.log},
		confirm.Expiry{},
	)
	return a, nil
}

// planning builds the tools and the two planners over them.
func (a *app) planning() (o gateway.Options, err error) {
	o = gateway.Options{
		Log: a.log, DryRun: a.DryRun, Deadline: a.TurnTimeout,
		Limits: gateway.Limits{
			PerMinute: a.RateLimit, DailyTokens: int64(a.LLM.DailyTokens), DailyMicroUSD: int64(math.Ceil(a.LLM.DailyUSD * 1e6)),
		},
	}
	if a.SMS.ApproveElsewhere {
		o.ApproveElsewhere = "sms"
	}
	if err := a.declareTools(); err != nil {
		return o, err
	}
	o.Tools, o.Catalogue = a.tools, planner.NewCatalogue(a.tools.Ready())
	if o.Matcher, err = planner.NewMatcher(a.tools.All()); err != nil || a.LLM.Model == "" {
		return o, err
	}
	client, err := a.modelClient()
	o.Model = planner.NewModel(client, a.tools, o.Catalogue, a.LLM.PromptBytes)
	return o, err
}

func (a *app) modelClient() (*llm.Client, error) {
	s := a.LLM
	return llm.New(llm.Options{
		Model: s.Model, Strong: s.Strong, Fallbacks: s.Fallbacks, Prices: s.Prices, ContextWindow: s.ContextWindow, Redact: s.Redact,
		OpenAI: llm.Endpoint(s.OpenAI), Anthropic: llm.Endpoint(s.Anthropic), OpenRouter: llm.Endpoint(s.OpenRouter),
		Gemini: llm.Endpoint(s.Gemini), Ollama: llm.Endpoint{BaseURL: s.OllamaHost}, Client: a.client,
	})
}

// run works until ctx ends. Delivery outlasts the turns in hand, so that their replies can leave.
func (a *app) run(ctx context.Context) error {
	delivering, stopDelivering := context.WithCancel(context.WithoutCancel(ctx))
	workers, ctx := errgroup.WithContext(ctx)
	workers.Go(func() error {
		a.hub.Run(delivering)
		return nil
	})
	workers.Go(func() error {
		defer stopDelivering()
		a.gateway.Run(ctx)
		return nil
	})
	workers.Go(func() error { return a.scheduler.Run(ctx) })
	return workers.Wait()
}
