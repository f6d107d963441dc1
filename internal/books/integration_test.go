//go:build integration

package books

import (
	"os"
	"strings"
	"testing"

	"errand/internal/books/manuscript"
	"errand/internal/fake"
	"errand/internal/services/speech"
)

// TestIntegrationWithRealSpeechTheCheckTellsGoodTakesFromBad measures the threshold of a retake.
func TestIntegrationWithRealSpeechTheCheckTellsGoodTakesFromBad(t *testing.T) {
	voice := speech.Voice{Server: speech.Server{BaseURL: os.Getenv("TEST_PIPER_URL"), Dial: fake.Dial}}
	whisper := speech.Whisper{Server: speech.Server{BaseURL: os.Getenv("TEST_WHISPER_URL"), Dial: fake.Dial}}
	if voice.BaseURL == "" || whisper.BaseURL == "" {
		t.Skip("TEST_PIPER_URL and TEST_WHISPER_URL are not set")
	}
	passages, err := os.ReadFile("testdata/passages.txt")
	if err != nil {
		t.Fatal(err)
	}
	passes := func(audio speech.PCM, script string) bool {
		heard, err := whisper.Verbatim(t.Context(), audio)
		if err != nil {
			t.Fatal(err)
		}
		n := mistakes(script, heard)
		t.Logf("%d of %d letters differ: %s", n, len(letters(script)), heard)
		return isTolerable(n, script)
	}
	var whole, passed, cut, caught int
	for line := range strings.Lines(string(passages)) {
		script := manuscript.Spoken(strings.TrimSpace(line))
		audio, err := voice.Say(t.Context(), script)
		if err != nil {
			t.Fatal(err)
		}
		whole++
		if passes(audio, script) {
			passed++
		}
		const shortest = 80 // a third of less is only a word or two
		if len(script) < shortest {
			continue
		}
		cut++
		audio.Data = audio.Data[:len(audio.Data)/3&^1*2]
		if !passes(audio, script) {
			caught++
		}
	}
	t.Logf("%d of %d whole takes passed, and %d of %d that lacked their last third were caught", passed, whole, caught, cut)
	if passed < whole-2 || caught < cut-1 {
		t.Error("the check no longer tells them apart")
	}
}
