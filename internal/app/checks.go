package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	"errand/internal/config"
	"errand/internal/llm"
	"errand/planner"
)

// Check is one thing that may be wrong. Its error names the cause and the fix.
type Check struct {
	Name string
	Run  func(context.Context) error
	// Patience is how long it may take, if that is longer than usual.
	Patience time.Duration
}

// ServiceChecks covers what the settings name, and so leaves out the public services that need none.
func (a *App) ServiceChecks() (checks []Check) {
	add := func(named bool, name string, run func(context.Context) error) {
		if named {
			checks = append(checks, Check{Name: name, Run: run})
		}
	}
	settings := a.Settings
	s := a.Services
	checks = a.modelChecks()
	add(settings.LLM.DailyUSD > 0, "spending cap", s.checkSpendingCap)
	add(s.whisper != nil, "transcription", func(ctx context.Context) error { return s.whisper.Check(ctx) })
	add(s.voice != nil, "speech", func(ctx context.Context) error { return s.voice.Check(ctx) })
	add(s.waker != nil, "wake word", func(ctx context.Context) error { return s.waker.Check(ctx) })
	add(s.vision != nil, "vision", s.vision.CheckSight)
	add(s.embedder != nil, "embeddings", s.checkEmbedder)
	mailNamed := settings.Mail.Address != "" || settings.Mail.Password != "" || settings.Mail.MicrosoftClientID != ""
	add(s.inbox != nil || mailNamed, "mail", s.checkMail)
	add(s.calendars != nil, "calendar", s.calendars.Check)
	for _, service := range settings.Google.Services {
		add(s.google != nil, "google "+service, func(ctx context.Context) error { return s.google.Probe(ctx, service) })
	}
	w := settings.World
	add(w.HomePlace != "" || w.WeatherAPIURL != "", "weather", s.meteo.Check)
	add(w.Routes.Key != "" || w.OSRMAPIURL != "", "travel", s.travel.Check)
	add(s.home != nil, "home assistant", s.home.Check)
	add(s.github != nil, "github", s.github.Check)
	for _, server := range s.mcp {
		add(true, "mcp "+server.Name, server.Check)
	}
	machine := a.Families.Host
	add(len(machine.Folders.Open) > 0, "folders", func(context.Context) error { return machine.Folders.Check() })
	add(machine.Sandbox != nil, "sandbox", func(ctx context.Context) error { return machine.Sandbox.Check(ctx) })
	add(machine.Desktop != nil, "desktop", func(ctx context.Context) error { return machine.Desktop.Check(ctx) })
	add(s.browsing.Browser != nil, "browser", func(ctx context.Context) error { return s.browsing.Browser.Check(ctx) })
	add(settings.Concierge != config.Concierge{}, "google wallet", a.Families.concierge.Wallet.Check)
	add(a.Families.payments.Cards != nil, "privacy.com", a.Families.payments.Cards.Check)
	add(settings.Web.NamesSearch(), "web search", s.checkSearch)
	return checks
}

// modelChecks has each named model make a real plan, alone, so that a fallback hides no fault.
func (a *App) modelChecks() (checks []Check) {
	if a.Services.Model == nil {
		return nil
	}
	for i, client := range a.Services.Model.Alone() {
		name := "model"
		if i > 0 {
			name += " " + client.Name()
		}
		run := func(ctx context.Context) error { return a.checkModel(ctx, client) }
		checks = append(checks, Check{Name: name, Run: run, Patience: a.Gateway.Deadline})
	}
	return checks
}

func (a *App) checkModel(ctx context.Context, client *llm.Client) error {
	model := planner.NewModel(client, a.Tools, a.Gateway.Catalogue, a.Settings.LLM.PromptBytes)
	request := planner.Request{Text: "remind me to water the plants at 6pm", Now: time.Now(), Allowed: a.Tools.Ready()}
	plan, _, err := model.Plan(ctx, request)
	switch detail := client.Trouble().Detail; {
	case err != nil && detail != "":
		return fmt.Errorf("%w\n%s", err, detail)
	case err == nil && len(plan.Actions) == 0 && plan.Reply == "":
		return errors.New("The model's plan for a simple request was empty: name a more capable one.")
	}
	return err
}

func (m models) checkEmbedder(ctx context.Context) error {
	_, err := m.embedder.Embed(ctx, []string{"ok"})
	return err
}

func (s *Services) checkMail(ctx context.Context) error {
	if s.noInbox != nil {
		return s.noInbox
	}
	return s.inbox.Check(ctx)
}

func (s *Services) checkSearch(ctx context.Context) error {
	_, err := s.web.Search.Search(ctx, "errand", 1)
	return err
}
