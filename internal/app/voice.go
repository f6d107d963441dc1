package app

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"errand/internal/config"
	"errand/internal/services/speech"
	"errand/internal/voice/live"
	"errand/internal/voice/reader"
	"errand/internal/voice/room"
)

// replyPatience is how long a spoken request waits beyond the deadline of one turn.
const replyPatience = 15 * time.Second

func newWaker(s config.Senses, client *http.Client) *speech.Waker {
	if s.WakeURL == "" {
		return nil
	}
	return &speech.Waker{Server: speech.Server{BaseURL: s.WakeURL, Dial: dialerOf(client)}, Words: s.WakeWords}
}

// newReader returns nil unless Errand has a voice.
func (a *App) newReader() *reader.Reader {
	if a.Services.voice == nil {
		return nil
	}
	return &reader.Reader{DB: a.DB, Tools: a.Tools, Voice: a.Services.voice, Priority: a.Services.priority}
}

// newLive returns nil unless Errand can both hear and speak.
func (a *App) newLive() *live.Service {
	s := a.Services
	if s.whisper == nil || s.voice == nil {
		return nil
	}
	return &live.Service{
		DB: a.DB, Hub: a.hub, Reader: a.newReader(), Whisper: s.whisper, Voice: s.voice, Waker: s.waker, Priority: s.priority,
		Patience: a.Gateway.Deadline + replyPatience, Log: a.Log,
	}
}

// ListenForRoom takes WYOMING_ADDR, if that is set, and returns the address. Run answers voice devices there.
func (a *App) ListenForRoom() (address string, err error) {
	if a.Settings.Senses.WyomingAddr == "" {
		return "", nil
	}
	a.room, err = net.Listen("tcp", a.Settings.Senses.WyomingAddr)
	if err != nil {
		return "", fmt.Errorf("WYOMING_ADDR cannot be used: %w: stop what is using it, or set another", err)
	}
	return a.room.Addr().String(), nil
}

func (a *App) serveRoom(ctx context.Context) error {
	room.Serve(ctx, a.room, room.Options{DB: a.DB, Patience: a.Gateway.Deadline + replyPatience, Version: Version(), Log: a.Log})
	return nil
}
