package main

import "errand/internal/llm"

func (a *app) wireKnowledge() error {
	_, err := a.embedder()
	return err
}

// embedder returns a client of the embedding model, or nil if none is named.
func (a *app) embedder() (*llm.Embedder, error) {
	if a.Knowledge.EmbedModel == "" {
		return nil, nil
	}
	s := a.LLM
	return llm.NewEmbedder(llm.Options{
		Model: a.Knowledge.EmbedModel, Redact: s.Redact, Client: a.client,
		OpenAI: llm.Endpoint(s.OpenAI), OpenRouter: llm.Endpoint(s.OpenRouter),
		Gemini: llm.Endpoint(s.Gemini), Ollama: llm.Endpoint{BaseURL: s.OllamaHost},
	}, a.Knowledge.EmbedBaseURL)
}
