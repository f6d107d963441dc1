package senses_test

import (
	"encoding/json"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"errand/internal/chattest"
	"errand/internal/fake"
	"errand/internal/services/speech"
)

// TestSensesWithARealWhisper has Piper say each note, and sends it to Errand as a voice
// note. A line of notes.tsv is what is said, the reminder's text, and its time as one would type it.
// It reports how many came out right, since that depends on the models; docs/performance.md has the command.
func TestSensesWithARealWhisper(t *testing.T) {
	whisper := os.Getenv("REAL_WHISPER_URL")
	piper := os.Getenv("REAL_PIPER_URL")
	if whisper == "" || piper == "" {
		t.Skip("REAL_WHISPER_URL and REAL_PIPER_URL name no servers")
	}
	telegram := fake.NewTelegram(t)
	p := chattest.NewInstall(t, append(chattest.WithTelegram(telegram), "STT_BASE_URL="+whisper, "STT_LANGUAGE=en", "PIPER_URL="+piper)...).Serve()
	var turn struct {
		Reply   string
		Actions []struct {
			Tool string
			Due  time.Time
			Data json.RawMessage
		}
	}
	post := func(path, text string) {
		body, err := json.Marshal(map[string]string{"text": text})
		p.Must(err)
		turn.Actions = nil
		p.Must(json.Unmarshal(p.Request(http.MethodPost, path, string(body)), &turn))
	}
	hear := func(audio string) {
		request, err := http.NewRequest(http.MethodPost, p.URL+"/chat/file", strings.NewReader(audio))
		p.Must(err)
		request.Header = http.Header{"X-Assistant-Key": {chattest.Key}, "Content-Type": {"audio/mpeg"}}
		response, err := fake.Client().Do(request)
		p.Must(err)
		defer response.Body.Close()
		turn.Actions = nil
		p.Must(json.NewDecoder(response.Body).Decode(&turn))
	}
	post("/command", "Siobhan's birthday is March 3")
	post("/command", "Priya's birthday is May 9")

	notes, err := os.ReadFile("testdata/notes.tsv")
	p.Must(err)
	voice := speech.Voice{Server: speech.Server{BaseURL: piper, Client: fake.Client()}, Piper: true}
	right := 0
	all := 0
	for line := range strings.Lines(string(notes)) {
		note := strings.Split(strings.TrimSpace(line), "\t")
		post("/plan", "remind me to "+note[1]+" "+note[2])
		due := turn.Actions[0].Due
		audio, _, err := voice.Speak(t.Context(), note[0])
		p.Must(err)
		hear(string(audio))
		var got struct {
			Text string
			Due  time.Time
		}
		all++
		reminded := len(turn.Actions) == 1 && turn.Actions[0].Tool == "reminders.create"
		if reminded {
			_ = json.Unmarshal(turn.Actions[0].Data, &got) // one that was not made has no data, and counts as wrong
		}
		rightTime := got.Due.Sub(due).Abs() < 90*time.Second && strings.Contains(turn.Reply, "every") == strings.Contains(note[2], "every")
		if reminded && rightTime && strings.EqualFold(got.Text, note[1]) {
			right++
		} else {
			t.Logf("wrong: %s\n%s", note[0], turn.Reply)
		}
	}
	t.Logf("%d of %d came out right", right, all)
	if right < all/2 {
		t.Error("that is too few for the models to be the cause")
	}

	const wav = "RIFF\x24\x77\x01\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x80\x3e\x00\x00\x00\x7d\x00\x00\x02\x00\x10\x00data\x00\x77\x01\x00"
	hear(wav + strings.Repeat("\x00", 96000))
	chattest.ExpectText(t, turn.Reply, "I heard no request...")
	telegram.Say(1, "answer by voice: add task water the garden")
	telegram.Next(1)
	said := telegram.Next(1)
	hear(said.Voice + said.Document)
	t.Logf("a voice note of %d bytes, or a file of %d: %s", len(said.Voice), len(said.Document), turn.Reply)
	chattest.ExpectText(t, strings.ToLower(turn.Reply), "i heard...garden...")
}
