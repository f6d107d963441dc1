//go:build integration && linux

package main

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"errand/internal/chattest"
	"errand/internal/fake"
	"errand/internal/services/speech"
)

// overlaid is an Errand with every panel's source, and a desktop whose browser only notes what it is to open.
type overlaid struct {
	*screen
	home   fake.Desktop
	model  *fake.Model
	speech *fake.Speech
	server *process
}

func newOverlaid(t *testing.T) *overlaid {
	serve := func(h http.Handler) string {
		server := httptest.NewServer(h)
		t.Cleanup(server.Close)
		return server.URL
	}
	o := &overlaid{home: fake.NewDesktop(t, "Calculator"), model: fake.NewModel()}
	i, google := withGoogle(t)
	box := &fake.GmailBox{}
	for _, subject := range []string{"Your parcel is on its way", "Minutes of the allotment meeting", "<img src=x> Invoice"} {
		box.Add("From: Robin <robin@example.com>\r\nSubject: "+subject+"\r\n\r\nHello", "", "INBOX", "UNREAD")
	}
	google.APIs.Handle("/gmail/", box)
	blogs := fake.NewBlogs()
	blogs.Post("sheds", "Felt or tiles?")
	feeds := serve(blogs)
	o.speech = fake.NewSpeech(t)
	voice := o.speech.URL + "/v1"
	i.environ = slices.Concat(i.environ, o.home.Environ, []string{
		"PATH=" + o.home.Home + ":" + os.Getenv("PATH"), "LISTEN_ADDR=127.0.0.1:3500", "HOST_DESKTOP=yes", "GOOGLE_SERVICES=mail",
		"LLM_MODEL=openai/m", "LLM_VISION_MODEL=openai/v", "OPENAI_BASE_URL=" + serve(o.model) + "/v1", "STT_BASE_URL=" + voice, "TTS_BASE_URL=" + voice,
		"HOME_PLACE=Leeds", "WEATHER_API_URL=" + serve(fake.NewAtlas()), "WEB_ALLOW_HOSTS=" + strings.TrimPrefix(feeds, "http://"),
		"GITHUB_TOKEN=" + fake.GitHubToken, "GITHUB_API_URL=" + serve(fake.NewGitHub()),
	})
	o.screen = newScreen(i)

	chromium, err := exec.LookPath("chromium")
	i.must(err)
	sound := speech.PCM{Rate: fake.UtterRate, Data: append(make([]byte, 4*fake.UtterRate), fake.Utter("add task mend the gate")...)} // after two seconds
	i.must(os.WriteFile(filepath.Join(o.home.Home, "microphone.wav"), sound.WAV(), 0o600))
	for name, script := range map[string]string{
		"xdg-open": `echo "$1" >"$HOME/opened"`,
		"chromium": `echo "$@" >"$HOME/arguments"; exec ` + chromium + ` "$@" --remote-debugging-port=9222 --test-type --force-dark-mode --disable-gpu ` +
			`--use-fake-ui-for-media-stream --use-fake-device-for-media-stream --use-file-for-fake-audio-capture="$HOME/microphone.wav%noloop"`,
	} {
		i.must(os.WriteFile(filepath.Join(o.home.Home, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700))
	}
	o.server = i.serve()
	o.server.says("subscribe to "+feeds+"/sheds.xml", "✓ ...")
	o.server.says("add bin day to my calendar today all day", "✓ ...")
	return o
}

// noted waits for a file that a stand-in writes in the home folder.
func (o *overlaid) noted(name, want string) (text string) {
	o.Helper()
	o.eventually(name+" holds "+want, func() bool {
		content, err := os.ReadFile(filepath.Join(o.home.Home, name))
		text = strings.TrimSpace(string(content))
		return err == nil && chattest.Fits(want, text)
	})
	return text
}

func TestIntegrationOverlay(t *testing.T) {
	if os.Getenv("TEST_OVERLAY") == "" {
		t.Skip("run it through .ci/overlay")
	}
	binary, err := built()
	if err != nil {
		t.Fatal(err)
	}
	if !fake.InOwnNetwork(t, givenBinary+"="+binary) {
		return
	}
	o := newOverlaid(t)
	o.prints("Wrote ...", "overlay", "autostart", "--opacity=80")
	o.must(o.program("gio", "launch", filepath.Join(o.home.Home, ".config", "autostart", "errand-overlay.desktop")).Run())
	o.attach()
	if arguments := o.noted("arguments", "--app=file:..."); strings.Contains(arguments, "token") || exists(filepath.Join(o.dir, "overlay", "start.html")) {
		t.Errorf("the link is still about: %s", arguments)
	}
	o.checkPanels()
	o.checkChat()
	o.checkPictures()
	o.checkWindow()
	o.checkReopeningToTalk()
}

func (o *overlaid) checkPanels() {
	o.shows("#panel-briefing", "...Next event: All day...")
	o.shows("#panel-github", "...Fix the <b>roof</b>...")
	o.shows("#panel-weather", "...°...")
	o.shows("#panel-machine", "...Memory...")
	o.shows("#panel-google", "...Signed out...")
	o.snap("opened")
	o.click("#panel-pulls a")
	o.noted("opened", "https://github.test/example/shed/pull/8")

	o.click("#hud-google")
	consent, err := fake.Client().Get(o.noted("opened", "http://127.0.0.1...oauth2..."))
	o.must(err)
	consent.Body.Close()
	o.shows("#panel-google", "...Signed in")
	o.shows("#panel-mail", "...<img src=x> Invoice...")

	o.click(".hud-menu summary")
	o.shows(".hud-menu label", "Clock...")
	o.click("input[value=pulls]")
	o.shows("#panel-pulls", "")
	o.snap("switches")
	o.click("#hud-light")
}

func (o *overlaid) checkChat() {
	next := make(chan struct{})
	o.model.Queue(
		fake.ModelAnswer{Text: `{"actions": [{"tool": "tasks.list", "args": {}}], "then": "answer"}`},
		fake.ModelAnswer{Pieces: []string{"You have a clear afternoon, so ", "go for a walk."}, Next: next})
	o.send("surprise me somehow")
	o.shows("#draft", "You have a clear...")
	o.shows(".steps", "...tasks.list · Done")
	o.shows("#hud-light", "Thinking")
	o.snap("streaming")
	close(next)
	o.shows("#talk", "...go for a walk...")

	o.send("open the calculator")
	o.shows("#hud-light", "Your answer?")
	o.snap("question")
	if exists(filepath.Join(o.home.Home, "Calculator")) {
		o.Error("it was launched before the yes")
	}
	o.click(".question .primary")
	o.noted("Calculator", "")
	o.shows("#hud-light", "Ready")
}

func (o *overlaid) checkPictures() {
	copier := o.program("xclip", "-selection", "clipboard", "-t", "image/png")
	copier.Stdin = strings.NewReader(string(fake.Picture(80, 60)))
	o.must(copier.Run())
	o.click("textarea")
	o.x("xdotool", "key", "ctrl+v")
	o.shows("#hud-picture", "Goes with...")
	o.snap("pasted")
	o.model.Say("A coloured square.", `{"actions": [], "reply": "It is a test card."}`)
	o.send("what is this")
	o.shows("#talk", "...It is a test card...")

	o.pointAt("#panel-weather")
	o.model.Say("A forecast.", `{"actions": [], "reply": "That is the weather."}`)
	o.prints("That is the weather.", "look")
	o.shows("#talk", "...at the pointer...That is the weather...")
	requests := o.model.Requests()
	shown := regexp.MustCompile(`image/jpeg;base64,([^"]+)`).FindSubmatch(requests[len(requests)-2].Body)
	if shown == nil {
		o.Fatal("the model was shown no picture")
	}
	picture, err := base64.StdEncoding.DecodeString(string(shown[1]))
	o.must(err)
	o.must(os.WriteFile(filepath.Join(keptIn(o.dir), "look.jpg"), picture, 0o600))
}

func (o *overlaid) checkWindow() {
	o.pointAt("#hud-light")
	var x, y int
	_, err := fmt.Sscanf(o.x("xdotool", "getmouselocation"), "x:%d y:%d", &x, &y)
	o.must(err)
	brightness := func(name string) uint32 {
		red, _, _, _ := o.snap(name).At(x+60, y).RGBA()
		return red >> 8
	}
	solid := brightness("solid")
	if !o.takesClicks() || solid <= 0x12 { // the page's own colour, on a lighter desktop
		o.Errorf("it takes clicks: %v, and its red is %x", o.takesClicks(), solid)
	}
	o.click("#hud-through")
	o.pointAt("#hud-light")
	o.eventually("clicks pass through", func() bool { return !o.takesClicks() })
	if faded := brightness("through"); faded <= solid || faded == 0xff {
		o.Errorf("over the window that was clicked, its red went from %x to %x", solid, faded)
	}
	o.prints("", "overlay", "toggle")
	o.eventually("it takes clicks again", o.takesClicks)

	o.server.kill()
	o.shows("#hud-light", "Offline")
	o.server = o.serve()
	o.shows("#hud-light", "Ready")
	o.prints("", "overlay", "toggle")
	o.eventually("it is hidden", func() bool { return strings.Contains(o.property("WM_STATE"), "Iconic") })
	o.prints("", "overlay", "toggle")
	o.eventually("it is back", o.takesClicks)
	if state := o.property("_NET_WM_STATE"); !strings.Contains(state, "_ABOVE") {
		o.Errorf("it is no longer on top: %s", state)
	}
}

func (o *overlaid) checkReopeningToTalk() {
	o.click("textarea")
	o.x("xdotool", "key", "ctrl+w")
	o.eventually("it is closed", func() bool {
		return o.program("flock", "-n", filepath.Join(o.dir, "overlay", "errand.lock"), "true").Run() == nil
	})
	o.background(o.command("overlay", "talk"))
	o.attach()
	o.shows("#hud-light", "Listening")
	o.shows("#panel-mail", "...Invoice...")
	o.shows("#panel-pulls", "")
	if width := o.evaluate("innerWidth"); width != "420" {
		o.Errorf("it opened again %s wide", width)
	}
	o.snap("listening")
	o.eventually("it has been said", func() bool {
		return o.evaluate("performance.now() - (window.since ??= performance.now()) > 6000") == "true"
	})
	o.prints("", "overlay", "talk")
	o.eventually("they are transcribed", func() bool { return len(o.speech.Prompts()) > 0 })
	o.shows("#hud-caption", "...did nothing...") // the stand-in cannot make out what a microphone has carried
	o.snap("caption")

	o.pointAt("#hud-push")
	o.x("xdotool", "mousedown", "1")
	o.shows("#hud-light", "Listening")
	o.x("xdotool", "mouseup", "1")
	o.shows("#hud-light", "Ready")
}
