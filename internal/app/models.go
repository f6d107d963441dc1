package app

import (
	"context"
	"errors"
	"net/http"

	"errand/internal/config"
	"errand/internal/gateway"
	"errand/internal/llm"
	"errand/internal/secret"
	"errand/internal/services/speech"
	"errand/internal/tools/knowledge"
	"errand/internal/tools/senses"
	"errand/kb"
	"errand/registry"
	"errand/store"
	"errand/web"
)

// models are the clients of the models that the settings name. The others are nil.
type models struct {
	Model    *llm.Client // plans
	options  llm.Options // from which a story's model is made
	vision   *llm.Client
	embedder kb.Embedder
	whisper  *speech.Whisper
	voice    *speech.Voice
	waker    *speech.Waker
	priority *speech.Priority // of live speech over the rest; never nil
}

func newModels(settings config.Config, o Options, db *store.DB) (m models, err error) {
	options := modelOptions(settings.LLM, o.Client)
	options.Log = o.Log
	limit := gateway.HostedCap{Tokens: int64(settings.LLM.HostedDailyTokens), IsHosted: options.IsHosted}
	options.AllowHosted = func(ctx context.Context) error { return limit.Allow(ctx, db) }

	m.options = options
	if err := m.checkStoryModels(settings.Stories); err != nil {
		return m, err
	}
	m.Model = o.Model
	if m.Model == nil && options.Model != "" {
		m.Model, err = llm.New(options)
		if err != nil {
			return m, err
		}
	}
	m.embedder, err = newEmbedder(settings, o.Client)
	if err != nil {
		return m, err
	}
	m.priority = new(speech.Priority)
	m.whisper = newWhisper(settings.Senses, o.Client)
	m.waker = newWaker(settings.Senses, o.Client)
	m.voice, err = newVoice(settings.Senses, o.Client)
	if err != nil {
		return m, err
	}
	if settings.Senses.VisionModel != "" {
		options.Model = settings.Senses.VisionModel
		m.vision, err = llm.NewVision(options)
	}
	return m, err
}

func modelOptions(s config.LLM, client *http.Client) llm.Options {
	return llm.Options{
		Model: s.Model, Strong: s.Strong, Fallbacks: s.Fallbacks, Prices: s.Prices, ContextWindow: s.ContextWindow, Redact: s.Redact,
		OpenAI: llm.Endpoint(s.OpenAI), Anthropic: llm.Endpoint(s.Anthropic), OpenRouter: llm.Endpoint(s.OpenRouter),
		Gemini: llm.Endpoint(s.Gemini), Ollama: llm.Endpoint{BaseURL: s.OllamaHost}, Client: client,
		CountCost: s.DailyUSD > 0, AnthropicWorkspace: s.AnthropicWorkspace, Mask: secret.Mask,
	}
}

func newEmbedder(settings config.Config, client *http.Client) (kb.Embedder, error) {
	if settings.Knowledge.EmbedModel == "" {
		return nil, nil
	}
	s := settings.LLM
	embedder, err := llm.NewEmbedder(llm.Options{
		Model: settings.Knowledge.EmbedModel, Redact: s.Redact, Client: client,
		OpenAI: llm.Endpoint(s.OpenAI), OpenRouter: llm.Endpoint(s.OpenRouter),
		Gemini: llm.Endpoint(s.Gemini), Ollama: llm.Endpoint{BaseURL: s.OllamaHost},
	}, settings.Knowledge.EmbedBaseURL)
	return maskingEmbedder{embedder}, err
}

// maskingEmbedder keeps secrets from the embedding model, which has no use for them.
type maskingEmbedder struct{ kb.Embedder }

func (e maskingEmbedder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	masked := make([]string, len(texts))
	for i, text := range texts {
		masked[i] = secret.Mask(text)
	}
	return e.Embedder.Embed(ctx, masked)
}

func newWhisper(s config.Senses, client *http.Client) *speech.Whisper {
	if s.STTBaseURL == "" {
		return nil
	}
	return &speech.Whisper{Server: speech.Server{BaseURL: s.STTBaseURL, Key: s.STTKey, Model: s.STTModel, Client: client, Dial: dialerOf(client)}, Language: s.STTLanguage}
}

func newVoice(s config.Senses, client *http.Client) (*speech.Voice, error) {
	switch {
	case s.PiperURL != "" && s.TTSBaseURL != "":
		return nil, errors.New("TTS_BASE_URL and PIPER_URL are both set: keep the one that should speak")
	case s.PiperURL != "":
		return &speech.Voice{Server: speech.Server{BaseURL: s.PiperURL, Client: client, Dial: dialerOf(client)}, Name: s.TTSVoice, Piper: true}, nil
	case s.TTSBaseURL != "":
		server := speech.Server{BaseURL: s.TTSBaseURL, Key: s.TTSKey, Model: s.TTSModel, Client: client, Dial: dialerOf(client)}
		return &speech.Voice{Server: server, Name: s.TTSVoice, Performs: s.TTSTags}, nil
	}
	return nil, nil
}

// speak returns how the outbox makes audio, or nil.
func (m models) speak() func(context.Context, string) ([]byte, string, error) {
	if m.voice == nil {
		return nil
	}
	return m.voice.Speak
}

// transcribe returns how a scanned page is read, or nil.
func (m models) transcribe() knowledge.Transcribe {
	if m.vision == nil {
		return nil
	}
	return func(ctx context.Context, page []byte) (string, registry.Usage, error) {
		seen, err := m.vision.Transcribe(ctx, llm.Image{Type: "image/jpeg", Content: page})
		return seen.Text, registry.Usage(seen.Usage), err
	}
}

// look returns how a photo is read, or nil.
func (m models) look() senses.Look {
	if m.vision == nil {
		return nil
	}
	return func(ctx context.Context, mediaType string, picture []byte, request string) (string, registry.Usage, error) {
		seen, err := m.vision.Look(ctx, llm.Image{Type: mediaType, Content: picture}, request)
		return seen.Text, registry.Usage(seen.Usage), err
	}
}

// health says how each model that plans or sees is faring.
func (m models) health() (all []web.ModelHealth) {
	for _, client := range []*llm.Client{m.Model, m.vision} {
		if client == nil {
			continue
		}
		for _, one := range client.Alone() {
			trouble := one.Trouble()
			all = append(all, web.ModelHealth{Name: one.Name(), Problem: trouble.Sentence, Detail: trouble.Detail})
		}
	}
	return all
}
