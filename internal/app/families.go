package app

import (
	"cmp"
	"context"
	"path/filepath"
	"time"

	"errand/internal/config"
	"errand/internal/locale"
	"errand/internal/services/google"
	"errand/internal/services/skillfiles"
	"errand/internal/services/wallet"
	"errand/internal/tools/agents"
	"errand/internal/tools/audiobooks"
	"errand/internal/tools/automations"
	"errand/internal/tools/briefing"
	"errand/internal/tools/browsing"
	"errand/internal/tools/calendar"
	"errand/internal/tools/commute"
	"errand/internal/tools/concierge"
	"errand/internal/tools/dashboard"
	"errand/internal/tools/discord"
	"errand/internal/tools/email"
	"errand/internal/tools/feeds"
	"errand/internal/tools/googletools"
	"errand/internal/tools/home"
	"errand/internal/tools/host"
	"errand/internal/tools/imports"
	"errand/internal/tools/knowledge"
	"errand/internal/tools/mcptools"
	"errand/internal/tools/memory"
	"errand/internal/tools/payments"
	"errand/internal/tools/people"
	"errand/internal/tools/senses"
	"errand/internal/tools/skills"
	"errand/internal/tools/stories"
	"errand/internal/tools/tasks"
	"errand/internal/tools/watchers"
	"errand/internal/tools/weather"
	"errand/internal/tools/webtools"
	"errand/kb"
	"errand/registry"
)

// Families are the tool families that need a service, a setting or one another.
type Families struct {
	Weather weather.Family
	Commute commute.Family
	Home    home.Family
	Feeds   feeds.Family
	Host    host.Family

	discord   discord.Server
	web       webtools.Web
	agents    agents.Team
	knowledge knowledge.Family
	imports   imports.Family
	memory    *memory.Memory
	google    googletools.Family
	email     email.Family
	calendar  calendar.Family
	briefing  briefing.Family
	access    watchers.Access
	watchers  watchers.Family
	webhooks  automations.Webhooks
	concierge concierge.Family
	payments  payments.Family
	stories   stories.Family
	skills    skills.Family
	mcp       *mcptools.Family
	dashboard dashboard.Family
	aloud     senses.Aloud
	browsing  browsing.Family
	books     audiobooks.Family
	senses    []registry.Sense
}

func newFamilies(c core, s *Services, chats Chats, address *dashboardAddress) *Families {
	settings := c.settings
	f := &Families{web: s.web}
	f.discord = discordFamily(chats, s)
	f.agents = loadAgents(c)
	f.knowledge = knowledge.Family{
		Base: kb.New(c.db, c.extractor, s.embedder, c.log), Pages: s.web.Pages, ReadFile: c.hub.ReadFile, Services: s.libraries,
		Transcribe: s.transcribe(),
	}
	f.imports = imports.Family{ReadFile: c.hub.ReadFile}
	f.memory = memory.New(memory.Options{DB: c.db, Registry: c.tools, Log: c.log, Embedder: s.embedder, HasModel: s.Model != nil})
	f.google = googletools.Family{
		Contacts: google.NewContacts(s.google), Drive: google.NewDrive(s.google.For("drive")),
		Classroom: google.NewClassroom(s.google.For("classroom")), Shared: settings.Shared, Documents: f.knowledge,
	}
	f.email = emailFamily(c, s, f.google, f.knowledge)
	f.webhooks = automations.Webhooks{Allowlist: c.tools, Address: address.url}
	f.calendar = calendar.Family{
		Calendars: s.calendars, Shared: settings.Shares("calendar"), People: people.Find, Address: address.url, IsPublic: settings.PublicURL != "",
	}
	f.Weather = weather.Family{Meteo: s.meteo, Home: settings.World.HomePlace, Units: settings.World.Units}
	f.Commute = commute.Family{Places: f.Weather.Places, Contacts: people.Find, Events: f.calendar.Between, Travel: s.travel}
	f.Home = home.Family{Hub: s.home, Shared: settings.Shares("home")}
	f.Feeds = feeds.Family{DB: c.db, Pages: s.web.Pages, DryRun: settings.DryRun, ReadFile: c.hub.ReadFile}
	f.briefing = briefing.Family{Events: f.calendar.Between, Inbox: s.inbox, MailShared: settings.Shares("mail"), Weather: f.Weather, Feeds: f.Feeds}
	f.access = watchers.Access{Allowlist: c.tools, HasCalendar: s.calendars != nil, CalendarShared: settings.Shares("calendar"), DryRun: settings.DryRun}
	f.watchers = watchersFamily(f.access, s, f.Home, f.Weather)
	f.Host = hostFamily(settings)
	f.Host.Look = s.look()
	f.Host.Documents = f.knowledge.Base
	f.concierge = concierge.Family{
		Commute: f.Commute, Allowlist: c.tools, Events: f.calendar.Between,
		Wallet: wallet.Issuer{ID: settings.Concierge.WalletIssuerID, KeyFile: config.FullPath(settings.Concierge.WalletKeyFile)},
	}
	f.payments = paymentsFamily(c, s, address)
	f.stories = storiesFamily(c, s, f.knowledge.Base)
	f.skills = skills.Family{Folder: SkillsFolder(settings), Allowlist: c.tools}
	f.books = booksFamily(c, s, address)
	f.browsing = s.browsing
	f.mcp = mcpFamily(c, s)
	f.dashboard = dashboard.Family{Address: address.url, Allowlist: c.tools, Fixed: fixedLevels(settings), Republish: f.mcp.Republish}
	f.aloud = senses.Aloud{HasVoice: s.voice != nil, Speaks: c.hub.Speaks, Allowlist: c.tools}
	f.senses = []registry.Sense{feeds.Sense(f.imports.Sense(knowledge.Sense())), senses.Hearing(s.whisper, c.hub.ReadFile), senses.Sight(s.look(), c.hub.ReadFile)}
	f.senses = append(f.senses, people.Sense())
	return f
}

