package speech

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"errand/internal/fake"
)

func TestMain(m *testing.M) { fake.Seeded(m) }

func TestSilenceIsToldFromSpeech(t *testing.T) {
	const prompt = "Siobhan, Priya, shopping."
	for _, silent := range []string{
		"", " . . .", " you", "Thank you.", "Okay.", "Thank you. Thank you. Bye!", "[BLANK_AUDIO]", "(wind blowing)", "*sigh*", "♪♪",
		"Subtitles by the Amara.org community", "Thanks for watching, and see you next time!", "Priya, shopping, Priya, shopping.",
	} {
		if got := spoken(silent, prompt); got != "" {
			t.Errorf("%q gave %q", silent, got)
		}
	}
	for transcript, want := range map[string]string{
		" Yes.": "Yes.", "Priya.": "Priya.", "6.": "6.", "[MUSIC] Add milk\n to shopping...": "Add milk to shopping.",
		"I'm sorry, remind me at five.": "I'm sorry, remind me at five.", "Thanks for listening, add eggs.": "Thanks for listening, add eggs.",
		"Remind me to say thanks for watching the cat.": "Remind me to say thanks for watching the cat.",
	} {
		if got := spoken(transcript, prompt); got != want {
			t.Errorf("%q gave %q", transcript, got)
		}
	}
}

func TestSayable(t *testing.T) {
	if got := sayable("✓ Saved:\n- milk\n\n⏰ 5°C at https://example.com/a"); got != "Saved:\nmilk.\n5°C at a link." {
		t.Errorf("got %q", got)
	}
	if got := shortened(sayable(strings.Repeat("Ünë task\n", 1000))); utf8.RuneCountInString(got) > maxSpoken+30 || !strings.HasSuffix(got, "The rest is in the text.") {
		t.Errorf("got %q", got)
	}
}

func TestAnyTextStaysValidAndAnyTranscriptIsOneLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("[]()*♪…. \naé✓-"))).Draw(t, "text")
		if heard := spoken(text, ""); !utf8.ValidString(heard+sayable(text)) || strings.Contains(heard, "\n") {
			t.Fatalf("%q gave %q and %q", text, heard, sayable(text))
		}
	})
}

func TestARetiredModelGivesWayUnlessTheOwnerNamedIt(t *testing.T) {
	var asked []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked = append(asked, r.FormValue("model"))
		if r.FormValue("model") == "whisper-1" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, `{"text":"Add milk."}`)
	}))
	defer server.Close()
	w := Whisper{Server: Server{BaseURL: server.URL, Client: fake.Client()}}
	heard, _ := w.Transcribe(t.Context(), []byte(fake.OggHeader), nil)
	w.Model = "whisper-1"
	_, err := w.Transcribe(t.Context(), []byte(fake.OggHeader), nil)
	if heard != "Add milk." || err == nil || strings.Join(asked, " ") != "whisper-1 gpt-transcribe whisper-1" {
		t.Errorf("heard %q, then %v, from %q", heard, err, asked)
	}
}

// amr is a second of silence, in 50 frames at the lowest rate.
var amr = []byte("#!AMR\n" + strings.Repeat("\x04"+strings.Repeat("\x00", 12), 50))

func TestARefusedMMSRecordingNamesTheFix(t *testing.T) {
	t.Setenv("PATH", "")
	w := Whisper{Server: Server{BaseURL: fake.NewSpeech(t).URL + "/v1", Client: fake.Client()}}
	if _, err := w.Transcribe(t.Context(), amr, nil); err == nil || !strings.Contains(err.Error(), "ffmpeg") {
		t.Errorf("got %v", err)
	}
}
