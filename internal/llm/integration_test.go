//go:build integration

package llm

import (
	"encoding/json"
	"errors"
	"os"
	"testing"

	"errand/internal/fake"
)

// TestRealServer needs a Chat Completions server on loopback, such as llama.cpp's, at LLM_TEST_URL.
func TestRealServer(t *testing.T) {
	base := os.Getenv("LLM_TEST_URL")
	if base == "" {
		t.Skip("LLM_TEST_URL is not set")
	}
	c, err := New(Options{Model: "openai/local", OpenAI: Endpoint{BaseURL: base}, Client: fake.Client()})
	if err != nil {
		t.Fatal(err)
	}
	// The prompt never describes the plan, so only the schema can give the answer its shape.
	req := ask("Find my notes about the boiler.")
	got, err := c.Complete(t.Context(), req)
	var plan struct{ Actions *[]struct{ Tool string } }
	if err != nil || json.Unmarshal([]byte(got.Text), &plan) != nil || plan.Actions == nil || got.Usage.In == 0 || got.Usage.Out == 0 {
		t.Fatalf("got %+v, %v", got, err)
	}
	t.Logf("%+v", got)
	req.MaxTokens = 2
	if got, err := c.Complete(t.Context(), req); !errors.Is(err, ErrCutOff) || got.Text != "" {
		t.Errorf("got %+v, %v", got, err)
	}
}
