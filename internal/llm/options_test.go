package llm

import (
	"strings"
	"testing"
)

func TestBadOptionsNameTheSetting(t *testing.T) {
	for setting, o := range map[string]Options{
		"LLM_MODEL":           {Model: "qwen3"},
		"LLM_STRONG_MODEL":    {Model: "ollama/m", Strong: "acme/m"},
		"LLM_FALLBACK_MODELS": {Model: "ollama/m", Fallbacks: []string{"ollama/"}},
		"LLM_PRICES":          {Model: "ollama/m", Prices: "ollama/m=NaN/1"},
		"ANTHROPIC_API_KEY":   {Model: "anthropic/m"},
		"GEMINI_API_KEY":      {Model: "gemini/m", Gemini: Endpoint{Key: "secret\nx"}},
		"OPENAI_BASE_URL":     {Model: "openai/m", OpenAI: Endpoint{BaseURL: "user:secret@box/v1"}},
		"OLLAMA_HOST":         {Model: "ollama/m", Ollama: Endpoint{BaseURL: "ftp://box"}},
	} {
		if _, err := New(o); err == nil || !strings.Contains(err.Error(), setting) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v", setting, err)
		}
	}
}

func TestAddresses(t *testing.T) {
	for _, tc := range []struct {
		model, base, url string
		local            bool
	}{
		{"ollama/m", "0.0.0.0", "http://127.0.0.1:11434/api/chat", true},
		{"ollama/m", "box:8000", "http://box:8000/api/chat", true},
		{"ollama/m", "[::1]", "http://[::1]:11434/api/chat", true},
		{"ollama/m", "https://ai.example.com/v1/", "https://ai.example.com/api/chat", false},
		{"ollama/m:120b-cloud", "", "http://127.0.0.1:11434/api/chat", false},
		{"openai/m", "http://192.168.1.9:8080/v1/", "http://192.168.1.9:8080/v1/chat/completions", true},
		{"anthropic/m", "http://localhost:9", "http://localhost:9/v1/messages", false},
	} {
		at := Endpoint{BaseURL: tc.base}
		m, err := Options{Ollama: at, OpenAI: at, Anthropic: at}.model("LLM_MODEL", tc.model)
		if err != nil || m.url != tc.url || m.local != tc.local {
			t.Errorf("%+v: got %+v, %v", tc, m, err)
		}
	}
}
