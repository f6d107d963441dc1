package chattest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errand/channels"
	"errand/internal/app"
	"errand/internal/fake"
	"errand/store"
)

// Harness is an Errand on a fake clock, with stand-ins for its chats and its model.
type Harness struct {
	Browser Browser // in use if BROWSER_PATH is set
	T       *testing.T
	Name    string   // starts each failure
	Dir     string   // the data folder
	App     *app.App // nil while Errand is down
	Model   *fake.Model
	Mail    *fake.Mail // nil until addMail
	World   *World     // nil until AddWorld
	conversation

	line    int
	environ []string
	zone    *time.Location
	chats   []*fake.Chat
	sites   *http.Transport              // nil if there are none
	verbs   map[string]func(rest string) // the further lines that stand-ins bring
	stop    func()
	started bool
}

// New returns a harness, inside a synctest bubble. Errand starts with the first message, and stops when the test ends.
func New(t *testing.T) *Harness {
	dir := t.TempDir()
	h := &Harness{T: t, Name: t.Name(), Dir: dir, Model: fake.NewModel(), zone: time.UTC, verbs: map[string]func(string){}, environ: []string{
		"DATA_DIR=" + dir, "TELEGRAM_OWNER_ID=1", "TELEGRAM_MEMBER_IDS=2", "DATE_ORDER=mdy", "TIMEZONE=UTC", "BACKUP_AT=off",
		"OPENAI_BASE_URL=http://" + modelHost + "/v1",
	}}
	h.verbs["attach"] = h.attach
	for _, info := range []channels.Info{
		{Name: "telegram", CutsAt: 4096, Format: channels.Format{Buttons: true}},
		{Name: "discord", Format: channels.Format{Buttons: true}},
		{Name: "sms", Format: channels.Format{Markup: channels.GSM}},
	} {
		chat := fake.NewChat(info)
		chat.Unordered = info.Name == "sms"
		if info.Name != "sms" {
			chat.Limits = channels.UploadLimits{File: 10 << 20, Picture: 10 << 20}
		}
		h.chats = append(h.chats, chat)
	}
	return h
}

// Set takes settings, from the next start on.
func (h *Harness) Set(settings ...string) {
	h.environ = append(h.environ, settings...)
	for _, setting := range settings {
		if value, ok := strings.CutPrefix(setting, "SMS_DAILY_SEGMENTS="); ok {
			h.capSMS(value)
		}
	}
}

// capSMS gives the stand-in for SMS its cap, as the adapter would.
func (h *Harness) capSMS(value string) {
	old := h.chat("sms")
	info := old.Info()
	segments, err := strconv.Atoi(value)
	h.Must(err)
	info.DailyCost = segments
	capped := fake.NewChat(info)
	capped.Unordered = true
	h.chats[slices.Index(h.chats, old)] = capped
}

// Failf fails the test at the line that is being played.
func (h *Harness) Failf(format string, args ...any) {
	h.T.Helper()
	h.T.Errorf("%s:%d: %s", h.Name, h.line, fmt.Sprintf(format, args...))
}

// Must ends the test if there is an error.
func (h *Harness) Must(err error) {
	h.T.Helper()
	if err != nil {
		h.T.Fatalf("%s:%d: %v", h.Name, h.line, err)
	}
}

// Up starts Errand, unless it is running.
func (h *Harness) Up() {
	if h.App != nil {
		return
	}
	options := app.Options{Client: &http.Client{Transport: h.transport()}, SkipProbe: true, Browser: &h.Browser}
	for _, chat := range h.chats {
		options.Channels = append(options.Channels, chat)
	}
	a := open(h.T, h.environ, options)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- a.Run(ctx) }()
	h.App = a
	h.started = true
	h.stop = func() {
		cancel()
		h.Must(<-done)
		h.Must(a.Close())
	}
	h.T.Cleanup(h.Down)
	synctest.Wait()
}

// Down stops Errand, if it is running.
func (h *Harness) Down() {
	if h.App != nil {
		h.App = nil
		h.stop()
	}
}

// Owner returns the owner. Errand must be running.
func (h *Harness) Owner() store.Person { return Owner(h.T, h.App) }

// Advance moves the clock, as a line that starts with @ does. Errand starts with the first message, so reaching the first date costs nothing.
func (h *Harness) Advance(to string) {
	if strings.HasPrefix(to, "+") {
		d, err := time.ParseDuration(to)
		h.Must(err)
		time.Sleep(d)
		return
	}
	fields := strings.Fields(to)
	if len(fields) == 3 {
		zone, err := time.LoadLocation(fields[2])
		h.Must(err)
		h.zone = zone
		if !h.started {
			h.environ = append(h.environ, "TIMEZONE="+fields[2])
		}
	}
	if len(fields) == 1 {
		fields = []string{time.Now().In(h.zone).Format(time.DateOnly), fields[0]}
	}
	at, err := time.ParseInLocation("2006-01-02 15:04", fields[0]+" "+fields[1], h.zone)
	h.Must(err)
	if time.Since(at) >= time.Minute {
		h.T.Fatalf("%s:%d: the clock is already at %v", h.Name, h.line, time.Now().In(h.zone))
	}
	time.Sleep(time.Until(at))
}

func (h *Harness) outage(setting string) {
	synctest.Wait()
	name, kind, _ := strings.Cut(setting, " ")
	failure := &channels.SendError{Kind: channels.Transient, Err: errors.New("the service answered 502")}
	switch kind {
	case "over":
		h.chat(name).Intercept(nil)
		return
	case "blocked":
		failure = &channels.SendError{Kind: channels.Blocked, Err: errors.New("the bot was blocked")}
	}
	h.chat(name).Intercept(func(context.Context, channels.Part) error { return failure })
}

func (h *Harness) script(answer string) {
	if delayed, ok := strings.CutPrefix(answer, "after "); ok {
		length, text, _ := strings.Cut(delayed, " ")
		delay, err := time.ParseDuration(length)
		h.Must(err)
		h.Model.Queue(fake.ModelAnswer{Text: text, Delay: delay})
		return
	}
	switch status, err := strconv.Atoi(answer); {
	case answer == "hang":
		h.Model.Queue(fake.ModelAnswer{Hang: true})
	case err == nil:
		h.Model.Queue(fake.ModelAnswer{Status: status})
	default:
		h.Model.Say(answer)
	}
}

func (h *Harness) checkPrompt(check string) {
	synctest.Wait()
	how, text, _ := strings.Cut(check, " ")
	requests := h.Model.Requests()
	if len(requests) == 0 {
		h.Failf("the model has had no request")
	} else if prompt := requests[len(requests)-1].Prompt(); strings.Contains(prompt, text) != (how == "has") {
		h.Failf("want a prompt that %s, got:\n%s", check, prompt)
	}
}

func (h *Harness) checkCalls(want string) {
	synctest.Wait()
	h.expectCount("requests to the model", len(h.Model.Requests()), want)
}

func (h *Harness) expectCount(what string, got int, want string) {
	if strconv.Itoa(got) != want {
		h.Failf("got %d %s, want %s", got, what, want)
	}
}

func (h *Harness) checkStatus(want string) {
	synctest.Wait()
	turn, err := store.First[store.Turn](h.App.DB.Read(h.T.Context()).Unconfined().Order("id DESC"))
	h.Must(err)
	if string(turn.Status) != want {
		h.Failf("the turn is %s, want %s", turn.Status, want)
	}
}
