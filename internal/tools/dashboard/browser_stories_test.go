//go:build integration

package dashboard_test

import (
	"net/http/httptest"
	"testing"

	"errand/internal/fake"
)

func TestIntegrationAMysteryIsPlayedAndRevealedOnItsPage(t *testing.T) {
	model := fake.NewModel()
	model.Say("The cook rowed him ashore.", "{}", "The lamp is out, and the door stands open.", "{}", "{}", "A pair of wet boots stands by the stove.", "{}")
	server := httptest.NewServer(model)
	defer server.Close()
	b := newBrowser(t, false, "LLM_MODEL=openai/m", "OPENAI_BASE_URL="+server.URL+"/v1")
	b.open("/stories")
	b.fill("#start textarea", "A lighthouse keeper has vanished")
	b.press("#start button", "Its truth is sealed")
	b.snap("stories-shelf")
	b.shows("#story-1", "A mystery")
	b.open("/stories?story=1")
	b.tap("#begin")
	b.shows("#scenes", "The lamp is out")
	b.fill("#move [name=text]", "I go into the kitchen")
	b.tap("#play")
	b.shows("#scenes", "wet boots")
	b.until(`document.querySelector("#move [name=text]").value === ""`)
	b.tap("#settings summary")
	b.snap("stories-story")
	b.press("#reveal", "ends that story")
	b.tap("#outcome .primary")
	b.shows("#truth", "The cook rowed him ashore.")
}
