package story

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"errand/internal/llm"
	"errand/internal/ticks"
)

// maxTokens leaves room for a model that reasons first.
const maxTokens = 3000

// Model is a story's model, for one turn.
type Model struct {
	Options llm.Options
	Used    []llm.Usage // by each call so far
}

// Ask returns the model's answer, with no receipt tick and no reminder's clock. The schema may be "". Its error is a sentence.
func (m *Model) Ask(ctx context.Context, instructions, material, schema string) (string, error) {
	client, err := llm.New(m.Options)
	if err != nil {
		return "", err
	}
	request := llm.Request{Messages: []llm.Message{{Role: "system", Content: instructions}, {Role: "user", Content: material}}, MaxTokens: maxTokens}
	if schema != "" {
		request.Schema = json.RawMessage(schema)
	}
	answer, err := client.Complete(ctx, request)
	m.Used = append(m.Used, answer.Usage)
	text := strings.TrimSpace(ticks.Drop(strings.ReplaceAll(answer.Text, "⏰", "")))
	if err == nil && text == "" {
		err = errors.New("The model wrote nothing. Try again.")
	}
	return text, err
}
