package web

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"encoding/json"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"

	"errand/internal/voice/live"
)

const (
	talkPath       = "/chat/live"
	maxTalkMessage = 64 << 10 // two seconds of audio
	talkPingGap    = 20 * time.Second
	talkWriteLimit = 20 * time.Second
)

func (s *server) talkRoutes() []route {
	return []route{{
		method: http.MethodGet, path: talkPath, access: signedIn, handle: s.talk, query: []string{"mode", "wake", "thread"},
		about: `A WebSocket for live conversation. It takes 16 kHz, 16-bit mono audio, and "mode" is open, half or push.`,
	}}
}

// isOwnOrigin stands in for the check on forms, which passes every GET. A program sends no Origin.
func (s *server) isOwnOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	from, err := url.Parse(origin)
	if origin == "" || err != nil {
		return err == nil
	}
	public, err := url.Parse(s.PublicURL)
	isPublic := err == nil && strings.EqualFold(origin, public.Scheme+"://"+public.Host)
	return isPublic || strings.EqualFold(from.Host, r.Host)
}

// talk carries a live conversation over a WebSocket.
func (s *server) talk(c echo.Context) error {
	switch {
	case !s.isOwnOrigin(c.Request()):
		return refuse(http.StatusForbidden, "that came from another site: use the dashboard itself")
	case s.Live == nil:
		return refuse(http.StatusBadRequest, "live conversation needs servers that hear and speak: set STT_BASE_URL, and TTS_BASE_URL or PIPER_URL")
	case !websocket.IsWebSocketUpgrade(c.Request()):
		return refuse(http.StatusBadRequest, "this address takes only a WebSocket: a proxy must pass the Upgrade header on")
	}
	thread, err := s.threadName(c, c.QueryParam("thread"))
	if err != nil {
		return err
	}
	upgrader := websocket.Upgrader{CheckOrigin: s.isOwnOrigin}
	socket, err := upgrader.Upgrade(c.Response(), c.Request(), nil)
	if err != nil {
		return nil //nolint:nilerr // the upgrader has answered
	}
	ctx, cancel := context.WithCancel(c.Request().Context())
	context.AfterFunc(ctx, func() { socket.Close() })
	var workers sync.WaitGroup
	defer workers.Wait()
	defer cancel()

	isAdmitted := func() bool { return s.isStillSignedIn(c) }
	inputs := make(chan live.Input)
	workers.Go(func() {
		defer cancel()
		readInputs(ctx, socket, inputs)
	})
	workers.Go(func() {
		defer cancel()
		keepAlive(ctx, socket, isAdmitted)
	})
	s.Live.Converse(ctx, live.Client{
		Person: caller(c), Thread: thread, IsAdmitted: isAdmitted, Inputs: inputs,
		Mode: cmp.Or(live.Mode(c.QueryParam("mode")), live.Open), WakeWord: c.QueryParam("wake") == "true",
		Send: func(e live.Event) {
			if writeEvent(socket, e) != nil {
				cancel()
			}
		},
	})
	return nil
}

// readInputs takes a binary message as audio, and any other as JSON.
func readInputs(ctx context.Context, socket *websocket.Conn, inputs chan<- live.Input) {
	socket.SetReadLimit(maxTalkMessage)
	for {
		kind, message, err := socket.ReadMessage()
		input := live.Input{Type: live.Audio, Audio: message}
		if kind == websocket.TextMessage {
			input = live.Input{}
			err = json.Unmarshal(message, &input)
		}
		if err != nil {
			return
		}
		select {
		case inputs <- input:
		case <-ctx.Done():
			return
		}
	}
}

// writeEvent follows a clip with its audio, as a binary message.
func writeEvent(socket *websocket.Conn, e live.Event) error {
	if err := socket.SetWriteDeadline(time.Now().Add(talkWriteLimit)); err != nil {
		return err
	}
	if err := socket.WriteJSON(e); err != nil || e.Type != live.Clip {
		return err
	}
	return socket.WriteMessage(websocket.BinaryMessage, e.Audio)
}

// keepAlive stops a proxy from closing a quiet socket. It returns once the person has been signed out.
func keepAlive(ctx context.Context, socket *websocket.Conn, isAdmitted func() bool) {
	for {
		select {
		case <-time.After(talkPingGap):
		case <-ctx.Done():
			return
		}
		if !isAdmitted() || socket.WriteControl(websocket.PingMessage, nil, time.Now().Add(talkWriteLimit)) != nil {
			return
		}
	}
}
