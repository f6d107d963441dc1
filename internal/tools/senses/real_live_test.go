//go:build integration

package senses_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"errand/internal/chattest"
	"errand/internal/fake"
	"errand/internal/services/speech"
	"errand/internal/voice/live"
)

func needed(t *testing.T, variable string) string {
	value := os.Getenv(variable)
	if value == "" {
		t.Skip("run it through .ci/speech")
	}
	return value
}

func TestIntegrationWithRealSpeechTheReferenceClientHoldsAConversation(t *testing.T) {
	python := needed(t, "TEST_WYOMING_PYTHON")
	s := chattest.Serve(t, "WYOMING_ADDR=127.0.0.1:0")
	said, err := exec.CommandContext(t.Context(), python, "testdata/wyoming_client.py", s.RoomAddress,
		"Put crème fraîche on the shopping list.", "Set a timer.", "Ten minutes.", "Show my notes.").CombinedOutput()
	t.Logf("%s", said)
	s.Must(err)
	chattest.ExpectText(t, string(said), "Errand en...\nHandled ...crème fraîche...\nHandled ...?\nHandled ...ring on the phone...\nNotHandled Here I can only...")
}

func TestIntegrationWithRealSpeechAVoiceNoteGoesThroughWyoming(t *testing.T) {
	voice := speech.Voice{Server: speech.Server{BaseURL: needed(t, "TEST_PIPER_URL"), Dial: fake.Dial}}
	s := chattest.Serve(t, "STT_BASE_URL="+needed(t, "TEST_WHISPER_URL"))
	note, format, err := voice.Speak(t.Context(), "Remind me to open the window in two hours.")
	s.Must(err)
	chattest.ExpectText(t, format+" "+sendFile(s, "audio/mpeg", string(note), ""), "mp3 I heard...✓ Reminder set...")
}

// asMicrophone returns some speech at a microphone's rate, with quiet around it, under a faint hiss.
func asMicrophone(t *testing.T, audio speech.PCM) []byte {
	const filter = "aresample=16000,adelay=1000,apad=pad_dur=1[said];anoisesrc=a=0.003:r=16000:seed=1[hiss];[said][hiss]amix=duration=first:normalize=0"
	ffmpeg := exec.CommandContext(t.Context(), "ffmpeg", "-v", "quiet", "-f", "wav", "-i", "pipe:0", "-filter_complex", filter, "-f", "s16le", "pipe:1")
	ffmpeg.Stdin = bytes.NewReader(audio.WAV())
	heard, err := ffmpeg.Output()
	if err != nil {
		t.Fatal(err)
	}
	return heard
}

type reminder struct {
	Text string
	Due  time.Time
}

// A line of live.tsv is what is said, the reminder's text, and its time as one would type it. The test reports how
// many came out right, since that depends on the models.
func TestIntegrationWithRealSpeechAccuracy(t *testing.T) {
	voice := speech.Voice{Server: speech.Server{BaseURL: needed(t, "TEST_PIPER_URL"), Dial: fake.Dial}}
	s := chattest.Serve(t, "STT_BASE_URL="+needed(t, "TEST_WHISPER_URL"), "TTS_BASE_URL="+voice.BaseURL)
	table, err := os.ReadFile("testdata/live.tsv")
	s.Must(err)
	var right int
	var delays []time.Duration
	for line := range strings.Lines(string(table)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		var typed struct{ Actions []reminder }
		s.Must(json.Unmarshal(s.Request(http.MethodPost, "/plan", fmt.Sprintf(`{"text":"remind me to %s %s"}`, fields[1], fields[2])), &typed))
		audio, err := voice.Say(t.Context(), fields[0])
		s.Must(err)

		c := call(t, s, "open")
		c.sound(asMicrophone(t, audio))
		start := time.Now()
		heard := c.until(live.Heard, live.Notice)
		if heard.Type == live.Notice {
			t.Fatalf("%s: %s", fields[0], heard.Text)
		}
		c.until(live.Clip)
		delays = append(delays, time.Since(start))
		c.socket.Close()

		var turns []struct {
			Reply   string
			Actions []struct{ Data json.RawMessage }
		}
		s.Must(json.Unmarshal(s.Request(http.MethodGet, "/history?limit=1", ""), &turns))
		var got reminder
		if len(turns[0].Actions) == 1 {
			_ = json.Unmarshal(turns[0].Actions[0].Data, &got) // anything but a reminder counts as wrong
		}
		isOnTime := got.Due.Sub(typed.Actions[0].Due).Abs() < 90*time.Second
		repeatsAlike := strings.Contains(turns[0].Reply, "every") == strings.Contains(fields[2], "every")
		if isOnTime && repeatsAlike && strings.EqualFold(got.Text, fields[1]) {
			right++
		} else {
			t.Logf("wrong: %s\nheard: %s\n%s", fields[0], heard.Text, turns[0].Reply)
		}
		s.Say("stop") // drops any question
	}
	slices.Sort(delays)
	t.Logf("%d of %d came out right; the reply began %v after the pause, at the median", right, len(delays), delays[len(delays)/2])
	if right < len(delays)/2 {
		t.Error("that is too few for the models to be the cause")
	}
}
