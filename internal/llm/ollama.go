package llm

import (
	"encoding/json"
	"net/http"
	"sync"
)

const (
	smallestWindow = 8192
	largestWindow  = 65536
	bytesPerToken  = 3 // fewer than usual, to be safe
)

// ollama speaks Ollama's native API, the only one on which the context window can be set.
type ollama struct {
	fixed int // the owner's choice of window, if any

	mu    sync.Mutex
	grown int
}

type ollamaRequest struct {
	Model    string          `json:"model"`
	Messages []wireMessage   `json:"messages"`
	Format   json.RawMessage `json:"format,omitempty"`
	// These three are on unless sent as false. Truncating would drop the start of a long prompt in silence.
	Stream   bool            `json:"stream"`
	Think    json.RawMessage `json:"think"`
	Truncate bool            `json:"truncate"`
	Options  struct {
		Window      int      `json:"num_ctx"`
		MaxTokens   int      `json:"num_predict"`
		Temperature *float64 `json:"temperature,omitempty"`
		// Ollama's own default penalises the last 64 tokens, which are the very words that a plan must copy.
		RepeatPenalty float64 `json:"repeat_penalty,omitempty"`
	} `json:"options"`
}

func (*ollama) schemaDialect() dialect { return dialectGrammar }

func (p *ollama) encode(c call, key string, header http.Header) ([]byte, error) {
	bearer(header, key)
	r := ollamaRequest{Model: c.model, Messages: wireMessages(c.messages, false), Stream: c.streams()}
	switch c.effort {
	case effortNone:
		r.Think = json.RawMessage("false")
	case effortLow:
		r.Think = json.RawMessage(`"low"`)
	case effortUsual:
		r.Think = json.RawMessage("true")
	}
	if c.image != nil {
		r.Messages[len(r.Messages)-1].Images = [][]byte{c.image.Content}
	}
	r.Options.Window = p.window(c)
	r.Options.MaxTokens = c.maxTokens
	if c.exact {
		r.Options.Temperature = new(0.0)
		r.Options.RepeatPenalty = 1
	}
	switch c.format {
	case formatSchema:
		r.Format = c.schema.json
	case formatJSON:
		r.Format = json.RawMessage(`"json"`)
	}
	return marshal(r)
}

// window grows in big steps and never shrinks, because each change makes Ollama load the model again.
func (p *ollama) window(c call) int {
	if p.fixed > 0 {
		return p.fixed
	}
	need := c.maxTokens
	if c.image != nil {
		need += imageTokens
	}
	for _, m := range c.messages {
		need += len(m.Content)/bytesPerToken + 8
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.grown = max(p.grown, smallestWindow)
	for p.grown < min(need, largestWindow) {
		p.grown *= 2
	}
	return p.grown
}

// read takes a whole answer, or a line of a stream.
func (*ollama) read(data []byte, a *answer) error {
	var r struct {
		Message    struct{ Content, Thinking string }
		Done       *bool
		DoneReason string `json:"done_reason"`
		In         int    `json:"prompt_eval_count"`
		Out        int    `json:"eval_count"`
		Error      string
	}
	if err := json.Unmarshal(data, &r); err != nil {
		return err
	}
	if r.Error != "" {
		return &refusal{status: http.StatusBadGateway, body: string(data)}
	}
	a.text.WriteString(r.Message.Content)
	a.reasoned = a.reasoned || r.Message.Thinking != ""
	a.in = r.In
	a.out = r.Out
	a.finished = r.Done == nil || *r.Done
	a.cutOff = r.DoneReason == "length" || !a.finished
	return nil
}
