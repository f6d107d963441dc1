package live

import (
	"context"
	"errors"
	"strings"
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

func (c chat) awaitWakeWord(ctx context.Context, audio <-chan []byte) error {
	if err := c.Waker.Check(ctx); err != nil {
		return err
	}
	return c.Waker.Await(ctx, Rate, audio)
}

func (c chat) ask(ctx context.Context, text string, readBack int64, draft func(string)) (answer, error) {
	if !c.client.IsAdmitted() {
		return answer{}, errors.New("You are signed out, so I did nothing. Sign in again.")
	}
	ctx, cancel := context.WithTimeout(ctx, c.Patience)
	defer cancel()
	request := httpapi.Request{Text: senses.Typed(text), ID: store.LiveID(readBack), Thread: c.client.Thread}
	stopRelay := c.relayDrafts(request.ID, draft)
	turn, err := httpapi.New(c.DB).Submit(ctx, c.client.Person, request)
	stopRelay()

	var committed answer
	if err == nil {
		committed, err = c.answerOf(ctx, turn)
	}
	if err == nil || errors.Is(err, context.Canceled) {
		return committed, err
	}
	c.Log.Error("a spoken request got no reply", "turn", turn.ID, "error", err)
	if turn.ID == 0 {
		return answer{}, errors.New("I couldn't store that, so I did nothing. Check that Errand's disk isn't full, and say it again.")
	}
	return answer{}, errors.New("My reply isn't ready. Look for it in the chat before you ask again.")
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

// answerOf sets a yes-or-no question apart from the rest of a reply, and leaves out its code.
func (c chat) answerOf(ctx context.Context, turn store.Turn) (a answer, err error) {
	q, err := c.DB.Read(ctx).Confirmation(turn.QuestionID)
	if err != nil {
		return a, err
	}
	if q != nil {
		if at := strings.LastIndex(turn.Reply, q.Text); at >= 0 {
			turn.Reply = turn.Reply[:at]
		}
		a.questionID = q.ID
		a.question = readBack(q.Text)
	}
	a.lines, err = c.Reader.LinesOf(ctx, turn)
	if errors.Is(err, reader.ErrSecret) {
		a.lines = reader.Lines("That may hold a code, so it's only on the screen.")
		return a, nil
	}
	return a, err
}

// readBack has a question's addresses spelt out, where any other reply says "a link".
func readBack(question string) []reader.Line {
	lines := reader.Lines(question)
	spelt := strings.NewReplacer("https://", "", "http://", "", "://", " ")
	for i, line := range lines {
		lines[i] = reader.Line{Text: line.Script, Script: spelt.Replace(line.Script)}
	}
	return lines
}
