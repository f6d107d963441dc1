// Package room makes turns of what is said to a voice device, such as Home Assistant's, which reaches Errand as a
// Wyoming conversation agent. It only carries words: the gate decides what a room may do (registry/room.go).
package room

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"errand/channels/httpapi"
	"errand/internal/locale"
	"errand/internal/services/speech"
	"errand/internal/services/wyoming"
	"errand/planner/english"
	"errand/store"
)

const (
	maxSaid   = 1000 // characters
	perMinute = 60
)

// Options are what the agent needs.
type Options struct {
	DB       *store.DB
	Patience time.Duration // for a turn's reply
	Version  string
	Log      *slog.Logger
}

type agent struct {
	Options
	limiter *rate.Limiter
}

// Serve answers voice devices until ctx ends.
func Serve(ctx context.Context, listener net.Listener, o Options) {
	a := agent{Options: o, limiter: rate.NewLimiter(rate.Every(time.Minute/perMinute), perMinute)}
	wyoming.Agent{Info: a.info(), Answer: a.answer}.Serve(ctx, listener)
}

func (a agent) info() wyoming.Info {
	errand := wyoming.Artifact{
		Name: "Errand", Description: "The household's lists, timers and events", Version: a.Version, Installed: true,
		Attribution: wyoming.Attribution{Name: "Errand"},
	}
	model := wyoming.Model{Artifact: errand}
	for _, lang := range locale.All() {
		model.Languages = append(model.Languages, lang.Code())
	}
	return wyoming.Info{Handle: []wyoming.Program{{Artifact: errand, Models: []wyoming.Model{model}}}}
}

func (a agent) answer(ctx context.Context, transcript string) wyoming.Answer {
	if utf8.RuneCountInString(transcript) > maxSaid {
		return wyoming.Answer{Text: "That was too long, so I did nothing. Ask for one thing at a time."}
	}
	said := speech.Spoken(transcript)
	if said == "" {
		return wyoming.Answer{Text: "I heard no request, so I did nothing."}
	}
	if english.BreaksOff(said) {
		return wyoming.Answer{Text: "I heard only part of that, so I did nothing. Say it again.", Continue: true}
	}
	if !a.limiter.Allow() {
		return wyoming.Answer{Text: "That's too many requests, so I did nothing. Try again in a minute."}
	}
	answer, err := a.submit(ctx, said)
	if err != nil {
		a.Log.Error("a voice device got no reply", "error", err)
		return wyoming.Answer{Text: "I couldn't finish that. Check Errand's disk, and its history before you ask again."}
	}
	return answer
}

func (a agent) submit(ctx context.Context, said string) (wyoming.Answer, error) {
	ctx, cancel := context.WithTimeout(ctx, a.Patience)
	defer cancel()
	owner, err := a.DB.Read(ctx).Owner()
	if owner == nil {
		return wyoming.Answer{}, errors.Join(errors.New("cannot find the owner"), err)
	}
	turn, err := httpapi.New(a.DB).Submit(ctx, *owner, httpapi.Request{Text: said, InRoom: true})
	if err != nil {
		return wyoming.Answer{}, err
	}
	did, err := a.DB.Read(ctx).ActionsToShow(turn.ID, turn.Answers)
	reply := turn.Reply
	if slices.ContainsFunc(did, setsReminder) {
		lang := locale.Language(owner.Language)
		reply += "\n" + lang.Text("It will ring on the phone, not on this device.")
	}
	return wyoming.Answer{
		Text:    strings.ReplaceAll(speech.Plain(reply), "\n", " "),
		Handled: turn.Status != store.TurnFailed, Continue: turn.Status == store.TurnNeedsInput,
	}, err
}

func setsReminder(a store.Action) bool { return a.Tool == "reminders.create" && a.Changed }
