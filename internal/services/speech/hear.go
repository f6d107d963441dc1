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
	"net/http"
	"slices"
	"strings"
	"time"

	"errand/internal/services/webapi"
)

// Server is where a model that hears or speaks is served.
type Server struct {
	BaseURL, Key, Model string
	Client              *http.Client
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

// Whisper is a server with POST /audio/transcriptions.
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
	// Writing to memory cannot fail.
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for _, field := range [][2]string{{"model", w.Model}, {"response_format", "json"}, {"language", w.Language}, {"prompt", prompt}} {
		if field[1] != "" {
			_ = form.WriteField(field[0], field[1])
		}
	}
	// Servers go by the extension, and what a chat service calls a file is often wrong.
	file, _ := form.CreateFormFile("file", "voice."+cmp.Or(formatOf(recording), "ogg"))
	_, _ = file.Write(recording)
	_ = form.Close()

	s := w.service("The transcription server", "STT_BASE_URL, STT_API_KEY and STT_MODEL", 5*time.Minute) // a turn's deadline comes first
	s.Header.Set("Content-Type", form.FormDataContentType())
	raw, err := s.Call(ctx, http.MethodPost, "/audio/transcriptions", body.Bytes())
	switch {
	case refusedWith(err, http.StatusRequestEntityTooLarge):
		return "", errors.New("The transcription server found it too large, so send a shorter one.")
	case refusedWith(err, http.StatusBadRequest, http.StatusUnsupportedMediaType, http.StatusUnprocessableEntity):
		return "", errors.New("The transcription server couldn't play it. If that keeps happening, check STT_MODEL and STT_LANGUAGE.")
	case err != nil:
		return "", err
	}
	var answer struct{ Text *string }
	if json.Unmarshal(raw, &answer) != nil || answer.Text == nil {
		return "", s.Unreadable()
	}
	return spoken(*answer.Text, prompt), nil
}

// Check has half a second of silence transcribed.
func (w Whisper) Check(ctx context.Context) error {
	const header = "RIFF\xa4\x3e\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x80\x3e\x00\x00\x00\x7d\x00\x00\x02\x00\x10\x00data\x80\x3e\x00\x00"
	_, err := w.Transcribe(ctx, append([]byte(header), make([]byte, 16000)...), nil) // 16 kHz, 16 bits, mono
	return err
}

// formatOf returns the usual extension of some audio, by its first bytes, or "".
func formatOf(audio []byte) string {
	switch head := string(audio[:min(len(audio), 12)]); {
	case len(head) < 12:
	case head[:4] == "OggS":
		return "ogg"
	case head[:4] == "RIFF":
		return "wav"
	case head[:4] == "fLaC":
		return "flac"
	case head[:4] == "\x1a\x45\xdf\xa3":
		return "webm"
	case head[:5] == "#!AMR":
		return "amr"
	case head[4:8] == "ftyp":
		return "m4a"
	case head[0] == 0xff && head[1]&0xf6 == 0xf0:
		return "aac"
	case head[:3] == "ID3", head[0] == 0xff && head[1]&0xe0 == 0xe0:
		return "mp3"
	}
	return ""
}
