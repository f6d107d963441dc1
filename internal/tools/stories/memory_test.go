package stories_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"errand/internal/chattest"
	"errand/internal/fake"
)

func TestALongStoryIsRememberedInAPromptOfBoundedSize(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := chattest.New(t)
		h.Set("STORY_MODELS=openai/bard", "RATE_LIMIT=0")
		h.Model.Hook(func(r fake.ModelRequest) fake.ModelAnswer {
			if !strings.Contains(r.Prompt(), "You keep the memory") {
				return fake.ModelAnswer{Text: strings.Repeat("The road goes on. ", 40)}
			}
			if strings.Contains(r.Prompt(), "silver key") {
				return fake.ModelAnswer{Text: "You have a silver key."}
			}
			return fake.ModelAnswer{Text: "Nothing."}
		})
		h.Up()
		h.Say("", "start a story about a road")
		h.Say("", "I take the silver key")
		for n := range 25 {
			h.Say("", fmt.Sprint("I walk mile ", n))
		}
		var last string
		for _, r := range h.Model.Requests() {
			if r.Model != "bard" || len(r.Prompt()) > 8000 {
				t.Errorf("%s got %d bytes", r.Model, len(r.Prompt()))
			}
			if strings.Contains(r.Prompt(), "You are the Writer") {
				last = r.Prompt()
			}
		}
		chattest.ExpectText(t, last, "...You have a silver key...mile 23...mile 24...")
		if strings.Contains(last, "mile 3\n") {
			t.Error("an early scene is still whole")
		}
	})
}
