package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errand/internal/chattest"
	"errand/internal/fake"
)

const (
	plantedSecret = "xylophagist"
	plantedTruth  = `{"characters":[{"name":"Mrs Pike","appears":"the cook","really":"the ` + plantedSecret + ` who sank the ferry"}],` +
		`"acts":["Arrival","The storm","Low tide"],"clues":[{"clue":"wet boots","reveals":"she was on the jetty"}],"giveaways":["` + plantedSecret + `"]}`
)

// carelessDirector puts the secret wherever it can, and so does its server when it fails.
func carelessDirector(r fake.ModelRequest) fake.ModelAnswer {
	prompt := r.Prompt()
	switch {
	case strings.Contains(prompt, "Invent its hidden truth"):
		return fake.ModelAnswer{Text: plantedTruth}
	case strings.Contains(prompt, "break the server"):
		return fake.ModelAnswer{Status: 400, Text: "cannot answer: " + plantedSecret}
	case strings.Contains(prompt, "Brief the Writer") && strings.Contains(prompt, "think aloud"):
		return fake.ModelAnswer{Text: "Since she is the " + plantedSecret + ", I should be careful."}
	case strings.Contains(prompt, "Brief the Writer"):
		return fake.ModelAnswer{Text: `{"behaviour":["Mrs Pike twists her apron because she did it","The ` + plantedSecret + ` hums"],"decoy":"A gull limps"}`}
	case strings.Contains(prompt, "Review the Writer"):
		return fake.ModelAnswer{Text: `{"revise":true,"passage":"it shows the ` + plantedSecret + `"}`}
	case strings.Contains(prompt, "## Revision"):
		return fake.ModelAnswer{Text: "The kitchen is <b>quiet</b>."}
	}
	return fake.ModelAnswer{Text: "A first draft."}
}

func TestAMysterysSecretIsNowhereUntilItsReveal(t *testing.T) {
	model := fake.NewModel()
	model.Hook(carelessDirector)
	server := httptest.NewServer(model)
	defer server.Close()
	i := newInstall(t, "LLM_MODEL=openai/m", "OPENAI_BASE_URL="+server.URL+"/v1", "LOG_LEVEL=debug")
	p := i.serve()
	var turn struct {
		Confirmation struct{ ID int64 }
		Actions      []struct {
			Data struct{ Seal, Document string }
		}
	}
	i.must(json.Unmarshal(p.request("POST", "/tools/stories.start", `{"premise":"a ferry sinks","mode":"mystery"}`), &turn))
	seal := turn.Actions[0].Data.Seal
	p.replies("📖 The kitchen is <b>quiet</b>.", "/tools/stories.play", `{"story":"1","text":"I go in"}`)
	p.says("continue the mystery", "You're back...")
	p.says("think aloud", "📖 The kitchen...")
	p.says("break the server", "The story is as it was...")
	p.says("leave the story", "✓ You've left...")
	p.says("export the story", "Here is...")

	places := map[string]string{}
	for _, path := range []string{"/stories", "/stories?story=1", "/stories/1/export", "/files/1", "/history", "/activity", "/status", "/health"} {
		places[path] = string(p.request("GET", path, ""))
	}
	chattest.ExpectText(t, places["/stories?story=1"], "..."+seal+"...I go in...The kitchen is &lt;b&gt;quiet...")
	p.kill()
	places["the log"] = p.log.String()
	export, err := i.run("export")
	i.must(err)
	places["the export"] = export
	i.must(filepath.WalkDir(i.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		places[path] = string(content)
		return err
	}))
	for place, content := range places {
		for _, hidden := range []string{plantedSecret, "twists her apron", "A first draft"} {
			if strings.Contains(content, hidden) {
				t.Errorf("%s has %q", place, hidden)
			}
		}
	}
	var writers []string
	for _, r := range model.Requests() {
		if !strings.HasPrefix(r.Prompt(), "You are the Director") {
			writers = append(writers, r.Prompt())
		}
	}
	if all := strings.Join(writers, "\n"); len(writers) != 4 || strings.Contains(all, plantedSecret) || strings.Contains(all, "she did it") {
		t.Fatalf("the Writer's %d requests were: %s", len(writers), all)
	}
	chattest.ExpectText(t, writers[0], "...Mrs Pike: the cook...Mrs Pike twists her apron...")
	chattest.ExpectText(t, writers[0], "...A gull limps...")

	p = i.serve()
	i.must(json.Unmarshal(p.request("POST", "/tools/stories.reveal", `{"story":"1"}`), &turn))
	i.must(json.Unmarshal(p.request("POST", "/confirm", fmt.Sprintf(`{"id":%d,"approve":true}`, turn.Confirmation.ID)), &turn))
	document := turn.Actions[0].Data.Document
	if sum := fmt.Sprintf("%x", sha256.Sum256([]byte(document))); sum != seal {
		t.Errorf("the document's digest is %s, and the seal %s", sum, seal)
	}
	chattest.ExpectText(t, document, "Mrs Pike..."+plantedSecret+"...Act 3: Low tide...Salt: ...")
	chattest.ExpectText(t, string(p.request("GET", "/stories/1/export", "")), "a ferry sinks...> I go in..."+document+"...")
	p.says("continue the story", "...that story is over.")
}
