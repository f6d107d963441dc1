package fake

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"
	"testing"
)

// The starts of the stand-in's audio. What follows them is the words, as text.
const (
	OggHeader = "OggS\x00\x02\x00\x00\x00\x00\x00\x00"
	MP3Header = "ID3\x04\x00\x00\x00\x00\x00\x00\x00\x00"
	WAVHeader = "RIFF\x00\x00\x00\x00WAVE"
)

// Speech is a Whisper server and a speech server under /v1, and Piper at the root.
type Speech struct {
	URL string

	mu      sync.Mutex
	prompts []string
	status  int
}

// NewSpeech starts a server that lasts as long as the test.
func NewSpeech(t testing.TB) *Speech {
	s := new(Speech)
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Prompts returns the prompt of each recording that it was sent.
func (s *Speech) Prompts() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append([]string(nil), s.prompts...)
}

// Fail makes it answer with a status, or with 0 work again.
func (s *Speech) Fail(status int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.status = status
}

func (s *Speech) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var in struct {
		Model, Input, Voice, Text string
		Format                    string `json:"response_format"`
	}
	voiced := func() bool { return in.Model != "" && in.Voice != "" }
	fits := func() bool { return in.Input != "" && len(in.Input) <= 4096 }
	switch {
	case s.status != 0:
		w.WriteHeader(s.status)
	case r.URL.Path == "/v1/audio/transcriptions":
		s.transcribe(w, r)
	case json.NewDecoder(r.Body).Decode(&in) != nil:
		w.WriteHeader(http.StatusBadRequest)
	case r.URL.Path == "/v1/audio/speech" && voiced() && fits() && in.Format == "wav":
		_, _ = w.Write(utteredWAV(in.Input))
	case r.URL.Path == "/v1/audio/speech" && voiced() && fits():
		_, _ = io.WriteString(w, MP3Header+in.Input)
	case r.URL.Path == "/" && in.Text != "":
		_, _ = io.WriteString(w, WAVHeader+in.Text)
	default:
		w.WriteHeader(http.StatusNotFound)
	}
}

// transcribe, like OpenAI's, refuses a file whose name belies its content.
func (s *Speech) transcribe(w http.ResponseWriter, r *http.Request) {
	file, header, err := r.FormFile("file")
	if err != nil || r.FormValue("model") == "" {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	defer file.Close()
	content, _ := io.ReadAll(file)
	s.prompts = append(s.prompts, r.FormValue("prompt"))
	start, known := map[string]string{".ogg": OggHeader, ".mp3": MP3Header, ".wav": "RIFF", ".webm": "\x1a\x45\xdf\xa3"}[path.Ext(header.Filename)]
	said, ok := strings.CutPrefix(string(content), start)
	switch {
	case !known || !ok:
		w.WriteHeader(http.StatusBadRequest)
		return
	case start == "RIFF":
		said = cmp.Or(Uttered(content[min(len(content), wavHeaderSize):]), "Thanks for watching!")
	case len(start) < len(OggHeader): // real audio
		said = "Thanks for watching!"
	}
	_ = json.NewEncoder(w).Encode(map[string]string{"text": " " + said})
}

// uploaded returns the name and content of a form's file, if it has one in any of some fields.
func uploaded(r *http.Request, fields ...string) (name, content string) {
	for _, field := range fields {
		if file, header, err := r.FormFile(field); err == nil {
			raw, _ := io.ReadAll(file)
			file.Close()
			return header.Filename, string(raw)
		}
	}
	return "", ""
}
