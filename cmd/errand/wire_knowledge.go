package main

import (
	"strings"

	"errand/internal/llm"
	"errand/internal/services/webapi"
	"errand/internal/tools/knowledge"
	"errand/kb"
)

func (a *app) wireKnowledge() error {
	embedder, err := a.embedder()
	if err != nil {
		return err
	}
	family := knowledge.Family{Base: kb.New(a.db, embedder, a.log), Pages: a.pages(), ReadFile: a.hub.ReadFile, HasModel: a.model != nil}
	for _, pair := range a.Knowledge.Services {
		name, address, _ := strings.Cut(pair, "=")
		family.Services = append(family.Services, webapi.Service{Name: name, Setting: "KB_SERVICES", BaseURL: address, Client: a.client})
	}
	a.documents = family
	a.offer(family.Tools()...)
	a.senses, a.recallers = append(a.senses, knowledge.Sense()), append(a.recallers, family.Recall)
	a.workers = append(a.workers, family.Base.Run)
	return nil
}

// embedder returns a client of the embedding model, or nil if none is named.
func (a *app) embedder() (kb.Embedder, error) {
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
