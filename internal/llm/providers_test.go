package llm

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"errand/internal/fake"
)

func byEffort(r fake.ModelRequest) string { return r.Effort }

func TestOllamaModelThatMustThink(t *testing.T) {
	for name, tc := range map[string]struct{ refuses, want string }{
		"gpt-oss":  {"", `false,"low","low"`},
		"qwen3-vl": {`"low"`, `false,"low",true,true`},
	} {
		c, server := setup(t, Options{Model: "ollama/" + name})
		server.Hook(func(r fake.ModelRequest) fake.ModelAnswer {
			switch r.Effort {
			case "false":
				return fake.ModelAnswer{}
			case tc.refuses:
				return fake.ModelAnswer{Status: 400, Text: `think value "low" is not supported for this model`}
			}
			return fake.ModelAnswer{Text: "{}", Reasoning: "hmm", CutOff: r.MaxTokens < 2000}
		})
		for range 2 {
			if got, err := c.Complete(t.Context(), ask("hi")); got.Text != "{}" {
				t.Fatalf("%s: %v", name, err)
			}
		}
		if got := called(server, byEffort); got != tc.want {
			t.Errorf("%s was asked to think %s", name, got)
		}
	}
}

func TestAnEmptyAnswerFromAModelThatCannotThinkSaysSo(t *testing.T) {
	c, server := setup(t, Options{Model: "ollama/m"})
	server.Hook(func(r fake.ModelRequest) fake.ModelAnswer {
		if r.Effort == "false" {
			return fake.ModelAnswer{}
		}
		return fake.ModelAnswer{Status: 400, Text: `"m" does not support thinking`}
	})
	if _, err := c.Complete(t.Context(), ask("hi")); err == nil || !strings.Contains(err.Error(), "empty") {
		t.Errorf("got %v", err)
	}
}

func TestReasoningGetsMoreRoomAndThenAFallback(t *testing.T) {
	for _, o := range []Options{
		{Model: "openai/a"}, {Model: "anthropic/a"}, {Model: "gemini/a"}, {Model: "openrouter/a"},
		{Model: "openai/a", OpenAI: Endpoint{BaseURL: "http://127.0.0.1:8080"}},
	} {
		o.Fallbacks = []string{"ollama/b"}
		c, server := setup(t, o)
		thinking := fake.ModelAnswer{Reasoning: "hmm", CutOff: true}
		server.Queue(thinking, thinking, fake.ModelAnswer{Text: "{}"})
		got, err := c.Complete(t.Context(), ask("hi"))
		asked := server.Requests()
		if got.Text != "{}" || called(server, byModel) != "a,a,b" {
			t.Fatalf("%s: %v after %s", o.Model, err, called(server, byModel))
		}
		if asked[0].Effort != "low" || asked[1].MaxTokens < 3*asked[0].MaxTokens {
			t.Errorf("%s: effort %q, then from %d to %d tokens", o.Model, asked[0].Effort, asked[0].MaxTokens, asked[1].MaxTokens)
		}
	}
}

func TestRefusedTermsAreDroppedOnce(t *testing.T) {
	for complaint, refuses := range map[string]func(fake.ModelRequest) bool{
		"This model does not support the effort parameter.":           func(r fake.ModelRequest) bool { return r.Effort != "" },
		"No endpoints found that can handle the requested parameters": func(r fake.ModelRequest) bool { return r.Effort != "" },
		"max_tokens is too large: at most 4096":                       func(r fake.ModelRequest) bool { return r.MaxTokens > 4096 },
		"Your organization must be verified to stream this model":     func(r fake.ModelRequest) bool { return r.Stream },
	} {
		c, server := setup(t, Options{Model: "openrouter/m"})
		server.Hook(func(r fake.ModelRequest) fake.ModelAnswer {
			if refuses(r) {
				return fake.ModelAnswer{Status: 400, Text: complaint}
			}
			return fake.ModelAnswer{Text: "{}"}
		})
		req := ask("hi")
		req.Draft = func(string) {}
		_, first := c.Complete(t.Context(), req)
		_, second := c.Complete(t.Context(), req)
		if got := called(server, byFormat); errors.Join(first, second) != nil || got != "schema,schema,schema" {
			t.Errorf("%s: %v, %v, formats %q", complaint, first, second, got)
		}
	}
}

