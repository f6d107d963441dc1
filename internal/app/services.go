package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"strings"

	"errand/channels/discord"
	"errand/internal/config"
	"errand/internal/services/calendar"
	"errand/internal/services/fetch"
	"errand/internal/services/github"
	"errand/internal/services/google"
	"errand/internal/services/homeassistant"
	"errand/internal/services/mcp"
	"errand/internal/services/travel"
	meteo "errand/internal/services/weather"
	"errand/internal/services/webapi"
	"errand/internal/services/websearch"
	"errand/internal/services/wikipedia"
	"errand/internal/services/youtube"
	"errand/internal/tools/browsing"
	"errand/internal/tools/email/inbox"
	"errand/internal/tools/webtools"
	"errand/store"
)

// Services are the clients of everything outside Errand but its chats. One that the settings do not name is nil.
type Services struct {
	models
	client *http.Client // for a service that has no default of its own

	web       webtools.Web
	browsing  browsing.Family
	libraries []webapi.Service // KB_SERVICES
	google    *google.Account
	inbox     *inbox.Inbox
	noInbox   error // says which setting is missing, if inbox is nil
	calendars *calendar.Calendars
	meteo     *meteo.Client
	travel    *travel.Client
	home      *homeassistant.Client
	github    *github.Client
	webhook   *discord.Webhook
	mcp       []*mcp.Server
}

func newServices(settings config.Config, o Options, db *store.DB) (_ *Services, err error) {
	s := &Services{client: cmp.Or(o.Client, http.DefaultClient), browsing: browsingFamily(settings, o)}
	s.models, err = newModels(settings, o, db)
	if err != nil {
		return nil, err
	}
	s.webhook, err = newWebhook(settings.Discord, o.Client)
	if err != nil {
		return nil, err
	}
	s.web, err = newWeb(settings.Web, o.Client)
	if err != nil {
		return nil, err
	}
	s.google, err = NewGoogle(settings, o.Client)
	if err != nil {
		return nil, err
	}
	s.mcp, err = NewMCPServers(settings, o)
	if err != nil {
		return nil, err
	}
	s.libraries = newLibraries(settings.Knowledge, o.Client)
	s.inbox, s.noInbox = newInbox(settings, o.Client, s.google, db)

	c := settings.Calendar
	s.calendars = calendar.New(calendar.Options{
		ICS: c.ICS, CalDAVURL: c.CalDAVURL, CalDAVUser: c.CalDAVUser, CalDAVPassword: c.CalDAVPassword,
		Google: s.google.For("calendar"), Client: o.Client, Keeper: db, Log: o.Log,
	})

	s.github = github.New(settings.GitHub.Token, settings.GitHub.APIURL, o.Client)

	w := settings.World
	s.meteo = meteo.New(w.WeatherAPIURL, o.Client)
	s.travel = travel.New(travel.Options{
		RoutesKey: w.Routes.Key, RoutesURL: w.Routes.APIURL, OSRMURL: w.OSRMAPIURL, NominatimURL: w.NominatimAPIURL, Client: o.Client,
	})
	if w.HomeAssistantURL != "" && w.HomeAssistantToken != "" {
		s.home = homeassistant.New(w.HomeAssistantURL, w.HomeAssistantToken, o.Client)
	}
	return s, nil
}

func newWebhook(s config.Discord, client *http.Client) (*discord.Webhook, error) {
	if s.WebhookURL == "" {
		return nil, nil
	}
	return discord.NewWebhook(s.WebhookURL, discord.Options{APIURL: s.APIURL, Client: client})
}

func newWeb(s config.Web, client *http.Client) (webtools.Web, error) {
	search, searchErr := newSearcher(s, client)
	articles, articlesErr := wikipedia.New(wikipedia.Options{BaseURL: s.WikipediaAPIURL, Contact: s.WikipediaContact, Client: client})
	videos, videosErr := youtube.New(youtube.Options{Key: s.YouTube.Key, BaseURL: s.YouTube.APIURL, Client: client})
	// Pages take only the client's dialer, so that the guard against private addresses always stands.
	pages := fetch.New(fetch.Options{Allow: s.AllowHosts, Dial: dialerOf(client)})
	web := webtools.Web{Pages: pages, Search: search, Wikipedia: articles, YouTube: videos}
	return web, errors.Join(searchErr, articlesErr, videosErr)
}

// newSearcher returns the first provider that is set up, or else Tavily with no key. The owner's own server comes first.
func newSearcher(s config.Web, client *http.Client) (websearch.Searcher, error) {
	if s.SearXNGURL != "" {
		return websearch.New(websearch.Options{Provider: "searxng", BaseURL: s.SearXNGURL, Client: client})
	}
	for _, o := range []websearch.Options{
		{Provider: "brave", Key: s.Brave.Key, BaseURL: s.Brave.APIURL, Client: client},
		{Provider: "tavily", Key: s.Tavily.Key, BaseURL: s.Tavily.APIURL, Client: client},
		{Provider: "exa", Key: s.Exa.Key, BaseURL: s.Exa.APIURL, Client: client},
	} {
		if o.Key != "" {
			return websearch.New(o)
		}
	}
	return websearch.New(websearch.Options{Provider: "tavily", BaseURL: s.Tavily.APIURL, Client: client})
}

// dialerOf keeps a service that makes its own connections within the reach of a client. It returns nil for no client.
func dialerOf(client *http.Client) func(ctx context.Context, network, address string) (net.Conn, error) {
	if client == nil {
		return nil
	}
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		transport, ok := client.Transport.(*http.Transport)
		if !ok || transport.DialContext == nil {
			return nil, errors.New("the client has no dialer")
		}
		return transport.DialContext(ctx, network, address)
	}
}

func newLibraries(s config.Knowledge, client *http.Client) (libraries []webapi.Service) {
	for _, pair := range s.Services {
		name, address, _ := strings.Cut(pair, "=")
		libraries = append(libraries, webapi.Service{Name: name, Setting: "KB_SERVICES", BaseURL: address, Client: client})
	}
	return libraries
}

// NewGoogle returns the Google account, or nil if the settings name no OAuth client.
func NewGoogle(settings config.Config, client *http.Client) (*google.Account, error) {
	s := settings.Google
	if s.ClientID == "" {
		return nil, nil
	}
	return google.New(google.Options{
		ClientID: s.ClientID, ClientSecret: s.ClientSecret, Services: s.Services, APIURL: s.APIURL,
		TokenFile: filepath.Join(settings.DataDir, "google.json"), Client: client,
	})
}

// NewMCPServers returns the servers of MCP_CONFIG, none of which is running.
func NewMCPServers(settings config.Config, o Options) (servers []*mcp.Server, err error) {
	if settings.Extend.MCPConfig == "" {
		return nil, nil
	}
	configs, err := mcp.Load(settings.Extend.MCPConfig)
	if err != nil {
		return nil, fmt.Errorf("MCP_CONFIG: %w", err)
	}
	// Children get a folder of their own, since many read any .env file that they find in it.
	options := mcp.Options{Folder: filepath.Join(settings.DataDir, "mcp"), Timeout: settings.Extend.MCPTimeout, Version: Version(), Log: o.Log}
	options.Grants = filepath.Join(settings.DataDir, "mcp-grants")
	if o.Client != nil {
		options.Transport = o.Client.Transport
	}
	for _, c := range configs {
		servers = append(servers, mcp.New(c, options))
	}
	return servers, nil
}
