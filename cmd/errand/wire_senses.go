package main

import (
	"context"
	"errors"

	"errand/internal/llm"
	"errand/internal/services/speech"
	"errand/internal/tools/senses"
	"errand/registry"
)

func (a *app) wireSenses() error {
	if a.Senses.TTSBaseURL != "" && a.Senses.PiperURL != "" {
		return errors.New("TTS_BASE_URL and PIPER_URL are both set: keep the one that should speak")
	}
	vision, err := a.vision()
	if err != nil {
		return err
	}
	var look senses.Look
	if vision != nil {
		look = func(ctx context.Context, mediaType string, picture []byte, request string) (string, registry.Usage, error) {
			seen, err := vision.Look(ctx, llm.Image{Type: mediaType, Content: picture}, request)
			return seen.Text, registry.Usage(seen.Usage), err
		}
	}
	a.senses = append(a.senses, senses.Hearing(a.whisper(), a.hub.ReadFile), senses.Sight(look, a.hub.ReadFile))
	a.aloud = senses.Aloud{HasVoice: a.voice() != nil, Speaks: a.hub.Speaks, Allowlist: a.tools}
	a.offer(a.aloud.Tools()...)
	return nil
}

// whisper returns the transcription server, or nil if none is named.
func (a *app) whisper() *speech.Whisper {
	s := a.Senses
	if s.STTBaseURL == "" {
		return nil
	}
	return &speech.Whisper{Server: speech.Server{BaseURL: s.STTBaseURL, Key: s.STTKey, Model: s.STTModel, Client: a.client}, Language: s.STTLanguage}
}

// voice returns the speech server, or nil if none is named.
func (a *app) voice() *speech.Voice {
	switch s := a.Senses; {
	case s.PiperURL != "":
		return &speech.Voice{Server: speech.Server{BaseURL: s.PiperURL, Client: a.client}, Piper: true}
	case s.TTSBaseURL != "":
		return &speech.Voice{Server: speech.Server{BaseURL: s.TTSBaseURL, Key: s.TTSKey, Model: s.TTSModel, Client: a.client}, Name: s.TTSVoice}
	}
	return nil
}

// speak returns how the outbox makes audio, or nil.
func (a *app) speak() func(context.Context, string) ([]byte, string, error) {
	if voice := a.voice(); voice != nil {
		return voice.Speak
	}
	return nil
}

// vision returns a client of the model that reads photos, or nil if none is named.
func (a *app) vision() (*llm.Client, error) {
	if a.Senses.VisionModel == "" {
		return nil, nil
	}
	o := a.modelOptions()
	o.Model = a.Senses.VisionModel
	return llm.NewVision(o)
}

func (a *app) senseChecks() (checks []check) {
	if whisper := a.whisper(); whisper != nil {
		checks = append(checks, check{"transcription", whisper.Check})
	}
	if voice := a.voice(); voice != nil {
		checks = append(checks, check{"speech", voice.Check})
	}
	if vision, _ := a.vision(); vision != nil { // wiring has reported any error
		checks = append(checks, check{"vision", vision.CheckSight})
	}
	return checks
}
