package speech

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/internal/services/webapi"
	"errand/internal/services/wyoming"
)

// wyomingScheme starts the address of a server that speaks Wyoming, and not HTTP.
const wyomingScheme = "tcp://"

func (s Server) isWyoming() bool { return strings.HasPrefix(s.BaseURL, wyomingScheme) }

func (s Server) wyoming() wyoming.Client {
	return wyoming.Client{Address: strings.TrimPrefix(s.BaseURL, wyomingScheme), Dial: s.Dial}
}

// explain words the failure of a call to a Wyoming server, as webapi does for the others.
func explain(ctx context.Context, name, setting string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return webapi.Outagef("%s took too long to answer, so try again in a moment.", name)
	case errors.Is(err, wyoming.ErrRefused):
		return fmt.Errorf("%s refused the request: check its log, and %s.", name, setting)
	case errors.Is(err, wyoming.ErrMalformed):
		return webapi.Outagef("%s sent something I couldn't read: check that %s is a Wyoming server's address.", name, setting)
	}
	return webapi.Outagef("%s couldn't be reached, or hung up. Try again in a moment, or check %s.", name, setting)
}

func (w Whisper) askWyoming(ctx context.Context, audio PCM) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, hearTimeout)
	defer cancel()
	text, err := w.wyoming().Transcribe(ctx, w.Model, w.Language, wyoming.Format{Rate: audio.Rate, Width: 2, Channels: 1}, audio.Data)
	return text, explain(ctx, "The transcription server", "STT_BASE_URL", err)
}

func (v Voice) askWyoming(ctx context.Context, text string) ([]byte, error) {
	setting := "TTS_BASE_URL"
	if v.Piper {
		setting = "PIPER_URL"
	}
	format, data, err := v.wyoming().Synthesize(ctx, text, v.Name)
	if err != nil {
		return nil, explain(ctx, "The speech server", setting, err)
	}
	audio, ok := mono(format.Rate, format.Width*8, format.Channels, data)
	if !ok {
		return nil, webapi.Outagef("The speech server sent no audio that I could read.")
	}
	return audio.WAV(), nil
}

// Waker is a Wyoming wake-word server.
type Waker struct {
	Server
	Words []string // the names of its models; none for its default
}

// Await returns the name of the first wake word that is heard in some audio, which has one channel of 16-bit samples.
func (w Waker) Await(ctx context.Context, rate int, audio <-chan []byte) (string, error) {
	word, err := w.wyoming().Detect(ctx, w.Words, wyoming.Format{Rate: rate, Width: 2, Channels: 1}, audio)
	return word, explain(ctx, "The wake-word server", "WAKE_WORD_URL", err)
}

// Check asks the server which words it knows.
func (w Waker) Check(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	info, err := w.wyoming().Describe(ctx)
	if err != nil {
		return explain(ctx, "The wake-word server", "WAKE_WORD_URL", err)
	}
	var known []string
	for _, program := range info.Wake {
		for _, model := range program.Models {
			known = append(known, model.Name)
		}
	}
	if len(known) == 0 {
		return errors.New("That server knows no wake word: check WAKE_WORD_URL.")
	}
	for _, word := range w.Words {
		if !slices.Contains(known, word) {
			return fmt.Errorf("The wake-word server doesn't know %q: set WAKE_WORD to one of %s.", word, strings.Join(known, ", "))
		}
	}
	return nil
}
