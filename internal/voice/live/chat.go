package live

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"errand/channels/httpapi"
	"errand/internal/services/speech"
	"errand/internal/tools/senses"
	"errand/internal/voice/reader"
	"errand/registry"
	"errand/store"
)

const hearTimeout = 30 * time.Second

// chat is a session's partner: the speech servers, and the person's thread in the dashboard.
type chat struct {
	*Service
	client Client
}

func (c chat) hear(ctx context.Context, audio speech.PCM) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, hearTimeout)
	defer cancel()
	person := c.client.Person
	space := store.Space{ID: person.SpaceID}
	names, err := senses.Vocabulary(registry.Env{SpaceView: c.DB.Read(ctx).Reach(person, space), Person: person, Space: space})
	if err != nil {
		c.Log.Warn("names may be misspelt in a transcript", "error", err)
	}
	return c.Whisper.Hear(ctx, audio, names)
}

func (c chat) say(ctx context.Context, script string) (speech.PCM, error) {
	return c.Voice.Say(ctx, script)
}

func (c chat) awaitWakeWord(ctx context.Context, audio <-chan []byte) (string, error) {
	if err := c.Waker.Check(ctx); err != nil {
		return "", err
	}
	return c.Waker.Await(ctx, Rate, audio)
}

func (c chat) ask(ctx context.Context, text string, readBack int64, draft func(string)) (reader.Answer, error) {
	if !c.client.IsAdmitted() {
		return reader.Answer{}, errors.New("You are signed out, so I did nothing. Sign in again.")
	}
	ctx, cancel := context.WithTimeout(ctx, c.Patience)
	defer cancel()
	request := httpapi.Request{Text: senses.Typed(text), ID: store.LiveID(readBack, rand.Text()), Thread: c.client.Thread}
	stopRelay := c.relayDrafts(request.ID, draft)
	turn, err := httpapi.New(c.DB).Submit(ctx, c.client.Person, request)
	stopRelay()

	var committed reader.Answer
	if err == nil {
		committed, err = c.Reader.AnswerOf(ctx, turn)
	}
	if err == nil || errors.Is(err, context.Canceled) {
		return committed, err
	}
	c.Log.Error("a spoken request got no reply", "turn", turn.ID, "error", err)
	if turn.ID == 0 {
		return reader.Answer{}, errors.New("I couldn't store that, so I did nothing. Check that Errand's disk isn't full, and say it again.")
	}
	return reader.Answer{}, errors.New("My reply isn't ready. Look for it in the chat before you ask again.")
}

func (c chat) relayDrafts(messageID string, draft func(string)) (stop func()) {
	texts, unwatch := c.Hub.WatchSpokenDrafts(c.client.Person.ID, messageID)
	settled := make(chan struct{})
	var relay sync.WaitGroup
	relay.Go(func() {
		for {
			select {
			case text := <-texts:
				draft(text)
			case <-settled:
				return
			}
		}
	})
	return func() {
		unwatch()
		close(settled)
		relay.Wait()
	}
}
