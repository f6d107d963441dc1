package live

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"errand/channels"
	"errand/internal/locale"
	"errand/internal/services/speech"
	"errand/internal/voice/reader"
	"errand/store"
)

const maxSessions = 8

// Service holds the household's live conversations.
type Service struct {
	DB       *store.DB
	Hub      *channels.Hub
	Reader   *reader.Reader
	Whisper  *speech.Whisper
	Voice    *speech.Voice
	Waker    *speech.Waker // nil if there is none
	Priority *speech.Priority
	Patience time.Duration // for a turn's reply
	Log      *slog.Logger

	sessions atomic.Int32
}

// Client is the other end of a conversation.
type Client struct {
	Person   store.Person
	Thread   string
	Mode     Mode
	WakeWord bool // nothing is transcribed until that is heard
	// IsAdmitted reports whether the person is still signed in.
	IsAdmitted func() bool

	Inputs <-chan Input // closed when the client has gone
	Send   func(Event)
}

// Converse returns when ctx ends, when the client has gone, or after it has sent Ended.
func (s *Service) Converse(ctx context.Context, c Client) {
	defer s.sessions.Add(-1)
	open := s.sessions.Add(1)
	if err := s.check(c, open); err != nil {
		c.Send(Event{Type: Ended, Text: err.Error()})
		return
	}
	lang := locale.Language(c.Person.Language)
	conversation := session{
		partner: chat{Service: s, client: c}, priority: s.Priority, send: c.Send, mode: c.Mode, hasWakeWord: c.WakeWord,
		fillerText: lang.Text("One moment."),
	}
	conversation.run(ctx, c.Inputs)
}

func (s *Service) check(c Client, open int32) error {
	switch {
	case open > maxSessions:
		return fmt.Errorf("%d live conversations are open already. End one, and try again.", maxSessions)
	case !slices.Contains([]Mode{Open, HalfDuplex, PushToTalk}, c.Mode):
		return errors.New("The mode must be open, half or push.")
	case c.WakeWord && s.Waker == nil:
		return errors.New("No wake-word server is set up. The owner can name one in WAKE_WORD_URL.")
	case c.WakeWord && c.Mode == PushToTalk:
		return errors.New("Push to talk needs no wake word. Choose one of them.")
	}
	return nil
}
