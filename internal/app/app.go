// Package app puts Errand together from its settings. It decides nothing: each rule lives with the part that it governs.
//
// The parts are built in one order, each from those before it: the chats, the database, the clients of
// outside services, the tool families, the background work, the allowlist and the gateway.
package app

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"

	"errand/channels"
	"errand/internal/config"
	"errand/internal/gateway"
	"errand/internal/llm"
	"errand/internal/tools/browsing"
	"errand/internal/tools/help"
	"errand/internal/voice/phone"
	"errand/kb"
	"errand/registry"
	"errand/scheduler"
	"errand/scheduler/sentinel"
	"errand/store"
)

// Options are how Errand reaches what is outside it.
type Options struct {
	Log    *slog.Logger
	Client *http.Client // nil gives each service its own default

	// Each of these, if it is set, takes the place of what the settings describe.
	Channels  []channels.Channel
	Model     *llm.Client
	Browser   browsing.Browser
	Folder    *store.Folder // where the database is
	Extractor kb.Extractor  // a test binary needs one, since it cannot be started as a child

	// DirectsInProcess is for a test binary too, and has it do the work of a mystery's Director itself.
	DirectsInProcess bool
	// SkipProbe keeps the watchdog from reading the database file afresh every few minutes, which is most of the cost of a day on a fake clock.
	SkipProbe bool
}

// App is Errand, put together.
type App struct {
	Settings config.Config
	Log      *slog.Logger
	Chats    Chats
	DB       *store.DB
	Services *Services
	Families *Families
	Sentinel *sentinel.Sentinel
	Tools    *registry.Registry
	Gateway  *gateway.Gateway
	Phone    *phone.Phone // nil unless Twilio is set up

	hub        *channels.Hub
	address    *dashboardAddress
	background *background
	room       net.Listener // at WYOMING_ADDR, once ListenForRoom has taken that
}

// Open opens the data folder and puts the parts together. It uses no network.
func Open(ctx context.Context, settings config.Config, o Options) (*App, error) {
	chats, err := NewChats(settings, o)
	if err != nil {
		return nil, err
	}
	folder := DataFolder(settings)
	if o.Folder != nil {
		folder = *o.Folder
	}
	db, err := folder.Open(ctx)
	if err != nil {
		return nil, err
	}
	a, err := assemble(ctx, settings, o, chats, db)
	if err != nil {
		return nil, errors.Join(folder.Explain(ctx, err), db.Close())
	}
	return a, nil
}

func assemble(ctx context.Context, settings config.Config, o Options, chats Chats, db *store.DB) (*App, error) {
	services, err := newServices(settings, o, db)
	if err != nil {
		return nil, err
	}
	hub, err := channels.NewHub(ctx, db, channels.Options{
		Channels: chats.All, Links: links(settings), Welcome: help.Welcome, Speak: services.speak(), Reword: scheduler.Reword, Log: o.Log,
		PublicURL: settings.PublicURL,
		Defaults:  store.Person{Zone: settings.Timezone, QuietHours: settings.QuietHours, DayFirst: settings.DayFirst()},
	})
	if err != nil {
		return nil, err
	}
	a := &App{
		Settings: settings, Log: o.Log, Chats: chats, DB: db, Services: services, Tools: &registry.Registry{},
		hub: hub, address: &dashboardAddress{public: settings.PublicURL, listening: settings.ListenAddr},
	}
	c := core{settings: settings, log: o.Log, db: db, hub: hub, tools: a.Tools, skipProbe: o.SkipProbe}
	c.directsInProcess = o.DirectsInProcess
	c.extractor = cmp.Or(o.Extractor, kb.InChild(filepath.Join(settings.DataDir, "cache")))
	a.Families = newFamilies(c, services, chats, a.address)
	a.Sentinel = newSentinel(c, services, a.Families)
	a.background, err = newBackground(ctx, c, services, a.Families, a.Sentinel, chats.Alarm(settings))
	if err != nil {
		return nil, err
	}
	status := statusFamily(c, a.Sentinel, a.background.watchdog)
	if err := fillAllowlist(ctx, c, a.Families.tools(a.Tools, services.Model != nil, status)); err != nil {
		return nil, err
	}
	if err := warnOfSpendingCap(ctx, c, services.checkSpendingCap(ctx)); err != nil {
		return nil, err
	}
	a.Gateway = newGateway(c, a.Families, services.Model)
	a.Phone = a.newPhone()
	if a.Phone != nil {
		a.background.workers = append(a.background.workers, a.Phone.Dial)
	}
	return a, nil
}

// core is what most parts are built on.
type core struct {
	settings config.Config
	log      *slog.Logger
	db       *store.DB
	hub      *channels.Hub
	tools    *registry.Registry // empty until every family has been built

	extractor        kb.Extractor
	skipProbe        bool
	directsInProcess bool
}

// Close closes the browser and the database. Run must have returned.
func (a *App) Close() error {
	if b := a.Services.browsing.Browser; b != nil {
		b.Close()
	}
	return a.DB.Close()
}

// DataFolder returns the folder that the settings name.
func DataFolder(settings config.Config) store.Folder {
	return store.Folder{Dir: settings.DataDir, BackupDir: settings.Backup.Dir, SkillsDir: settings.Extend.SkillsDir}
}
