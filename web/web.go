// Package web serves the JSON API and the dashboard. It reads the store, but whatever would change
// a person's data is submitted as a turn, and so passes the gate and is audited.
package web

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"errand/channels"
	"errand/channels/httpapi"
	"errand/internal/books"
	"errand/internal/gateway"
	"errand/internal/overlay"
	"errand/internal/panels"
	"errand/internal/services/calendar"
	"errand/internal/tools/payments"
	"errand/internal/voice/live"
	"errand/internal/voice/reader"
	"errand/kb"
	"errand/registry"
	"errand/scheduler/sentinel"
	"errand/store"
)

// Options are the server's parts and settings.
type Options struct {
	DB      *store.DB
	Gateway *gateway.Gateway
	Tools   *registry.Registry
	Hub     *channels.Hub
	// Webhooks are the routes that outside services call, and sign.
	Webhooks []channels.Webhook
	// Sentinel may be nil, which leaves its routes out.
	Sentinel *sentinel.Sentinel
	// Knowledge may be nil, and then a search of the documents finds nothing.
	Knowledge *kb.Base
	// Books holds the audio of books.
	Books *books.Library
	// Events returns those that a person may see. A refusal says why there may be more. It may be nil.
	Events func(ctx context.Context, env registry.Env, from, to time.Time) ([]calendar.Event, error)
	// Payments shows the number of a card.
	Payments payments.Family
	// StoryModels are those that a story may use.
	StoryModels []string
	// FixedLevels names the tools whose levels TOOL_LEVELS decides.
	FixedLevels []string
	// Hears and Sees put the buttons for a voice note and a photo beside the message box.
	Hears, Sees bool
	// Live and Reader are nil without the speech servers that they need.
	Live   *live.Service
	Reader *reader.Reader
	// Panels are the overlay's. It may be nil.
	Panels *panels.Board

	// AgentKeys returns the keys that open only /mcp. It may be nil.
	AgentKeys func() []AgentKey

	Key       string // the owner's API key
	RateLimit int    // failed sign-ins a minute from one address; 0 is no limit

	PublicURL, ListenAddr, Version string

	Log *slog.Logger
	// Models returns how each named model is faring. It may be nil.
	Models func() []ModelHealth
	// Stalled reports whether reminders or messages have stopped moving. It may be nil.
	Stalled func() bool
	// PairLink returns a link that sends a pairing code from a chat app, or "". It may be nil.
	PairLink func(ctx context.Context, code string) string
}

type server struct {
	Options
	inbox     *httpapi.API
	failures  *failures
	routes    []route
	pages     []page
	errorView view
	origins   *http.CrossOriginProtection
	relay     overlay.Relay
}

// route is one entry of both the router and the OpenAPI document.
type route struct {
	method, path string
	access       access
	handle       echo.HandlerFunc

	about   string
	query   []string // the names of its query parameters
	in, out shape    // its JSON bodies, if it has them
}

// New returns the handler of every route, the channels' webhooks included.
func New(o Options) http.Handler {
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	s := &server{Options: o, inbox: httpapi.New(o.DB), failures: newFailures(o.RateLimit), errorView: newView("error")}
	s.origins = sameOrigin(o.PublicURL)
	s.pages = []page{
		s.todayPage().in(inBar), s.chatPage().in(inBar), s.listsPage().in(inBar), s.boardPage().in(inBar), s.activityPage(),
		s.calendarPage(), s.remindersPage(), s.notesPage(), s.dumpPage(), s.knowledgePage(), s.memoryPage(), s.journalPage(),
		s.heartbeatsPage(), s.searchPage(), s.importPage(), s.statusPage(), s.settingsPage(), s.welcomePage().in(unlisted), s.morePage().in(unlisted),
	}
	s.pages = append(s.pages, s.booksPage().in(unlisted), s.storiesPage().in(unlisted), s.hudPage().in(unlisted))
	s.routes = slices.Concat(s.apiRoutes(), s.mcpRoutes(), s.metricsRoutes(), s.calendarLinkRoutes(), s.downloadRoutes(), s.kbRoutes(), s.trackerRoutes(), s.sentinelRoutes(), s.webhookRoutes(), s.signInRoutes(), s.formRoutes(), assetRoutes())
	s.routes = slices.Concat(s.routes, s.completionRoutes(), s.hookRoutes(), s.eventRoutes(), s.talkRoutes(), s.readerRoutes(), s.podcastRoutes())
	s.routes = append(s.routes, s.cardRoutes()...)
	for _, p := range s.pages {
		s.routes = append(s.routes, p.routes...)
	}

	e := echo.New()
	e.HTTPErrorHandler = s.report
	e.Use(s.contain, secure, s.guard())
	for _, r := range s.routes {
		e.Add(r.method, r.path, r.handle)
	}
	return e
}

func (s *server) webhookRoutes() (routes []route) {
	for _, hook := range s.Webhooks {
		routes = append(routes, route{
			method: http.MethodPost, path: hook.Path, access: anyone, handle: echo.WrapHandler(hook.Handler),
			about: "A channel's webhook. It checks the service's signature in place of the key.",
		})
	}
	return routes
}

func (s *server) read(c echo.Context) store.View { return s.DB.Read(c.Request().Context()) }

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"media-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// secure sets the headers that every response carries.
func secure(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		h := c.Response().Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin") // with no-referrer, browsers blank the Origin of a form
		h.Set("Cache-Control", "no-store")
		return next(c)
	}
}
