//go:build integration

package dashboard_test

import (
	"encoding/binary"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"errand/internal/chattest"
	"errand/internal/fake"
	"errand/internal/services/speech"
)

// tapSpeaker keeps every sample that the page hands to its loudspeaker, and counts the clips.
const tapSpeaker = `(() => {
	Object.assign(window, { played: [], clips: 0 });
	const { start } = AudioBufferSourceNode.prototype;
	AudioBufferSourceNode.prototype.start = function () {
		for (const sample of this.buffer.getChannelData(0)) played.push(Math.round(sample * 32768));
		window.playedRate = this.buffer.sampleRate;
		clips++;
		start.call(this);
	};
	return true;
})()`

// played returns what the page has played since it was last asked.
func (b browser) played() (audio speech.PCM) {
	samples, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]int16](`played.splice(0)`))
	b.Must(err)
	audio.Rate, err = chromedp.Run(b.ctx, chromedp.Evaluate[int](`playedRate`))
	b.Must(err)
	audio.Data, err = binary.Append(nil, binary.LittleEndian, samples)
	b.Must(err)
	return audio
}

// microphone returns the flag that has Chromium hear some audio, once.
func microphone(t *testing.T, audio speech.PCM) chromedp.ExecAllocatorOption {
	path := filepath.Join(t.TempDir(), "microphone.wav")
	if err := os.WriteFile(path, audio.WAV(), 0o600); err != nil {
		t.Fatal(err)
	}
	return chromedp.Flag("use-file-for-fake-audio-capture", path+"%noloop")
}

func (b browser) talk(mode string) {
	b.open("/chat")
	b.until(tapSpeaker)
	b.set("#voice-mode", mode)
	b.tap("#voice-start")
}

func TestIntegrationTheReaderReadsReplaysAndRetakes(t *testing.T) {
	server := fake.NewSpeech(t)
	b := newBrowser(t, false, "TTS_BASE_URL="+server.URL+"/v1")
	b.Say("add tea and jam to the shopping list")
	b.open("/chat")
	b.until(tapSpeaker)
	b.tap("article:last-of-type .listen")
	b.until(`[...(CSS.highlights.get("spoken") ?? [])].join().includes("jam")`)
	b.snap("reader")
	const stopped = `document.getElementById("reader-bar").dataset.state === "stopped"`
	b.until(stopped)
	take := fake.Uttered(b.played().Data)
	chattest.ExpectText(t, take, "Added...jam...")

	server.Fail(http.StatusServiceUnavailable) // a replay and a download need no server
	b.tap(`[data-reader=play][data-when=stopped]`)
	b.until(`played.length > 0 && ` + stopped)
	chattest.ExpectText(t, fake.Uttered(b.played().Data), take)
	b.until(`(HTMLAnchorElement.prototype.click = () => {}, URL.createObjectURL = (file) => (window.file = file, ""), true)`)
	b.tap(`[data-reader=download]`)
	b.until(`window.file?.type === "audio/wav" && file.size > 20000`)
	server.Fail(0)
	b.tap(`[data-reader=retake]`)
	b.until(`played.length > 0`)
	b.tap(`[data-reader=stop]`)
	b.until(stopped + ` && !CSS.highlights.has("spoken")`)

	b.tap("#reader-automatic")
	b.until(`(clips = 0, true)`)
	b.Say("add task oil the gate")
	b.shows("#reader-text", "oil the gate")
	b.until(`clips > 0 && ` + stopped)
	b.Say("note: " + strings.Repeat("All work and no play. ", 100))
	b.Say("show note 1")
	b.shows("#reader-text", "Read it aloud?")
	b.snap("reader-asks")
}