func TestWorkspaceIsNamedToAnthropicAlone(t *testing.T) {
	c, server := setup(t, Options{Model: "anthropic/a", Fallbacks: []string{"openai/b"}, AnthropicWorkspace: "wrkspc_1"})
	server.Queue(fake.ModelAnswer{Status: 404}, fake.ModelAnswer{Text: "{}"})
	_, err := c.Complete(t.Context(), ask("hi"))
	if got := called(server, func(r fake.ModelRequest) string { return r.Header.Get("anthropic-workspace-id") }); err != nil || got != "wrkspc_1," {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestClaudeThroughOpenRouterKeepsWithinItsUnions(t *testing.T) {
	var optional []string
	for i := range 20 {
		optional = append(optional, fmt.Sprintf(`"p%d":{"type":"string"}`, i))
	}
	c, server := setup(t, Options{Model: "openrouter/anthropic/claude"})
	server.Say("{}")
	req := ask("hi")
	req.Schema = []byte(`{"type":"object","additionalProperties":false,"properties":{` + strings.Join(optional, ",") + `}}`)
	if _, err := c.Complete(t.Context(), req); err != nil || called(server, byFormat) != "schema" {
		t.Errorf("%v: %s", err, server.Requests()[0].Refusal)
	}
}

func TestAStablePrefixIsCachedAndCostsLess(t *testing.T) {
	for name, tc := range map[string]struct {
		price    string
		marks    int
		microUSD int64
	}{
		"anthropic/m": {"1/0", 2, 280}, "openrouter/anthropic/m": {"1/0", 2, 280}, "openai/m": {"1/0", 0, 600}, "gemini/m": {"1/0/0.25", 0, 400},
	} {
		c, server := setup(t, Options{Model: name, Prices: name + "=" + tc.price})
		server.Queue(fake.ModelAnswer{Text: "ok", In: 1000, Cached: 800})
		got, err := c.Complete(t.Context(), Request{Messages: []Message{
			{Role: "system", Content: "a", Stable: true}, {Role: "user", Content: "b", Stable: true}, {Role: "user", Content: "c", Stable: true}, {Role: "user", Content: "d"},
		}})
		if err != nil || got.Usage.In != 1000 || got.Usage.Cached != 800 || got.Usage.MicroUSD != tc.microUSD {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
		r := server.Requests()[0]
		body := string(r.Body)
		marksLast := strings.Contains(body, `c","cache_control"`)
		if strings.Count(body, "cache_control") != tc.marks || marksLast != (tc.marks > 0) || r.Prompt() != "a\nb\n\nc\n\nd\n" {
			t.Errorf("%s: sent %s", name, body)
		}
	}
}

func TestAStreamIsShownAsItGrows(t *testing.T) {
	eachProvider(t, func(t *testing.T, _ string, c *Client, server *fake.Model) {
		var drafts []string
		req := ask("hi")
		req.Draft = func(text string) { drafts = append(drafts, text) }
		server.Queue(fake.ModelAnswer{Pieces: []string{"Air", " scatters"}, In: 7, Out: 3})
		got, err := c.Complete(t.Context(), req)
		if got.Text != "Air scatters" || got.Usage.In != 7 || got.Usage.Out != 3 || !slices.Equal(drafts, []string{"Air", "Air scatters"}) {
			t.Errorf("got %+v, %v, after %q", got, err, drafts)
		}
		server.Queue(fake.ModelAnswer{Pieces: []string{"{}"}, Breaks: true})
		if got, err := c.Complete(t.Context(), req); got.Text != "" || err == nil || !strings.Contains(err.Error(), "broke off") {
			t.Errorf("a broken stream gave %+v, %v", got, err)
		}
	})
}

func TestAProvidersMessageIsLoggedWithoutTheKey(t *testing.T) {
	var log bytes.Buffer
	c, server := setup(t, Options{Model: "openai/m", Log: slog.New(slog.NewTextHandler(&log, nil))})
	server.Queue(fake.ModelAnswer{Status: 401, Text: "Incorrect key provided: " + testKey + ".\nOr sk-v***cret."}, fake.ModelAnswer{Text: "ok"})
	_, err := c.Complete(t.Context(), ask("hi"))
	const want = "status 401: Incorrect key provided: *** Or ***"
	if got := c.Trouble(); got.Detail != want || got.Sentence != err.Error() || !strings.Contains(log.String(), want) {
		t.Errorf("kept %+v, and logged %s", got, &log)
	}
	if _, err := c.Complete(t.Context(), ask("hi")); err != nil || c.Trouble() != (Trouble{}) {
		t.Errorf("after an answer: %v, %+v", err, c.Trouble())
	}
}

func TestOllamaDoesNotPenaliseCopying(t *testing.T) {
	c, server := setup(t, Options{Model: "ollama/m"})
	server.Say("{}")
	if _, err := c.Complete(t.Context(), ask("hi")); err != nil {
		t.Fatal(err)
	}
	if body := string(server.Requests()[0].Body); !strings.Contains(body, `"repeat_penalty":1}`) {
		t.Error(body)
	}
}
