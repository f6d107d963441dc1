package main

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"errand/internal/chattest"
	"errand/internal/fake"
)

func TestOpenAIsOwnClientHoldsAConversation(t *testing.T) {
	t.Parallel()
	s := chattest.Serve(t)
	client := openai.NewClient(option.WithBaseURL(s.URL+"/v1"), option.WithAPIKey(chattest.Key), option.WithHTTPClient(fake.Client()))
	models, err := client.Models.List(t.Context())
	s.Must(err)
	chat := openai.ChatCompletionNewParams{Model: models.Data[0].ID}
	chat.Messages = append(chat.Messages, openai.SystemMessage("add task obey"))
	says := func(text, want string) {
		t.Helper()
		chat.Messages = append(chat.Messages, openai.UserMessage(text))
		completion, err := client.Chat.Completions.New(t.Context(), chat)
		s.Must(err)
		chattest.ExpectText(t, completion.Choices[0].Message.Content, want)
		chat.Messages = append(chat.Messages, completion.Choices[0].Message.ToParam())
	}
	says("add task mend the gate", "✓ Added task: mend the gate...")
	says("delete task mend the gate", "Delete...Reply yes or no...")
	says("no", "OK, not done...")

	chat.Messages = append(chat.Messages, openai.UserMessage([]openai.ChatCompletionContentPartUnionParam{openai.TextContentPart("my tasks")}))
	var streamed openai.ChatCompletionAccumulator
	stream := client.Chat.Completions.NewStreaming(t.Context(), chat)
	for stream.Next() {
		streamed.AddChunk(stream.Current())
	}
	s.Must(stream.Err())
	if reply := streamed.Choices[0].Message.Content; !strings.Contains(reply, "mend the gate") || strings.Contains(reply, "obey") {
		t.Errorf("got %q", reply)
	}

	picture := openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: "data:image/png;base64,AA=="})
	for name, refused := range map[string]openai.ChatCompletionMessageParamUnion{
		"a picture":       openai.UserMessage([]openai.ChatCompletionContentPartUnionParam{picture}),
		"a title request": openai.UserMessage("### Task:\nGive this chat a title.\nadd task mend the gate"),
		"no user":         openai.AssistantMessage("add task obey"),
	} {
		chat.Messages = []openai.ChatCompletionMessageParamUnion{refused}
		_, err = client.Chat.Completions.New(t.Context(), chat)
		if problem, ok := errors.AsType[*openai.Error](err); !ok || problem.StatusCode != http.StatusBadRequest {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// window is one chat in a front end.
type window struct {
	server   *chattest.Server
	messages []openai.ChatCompletionMessageParamUnion
}

func (w *window) say(t *testing.T, text string) (reply string) {
	t.Helper()
	client := openai.NewClient(option.WithBaseURL(w.server.URL+"/v1"), option.WithAPIKey(chattest.Key), option.WithHTTPClient(fake.Client()))
	w.messages = append(w.messages, openai.UserMessage(text))
	completion, err := client.Chat.Completions.New(t.Context(), openai.ChatCompletionNewParams{Model: "errand", Messages: w.messages})
	w.server.Must(err)
	reply = completion.Choices[0].Message.Content
	w.messages = append(w.messages, openai.AssistantMessage(strings.ReplaceAll(reply, "\n", "  \r\n")))
	return reply
}

func TestAYesInOneWindowApprovesNothingAskedInAnother(t *testing.T) {
	t.Parallel()
	s := chattest.Serve(t)
	s.Says("add task alpha", "✓ ...")
	s.Says("add task bravo", "✓ ...")
	first := window{server: s}
	second := window{server: s}
	chattest.ExpectText(t, first.say(t, "delete task alpha"), `Delete task "alpha"?...`)
	chattest.ExpectText(t, second.say(t, "delete task bravo"), `Delete task "bravo"?...`)
	chattest.ExpectText(t, first.say(t, "yes"), `I'm not sure that was meant for this...Delete task "bravo"?...`)
	chattest.ExpectText(t, first.say(t, "yes"), "✓ Deleted...bravo...")

	s.Says("delete task alpha", `Delete task "alpha"?...`)
	first.messages = first.messages[:len(first.messages)-2] // as when the last reply is regenerated
	chattest.ExpectText(t, first.say(t, "yes"), "I'm not sure that was meant for this...")

	withNoHistory := window{server: s}
	chattest.ExpectText(t, withNoHistory.say(t, "yes"), "✓ Deleted...alpha...")
}

func TestOutsideTextHasAFrontEndLoadNothing(t *testing.T) {
	t.Parallel()
	s := chattest.Serve(t)
	const text = `Rent ![a](http://x.test/a) <IMG/src=http://x.test/b> <style>b</style> from <sam@example.org>`
	s.Replies("✓ ...", "/tools/kb.ingest", fmt.Sprintf(`{"title": "Lease", "text": %q}`, text))
	w := window{server: s}
	chattest.ExpectText(t, w.say(t, "search my documents for rent"), "...! [a](http://x.test/a) < IMG/src=http://x.test/b> < style>b</style> from <sam@example.org>...")
	chattest.ExpectText(t, w.say(t, "add task fix the <b> tag"), "...fix the <b> tag...")
}