func TestIntegrationTheLightShowsTheMicrophonesRealState(t *testing.T) {
	address := fake.NewSpeech(t).URL + "/v1"
	b := newBrowser(t, true, "STT_BASE_URL="+address, "TTS_BASE_URL="+address)
	b.talk("push")
	b.shows("#voice-state", "Ready")
	b.shows("#voice-light", "muted")
	b.until(`document.getElementById("voice-push").dispatchEvent(new KeyboardEvent("keydown", { key: " " }))`)
	b.shows("#voice-light", "Microphone on")
	b.shows("#voice-state", "Hearing you")
	b.snap("push-to-talk")
	b.until(`document.getElementById("voice-push").dispatchEvent(new KeyboardEvent("keyup", { key: " " }))`)
	b.shows("#voice-caption", "so I did nothing")
	b.shows("#voice-light", "muted")
	b.tap("#voice-end")
	b.shows("#voice-light", "off")
}

// realSpeech returns the servers that .ci/speech starts, and the settings that name them.
func realSpeech(t *testing.T) (ear speech.Whisper, voice speech.Voice, settings []string) {
	ear.Server = speech.Server{BaseURL: os.Getenv("TEST_WHISPER_URL"), Dial: fake.Dial}
	voice.Server = speech.Server{BaseURL: os.Getenv("TEST_PIPER_URL"), Dial: fake.Dial}
	if ear.BaseURL == "" {
		t.Skip("run it through .ci/speech")
	}
	return ear, voice, []string{"STT_BASE_URL=" + ear.BaseURL, "TTS_BASE_URL=" + voice.BaseURL, "WAKE_WORD_URL=" + os.Getenv("TEST_WAKE_WORD_URL")}
}

// spoken has a voice say some sentences, with two seconds of silence around each.
func spoken(t *testing.T, voice speech.Voice, sentences ...string) (all speech.PCM) {
	for _, sentence := range sentences {
		audio, err := voice.Say(t.Context(), sentence)
		if err != nil {
			t.Fatal(err)
		}
		all.Rate = audio.Rate
		all.Data = append(all.Data, make([]byte, 4*all.Rate)...)
		all.Data = append(all.Data, audio.Data...)
	}
	all.Data = append(all.Data, make([]byte, 4*all.Rate)...)
	return all
}

func TestIntegrationWithRealSpeechChromiumSetsAReminderAndHearsTheAnswer(t *testing.T) {
	ear, voice, settings := realSpeech(t)
	b := newBrowserWith(t, microphone(t, spoken(t, voice, "Remind me to water the garden in two hours.")), settings...)
	b.talk("open")
	b.shows("#voice-caption", "Reminder set")
	b.shows("#talk", "Reminder set")
	b.snap("live")
	b.shows("#voice-state", "Listening")
	b.Says("my reminders", "...water the garden...")
	heard, err := ear.Verbatim(t.Context(), b.played())
	b.Must(err)
	t.Logf("Chromium played: %s", heard)
	chattest.ExpectText(t, strings.ToLower(heard), "...set for...garden...")
}

func TestIntegrationWithRealSpeechAWakeWordWakesIt(t *testing.T) {
	testWakeWord(t, "Hey Jarvis.", "Remind me to open the window in two hours.")
}

func TestIntegrationWithRealSpeechARequestFollowsItsWakeWordInOneBreath(t *testing.T) {
	testWakeWord(t, "Hey Jarvis, remind me to open the window in two hours.")
}

func testWakeWord(t *testing.T, sentences ...string) {
	_, voice, settings := realSpeech(t)
	said := spoken(t, voice, append([]string{"Remind me to buy cheese in three hours."}, sentences...)...)
	b := newBrowserWith(t, microphone(t, said), append(settings, "WAKE_WORD=hey_jarvis")...)
	b.talk("wake")
	b.shows("#voice-state", "Waiting for the wake word")
	b.shows("#voice-caption", "Reminder set")
	if reminders := b.Say("my reminders"); !strings.Contains(reminders, "window") || strings.Contains(reminders, "cheese") {
		t.Errorf("got %s", reminders)
	}
	b.shows("#voice-state", "Waiting for the wake word")
}
