// Package speech turns recordings into text through a Whisper server, and text into audio through a
// speech server. Its errors are sentences, fit to show.
package speech

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"mime/multipart"
	"net"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"time"

	"errand/internal/services/webapi"
)

const hearTimeout = 5 * time.Minute // a turn's deadline comes first

// Server is where a model that hears or speaks is served: over HTTP, or at tcp://host:port by Wyoming.
type Server struct {
	BaseURL, Key string
	Model        string // "" for the usual one
	Client       *http.Client
	Dial         func(ctx context.Context, network, address string) (net.Conn, error) // for Wyoming; nil for the system's
}

// withModel makes a request of the owner's model, or else of each usual one until the server has it. OpenAI
// is retiring the older, by which other servers still know theirs.
func (s Server) withModel(older, newer string, request func(model string) ([]byte, error)) (answer []byte, err error) {
	models := []string{older, newer}
	if s.Model != "" {
		models = []string{s.Model}
	} else if strings.Contains(s.BaseURL, "://api.openai.com") {
		slices.Reverse(models)
	}
	answer, err = request(models[0])
	mayLackModel := refusedWith(err, http.StatusBadRequest, http.StatusForbidden, http.StatusNotFound, http.StatusGone)
	if len(models) == 1 || !mayLackModel {
		return answer, err
	}
	if other, otherErr := request(models[1]); otherErr == nil {
		return other, nil
	}
	return nil, err
}

func (s Server) service(name, setting string, timeout time.Duration) webapi.Service {
	header := http.Header{}
	if s.Key != "" {
		header.Set("Authorization", "Bearer "+s.Key)
	}
	return webapi.Service{Name: name, Setting: setting, BaseURL: s.BaseURL, Header: header, Client: s.Client, Timeout: timeout}
}

func refusedWith(err error, statuses ...int) bool {
	failure, ok := errors.AsType[*webapi.Failure](err)
	return ok && slices.Contains(statuses, failure.Status)
}

// Whisper is a server with POST /audio/transcriptions, or a Wyoming one.
type Whisper struct {
	Server
	Language string // an ISO 639-1 code; "" lets the model guess
}

// Transcribe returns what a recording says, on one line, or "" if nobody spoke. The vocabulary is
// words that it may hold, which the model then spells that way.
func (w Whisper) Transcribe(ctx context.Context, recording []byte, vocabulary []string) (string, error) {
	prompt := ""
	if len(vocabulary) > 0 {
		prompt = strings.Join(vocabulary, ", ") + "."
	}
	text, err := w.ask(ctx, recording, prompt)
	return spoken(text, prompt), err
}

// Hear is Transcribe for raw audio.
func (w Whisper) Hear(ctx context.Context, audio PCM, vocabulary []string) (string, error) {
	return w.Transcribe(ctx, audio.WAV(), vocabulary)
}

// Verbatim returns all that the server makes of some audio, even what it also makes of silence, such as "Thank you".
func (w Whisper) Verbatim(ctx context.Context, audio PCM) (string, error) {
	text, err := w.ask(ctx, audio.WAV(), "")
	return strings.TrimSpace(text), err
}

func (w Whisper) ask(ctx context.Context, recording []byte, prompt string) (string, error) {
	if !w.isWyoming() {
		return w.askHTTP(ctx, recording, prompt)
	}
	audio, err := decode(ctx, recording, 16000)
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("A Wyoming server takes only raw audio. The owner can install ffmpeg, which converts a recording.")
	}
	if err != nil {
		return "", errors.New("I couldn't play that recording, so send it again.")
	}
	return w.askWyoming(ctx, audio)
}

func (w Whisper) askHTTP(ctx context.Context, recording []byte, prompt string) (string, error) {
	recording, isCommon := inCommonFormat(ctx, recording)
	s := w.service("The transcription server", "STT_BASE_URL, STT_API_KEY and STT_MODEL", hearTimeout)
	raw, err := w.withModel("whisper-1", "gpt-transcribe", func(model string) ([]byte, error) {
		body, contentType := w.form(model, prompt, recording)
		s.Header.Set("Content-Type", contentType)
		return s.Call(ctx, http.MethodPost, "/audio/transcriptions", body)
	})
	isUnplayable := refusedWith(err, http.StatusBadRequest, http.StatusUnsupportedMediaType, http.StatusUnprocessableEntity)
	switch {
	case refusedWith(err, http.StatusRequestEntityTooLarge):
		return "", errors.New("The transcription server found it too large, so send a shorter one.")
	case isUnplayable && !isCommon:
		return "", errors.New("The transcription server can't play a phone's own kind of recording. The owner can install ffmpeg, which converts it.")
	case isUnplayable:
		return "", errors.New("The transcription server couldn't play it. If that keeps happening, check STT_MODEL and STT_LANGUAGE.")
	case err != nil:
		return "", err
	}
	var answer struct{ Text *string }
	if json.Unmarshal(raw, &answer) != nil || answer.Text == nil {
		return "", s.Unreadable()
	}
	return *answer.Text, nil
}

func (w Whisper) form(model, prompt string, recording []byte) (body []byte, contentType string) {
	// Writing to memory cannot fail.
	var written bytes.Buffer
	form := multipart.NewWriter(&written)
	for _, field := range [][2]string{{"model", model}, {"response_format", "json"}, {"language", w.Language}, {"prompt", prompt}} {
		if field[1] != "" {
			_ = form.WriteField(field[0], field[1])
		}
	}
	// Servers go by the extension, and what a chat service calls a file is often wrong.
	file, _ := form.CreateFormFile("file", "voice."+cmp.Or(formatOf(recording), "ogg"))
	_, _ = file.Write(recording)
	_ = form.Close()
	return written.Bytes(), form.FormDataContentType()
}

// Check has half a second of silence transcribed.
func (w Whisper) Check(ctx context.Context) error {
	_, err := w.Hear(ctx, PCM{Rate: 16000, Data: make([]byte, 16000)}, nil)
	return err
}