// recallers add what bears on a message to its prompt.
func (f *Families) recallers() []registry.Recaller {
	return []registry.Recaller{f.email.Recall, f.knowledge.Recall, f.memory.Recall, f.calendar.Recall, f.skills.Recall, memory.Narratives, stories.Recall}
}

func discordFamily(chats Chats, s *Services) (server discord.Server) {
	if chats.discord != nil {
		server.Bot = chats.discord
	}
	if s.webhook != nil {
		server.Webhook = s.webhook
	}
	return server
}

func loadAgents(c core) agents.Team {
	team, skipped := agents.Load(filepath.Join(c.settings.DataDir, "agents"))
	for _, err := range skipped {
		c.log.Warn("an agent was skipped", "error", err)
	}
	return team
}

func emailFamily(c core, s *Services, addressBook googletools.Family, documents knowledge.Family) email.Family {
	family := email.Family{
		Inbox: s.inbox, Shared: c.settings.Shares("mail"), HasModel: s.Model != nil,
		Documents: documents, ReadFile: c.hub.ReadFile, Allowlist: c.tools,
	}
	if s.noInbox != nil {
		family.Missing = s.noInbox.Error()
	}
	if addressBook.Contacts != nil {
		family.Addresses = addressBook.Addresses
	}
	return family
}

func mcpFamily(c core, s *Services) *mcptools.Family {
	family := &mcptools.Family{DB: c.db, Allowlist: c.tools, Log: c.log, Servers: s.mcp}
	for _, chosen := range c.settings.ToolLevels {
		family.Rules = append(family.Rules, mcptools.Rule{Name: chosen.Name, Level: registry.Level(chosen.Level)})
	}
	return family
}

// SkillsFolder returns the folder of skills that the settings name.
func SkillsFolder(settings config.Config) *skillfiles.Folder {
	return &skillfiles.Folder{Dir: cmp.Or(settings.Extend.SkillsDir, filepath.Join(settings.DataDir, "skills"))}
}

// calendarAgenda puts events into "what's on today".
func calendarAgenda(family calendar.Family) tasks.Agenda {
	read := func(ctx context.Context, env registry.Env, from, to time.Time) (entries []tasks.Entry, err error) {
		events, err := family.Between(ctx, env, from, to)
		for _, e := range events {
			entries = append(entries, tasks.Entry{At: e.Start, Title: e.Title, Kind: "event", AllDay: e.AllDay, Outside: !e.Typed})
		}
		return entries, err
	}
	return tasks.Agenda{Name: locale.Mark("all of your calendar"), Read: read}
}
