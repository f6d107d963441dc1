//go:build integration && linux

package main

import (
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gorilla/websocket"

	"errand/internal/chattest"
	"errand/internal/fake"
)

// screen is an X server with a window manager and a compositor, filled by a white window. It is worked by a real pointer and keyboard, and the page on it is only read.
type screen struct {
	*install
	page *websocket.Conn
}

func newScreen(i *install) *screen {
	s := &screen{install: i}
	number := 200
	socket := func() string { return fmt.Sprint("/tmp/.X11-unix/X", number) }
	for exists(socket()) {
		number++
	}
	i.environ = append(i.environ, fmt.Sprint("DISPLAY=:", number))
	s.background(s.program("Xvfb", fmt.Sprint(":", number), "-screen", "0", "1280x860x24", "-nolisten", "tcp", "-noreset"))
	s.eventually("the X server starts", func() bool { return exists(socket()) && s.program("xprop", "-root").Run() == nil })
	s.background(s.program("env", "-u", "XDG_DATA_DIRS", "openbox"))
	s.eventually("the window manager starts", func() bool { return strings.Contains(s.x("xprop", "-root"), "_NET_SUPPORTING_WM_CHECK") })
	s.background(s.program("xcompmgr"))
	s.background(s.program("sh", "-c", `exec stdbuf -oL xev -geometry 1270x820 -event button >"$0"`, filepath.Join(s.dir, "behind")))
	return s
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (s *screen) program(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Env = s.environ
	return command
}

// background returns a channel that is closed once the command has ended.
func (s *screen) background(command *exec.Cmd) <-chan struct{} {
	s.must(command.Start())
	ended := make(chan struct{})
	go func() {
		_ = command.Wait()
		close(ended)
	}()
	s.Cleanup(func() {
		_ = command.Process.Signal(syscall.SIGTERM)
		<-ended
	})
	return ended
}

// x returns what a program prints, even if it fails.
func (s *screen) x(name string, args ...string) string {
	out, _ := s.program(name, args...).Output()
	return strings.TrimSpace(string(out))
}

func (s *screen) eventually(what string, isTrue func() bool) {
	s.Helper()
	for giveUp := time.Now().Add(40 * time.Second); !isTrue(); <-time.After(150 * time.Millisecond) {
		if time.Now().After(giveUp) {
			s.snap("failed")
			s.Fatalf("never true: %s", what)
		}
	}
}

// snap takes a screenshot, and keeps it if SCREENSHOTS names a folder.
func (s *screen) snap(name string) image.Image {
	path := filepath.Join(keptIn(s.dir), name+".png")
	s.must(s.program("scrot", "--overwrite", path).Run())
	file, err := os.Open(path)
	s.must(err)
	defer file.Close()
	picture, err := png.Decode(file)
	s.must(err)
	return picture
}

func keptIn(otherwise string) string {
	if folder := os.Getenv("SCREENSHOTS"); folder != "" {
		return folder
	}
	return otherwise
}

// attach connects to the overlay's page, and waits until that has loaded.
func (s *screen) attach() {
	var pages []struct{ URL, WebSocketDebuggerURL string }
	s.eventually("the window shows the page", func() bool {
		response, err := fake.Client().Get("http://127.0.0.1:9222/json")
		if err != nil {
			return false
		}
		defer response.Body.Close()
		pages = nil
		_ = json.NewDecoder(response.Body).Decode(&pages)
		for len(pages) > 0 && !strings.Contains(pages[0].URL, "/hud?") {
			pages = pages[1:]
		}
		return len(pages) > 0
	})
	page, response, err := (&websocket.Dialer{NetDialContext: fake.Dial}).Dial(pages[0].WebSocketDebuggerURL, nil)
	s.must(err)
	response.Body.Close()
	s.page = page
	s.Cleanup(func() { page.Close() })
	s.eventually("it is on top", func() bool { return strings.Contains(s.property("_NET_WM_STATE"), "_ABOVE") })
}

func (s *screen) evaluate(expression string) string {
	quoted, _ := json.Marshal("String(" + expression + ")")
	s.must(s.page.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, `{"id": 1, "method": "Runtime.evaluate", "params": {"expression": %s}}`, quoted)))
	var answer struct {
		Result struct{ Result struct{ Value string } }
	}
	s.must(s.page.ReadJSON(&answer))
	return answer.Result.Result.Value
}

// shows waits until some visible text fits.
func (s *screen) shows(selector, want string) {
	s.Helper()
	s.eventually(selector+" shows "+want, func() bool {
		return chattest.Fits(want, s.evaluate(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility()).map((e) => e.innerText).join("\n")`, selector)))
	})
}

func (s *screen) window() string {
	for id := range strings.FieldsSeq(strings.ReplaceAll(s.x("xprop", "-root", "_NET_CLIENT_LIST"), ",", "")) {
		if strings.HasPrefix(id, "0x") && strings.Contains(s.x("xprop", "-id", id, "WM_CLASS"), "errand-overlay") {
			return id
		}
	}
	return "0x1"
}

func (s *screen) property(name string) string { return s.x("xprop", "-id", s.window(), name) }

// pointAt moves the pointer to the middle of an element.
func (s *screen) pointAt(selector string) {
	place := s.evaluate(fmt.Sprintf(`((e) => {
		e.scrollIntoView({ block: "nearest" });
		const box = e.getBoundingClientRect();
		const edge = (outerWidth - innerWidth) / 2;
		return [screenX + edge + box.x + box.width / 2, screenY + outerHeight - innerHeight - edge + box.y + box.height / 2].map(Math.round).join(" ");
	})(document.querySelector(%q))`, selector))
	s.x("xdotool", append([]string{"mousemove"}, strings.Fields(place)...)...)
}

func (s *screen) click(selector string) {
	s.pointAt(selector)
	s.x("xdotool", "click", "1")
}

func (s *screen) send(text string) {
	s.click("textarea")
	s.x("xdotool", "type", text+"\n")
}

// takesClicks clicks where the pointer is, and reports whether that reached the page, or else the window behind it.
func (s *screen) takesClicks() (isPages bool) {
	behind := func() int {
		events, _ := os.ReadFile(filepath.Join(s.dir, "behind"))
		return strings.Count(string(events), "ButtonPress")
	}
	before := behind()
	s.evaluate(`(window.isClicked = false, (onmousedown = () => (isClicked = true)))`)
	s.x("xdotool", "click", "1")
	s.eventually("a click lands", func() bool {
		isPages = s.evaluate("isClicked") == "true"
		return isPages || behind() > before
	})
	return isPages
}
