package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"errand/channels/httpapi"
)

// These routes speak OpenAI's Chat Completions, so that any chat front end can be a channel.

const (
	completionsModel  = "errand"
	completionsPrefix = "/v1/"
)

// completionError is a problem in the only form that OpenAI's clients read.
type completionError struct {
	Error completionProblem `json:"error"`
}

type completionProblem struct {
	Message string `json:"message"`
	Type    string `json:"type"`
}

type completionRequest struct {
	Messages []completionMessage `json:"messages"`
	Stream   bool                `json:"stream,omitempty"`
}

type completionMessage struct {
	Role    string          `json:"role"`
	Content json.RawMessage `json:"content"`
}

type completionJSON struct {
	ID      string             `json:"id"`
	Object  string             `json:"object"`
	Created int64              `json:"created"`
	Model   string             `json:"model"`
	Choices []completionChoice `json:"choices"`
	Usage   completionUsage    `json:"usage"`
}

type completionChoice struct {
	Index        int              `json:"index"`
	Message      *completionReply `json:"message,omitempty"`
	Delta        *completionReply `json:"delta,omitempty"`
	FinishReason string           `json:"finish_reason"`
}

type completionReply struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type completionUsage struct {
	Prompt     int `json:"prompt_tokens"`
	Completion int `json:"completion_tokens"`
	Total      int `json:"total_tokens"`
}

type modelsJSON struct {
	Object string      `json:"object"`
	Data   []modelJSON `json:"data"`
}

type modelJSON struct {
	ID      string `json:"id"`
	Object  string `json:"object"`
	Created int64  `json:"created"`
	OwnedBy string `json:"owned_by"`
}

func (s *server) completionRoutes() []route {
	return []route{
		{method: http.MethodPost, path: "/v1/chat/completions", handle: s.complete, in: shapeOf[completionRequest](), out: shapeOf[completionJSON](),
			about: "Send the last user message as a turn, in OpenAI's form."},
		{method: http.MethodGet, path: "/v1/models", handle: listModels, out: shapeOf[modelsJSON](),
			about: "Name Errand as the one model, for a chat front end."},
	}
}

func listModels(c echo.Context) error {
	return c.JSON(http.StatusOK, modelsJSON{Object: "list", Data: []modelJSON{{ID: completionsModel, Object: "model", OwnedBy: completionsModel}}})
}

func (s *server) complete(c echo.Context) error {
	c.Response().Header().Set("X-Should-Retry", "false") // or OpenAI's clients send a message again after a 5xx, and it runs twice
	raw, err := body(c, maxArguments, refuse(http.StatusRequestEntityTooLarge, "the conversation is over %d MB: start a new one", maxArguments>>20))
	if err != nil {
		return err
	}
	var in completionRequest
	if json.Unmarshal(raw, &in) != nil {
		return refuse(http.StatusBadRequest, `the body is no chat request: send JSON such as {"messages": [{"role": "user", "content": "show my tasks"}]}`)
	}
	text, err := in.text()
	if err != nil {
		return err
	}
	turn, err := s.submit(c, httpapi.Request{Text: text, Above: in.replyAbove(), ID: c.Request().Header.Get("Idempotency-Key")})
	if err != nil {
		return err
	}
	whole, err := loadRecord(s.read(c), caller(c), turn.ID)
	if err != nil {
		return err
	}
	if in.Stream {
		return streamCompletion(c, completionOf(whole))
	}
	return c.JSON(http.StatusOK, completionOf(whole))
}

// text is the last user message. Errand keeps its own history, so no other is run.
func (r completionRequest) text() (string, error) {
	for _, m := range slices.Backward(r.Messages) {
		if m.Role != "user" {
			continue
		}
		text, err := m.text()
		if err != nil {
			return "", err
		}
		// Open WebUI asks so for a title or tags, quoting the chat, whose requests must not run again.
		if strings.HasPrefix(text, "### Task:") {
			return "", refuse(http.StatusBadRequest, "that is the front end's own prompt, and no person's message: give it another model for titles, tags and documents")
		}
		return text, checkText(text)
	}
	return "", refuse(http.StatusBadRequest, `there is no message whose "role" is "user": send one`)
}

// replyAbove is the assistant's last text before the last user message, or "".
func (r completionRequest) replyAbove() string {
	isAbove := false
	for _, m := range slices.Backward(r.Messages) {
		isAbove = isAbove || m.Role == "user"
		if isAbove && m.Role == "assistant" {
			text, _ := m.text() // one that is not text is none of Errand's
			return text
		}
	}
	return ""
}

// text reads content that is a string, or a list of parts.
func (m completionMessage) text() (text string, err error) {
	if json.Unmarshal(m.Content, &text) == nil {
		return text, nil
	}
	var parts []struct{ Type, Text string }
	if json.Unmarshal(m.Content, &parts) != nil {
		return "", refuse(http.StatusBadRequest, `"content" has the wrong type: send a string, or a list of text parts`)
	}
	var texts []string
	for _, part := range parts {
		if cmp.Or(part.Type, "text") != "text" {
			return "", refuse(http.StatusBadRequest, "this route takes only text: send a picture or a file by the dashboard, or to POST /chat/file")
		}
		texts = append(texts, part.Text)
	}
	return strings.Join(texts, "\n"), nil
}

func completionOf(r record) completionJSON {
	reply := r.Reply
	if r.Outside {
		reply = withoutEmbeds(reply)
	}
	if len(r.Enclosed) > 0 {
		reply += "\nThis chat carries no files, so open it from Chat in the dashboard."
	}
	return completionJSON{
		ID: fmt.Sprintf("chatcmpl-%d", r.ID), Object: "chat.completion", Created: r.CreatedAt.Unix(), Model: completionsModel,
		Choices: []completionChoice{{Message: &completionReply{Role: "assistant", Content: reply}, FinishReason: "stop"}},
		Usage:   completionUsage{Prompt: r.TokensIn, Completion: r.TokensOut, Total: r.TokensIn + r.TokensOut},
	}
}

// withoutEmbeds breaks Markdown's pictures and HTML's tags with a space. A front end would load their addresses
// unasked, and outside text can have a model put private words in one.
func withoutEmbeds(reply string) string {
	tag := regexp.MustCompile(`(?i)<([a-z][a-z0-9-]*[\s/>])`)
	return tag.ReplaceAllString(strings.ReplaceAll(reply, "![", "! ["), "< $1")
}

// streamCompletion sends the committed reply as one chunk. A draft could not be taken back in this form.
func streamCompletion(c echo.Context, completion completionJSON) error {
	completion.Object = "chat.completion.chunk"
	completion.Choices = []completionChoice{{Delta: completion.Choices[0].Message, FinishReason: "stop"}}
	chunk, err := json.Marshal(completion)
	if err != nil {
		return err
	}
	startEvents(c)
	_, err = fmt.Fprintf(c.Response(), "data: %s\n\ndata: [DONE]\n\n", chunk)
	return err
}
