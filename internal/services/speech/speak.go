package speech

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os/exec"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"errand/internal/services/webapi"
	"errand/internal/words"
)

const (
	maxSpoken    = 1500     // characters: under two minutes
	maxAudio     = 32 << 20 // bytes
	speakTimeout = 45 * time.Second
)

// Voice is a server with POST /audio/speech, Piper's own, or a Wyoming one.
type Voice struct {
	Server
	Name     string // of the voice; "" for the usual one, which is all that Piper's own server has
	Piper    bool
	Performs bool // it acts on delivery tags, such as [laugh]
}

// Speak returns the start of some text as a voice note, and the audio's usual extension.
func (v Voice) Speak(ctx context.Context, text string) (audio []byte, format string, err error) {
	audio, err = v.ask(ctx, shortened(v.script(text)), "mp3")
	if err != nil {
		return nil, "", err
	}
	format = formatOf(audio)
	if format == "wav" {
		if small, err := toMP3(ctx, audio, format); err == nil { // chat apps show no WAV as a voice note
			return small, "mp3", nil
		}
	}
	return audio, format, nil
}

// Say returns all of some text as raw audio, which is empty if the text has nothing to pronounce.
// Servers take about 4,000 characters at most, so cut a long text with Sentences.
func (v Voice) Say(ctx context.Context, text string) (PCM, error) {
	text = v.script(text)
	if len(bare(text)) == 0 {
		return PCM{}, nil
	}
	file, err := v.ask(ctx, text, "wav")
	if err != nil {
		return PCM{}, err
	}
	audio, err := decode(ctx, file, 24000)
	if errors.Is(err, exec.ErrNotFound) {
		return PCM{}, errors.New("The speech server sent no plain WAV. The owner can install ffmpeg, which converts it.")
	}
	if err != nil || len(audio.Data) == 0 {
		return PCM{}, webapi.Outagef("The speech server sent no audio that I could read.")
	}
	return audio, nil
}

// WithoutTags returns the words of a text that a voice pronounces, less its delivery tags.
func WithoutTags(text string) string { return words.WithoutTags(text) }

// script is what the server is given of some text.
func (v Voice) script(text string) string {
	if !v.Performs {
		text = WithoutTags(text)
	}
	return sayable(text)
}

// ask returns an audio file, in the format that is wanted if the server has a choice.
func (v Voice) ask(ctx context.Context, text, format string) (audio []byte, err error) {
	ctx, cancel := context.WithTimeout(ctx, speakTimeout)
	defer cancel()
	s := v.service("The speech server", "TTS_BASE_URL, TTS_API_KEY, TTS_MODEL and TTS_VOICE", speakTimeout)
	s.Limit = maxAudio
	switch {
	case v.isWyoming():
		audio, err = v.askWyoming(ctx, text)
	case v.Piper:
		audio, err = askPiper(ctx, s, text)
	default:
		audio, err = v.withModel("tts-1", "gpt-4o-mini-tts", func(model string) ([]byte, error) {
			body, _ := json.Marshal(speechRequest{Model: model, Input: text, Voice: cmp.Or(v.Name, "alloy"), Format: format}) // strings always encode
			return s.Call(ctx, http.MethodPost, "/audio/speech", body)
		})
	}
	if err == nil && formatOf(audio) == "" {
		return nil, s.Unreadable()
	}
	return audio, err
}

type speechRequest struct {
	Model  string `json:"model,omitempty"`
	Input  string `json:"input,omitempty"`
	Voice  string `json:"voice,omitempty"`
	Format string `json:"response_format,omitempty"`
	Text   string `json:"text,omitempty"` // Piper's
}

func askPiper(ctx context.Context, s webapi.Service, text string) ([]byte, error) {
	s.Name = "Piper"
	s.Setting = "PIPER_URL"
	body, _ := json.Marshal(speechRequest{Text: text}) // a string always encodes
	audio, err := s.Call(ctx, http.MethodPost, "/synthesize", body)
	if refusedWith(err, http.StatusNotFound, http.StatusMethodNotAllowed) { // earlier versions speak at the root
		return s.Call(ctx, http.MethodPost, "/", body)
	}
	return audio, err
}

// Check has a word spoken.
func (v Voice) Check(ctx context.Context) error {
	_, _, err := v.Speak(ctx, "OK")
	return err
}

// sayable leaves out what a voice would stumble on, and ends each line so that it pauses there.
func sayable(text string) string {
	var said []string
	unmarked := strings.NewReplacer("**", "", "`", "", "](", " ").Replace(text)
	for line := range strings.Lines(unmarked) {
		fields := strings.Fields(strings.Map(func(r rune) rune {
			symbol := unicode.Is(unicode.So, r) && r != '°'
			if r == '•' || r == '\uFE0F' || symbol {
				return ' '
			}
			return r
		}, line))
		for i, field := range fields {
			if strings.Contains(field, "://") {
				fields[i] = "a link"
			}
		}
		if len(fields) > 0 && strings.Trim(fields[0], "-*#>") == "" { // a bullet, a heading or a quotation
			fields = fields[1:]
		}
		line = strings.Join(fields, " ")
		if line == "" {
			continue
		}
		if last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(line, `"'”’)`)); !strings.ContainsRune(".,;:?!…。！？", last) {
			line += "."
		}
		said = append(said, line)
	}
	return strings.Join(said, "\n")
}

// shortened keeps a voice note to a length that people will listen to.
func shortened(text string) string {
	all := []rune(text)
	if len(all) <= maxSpoken {
		return string(all)
	}
	start := string(all[:maxSpoken])
	if end := strings.LastIndexAny(start, ".?!\n"); end > len(start)/2 {
		start = start[:end+1]
	}
	return start + " The rest is in the text."
}

// Plain returns the start of some text, for a device that has a voice of its own.
func Plain(text string) string { return shortened(Voice{}.script(text)) }
