package main

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"errand/internal/chattest"
	"errand/internal/fake"
)

func withGoogle(t *testing.T) (*install, *fake.Google) {
	google := fake.NewGoogle()
	server := httptest.NewServer(google)
	t.Cleanup(server.Close)
	return newInstall(t, fake.GoogleSettings(server.URL)...), google
}

// login signs in, with a browser on this machine or on another.
func (i *install) login(elsewhere bool, args ...string) (consent string) {
	return i.loginBy(elsewhere, (*http.Client).Get, args...)
}

// loginBy is login where consenting takes more than opening the link.
func (i *install) loginBy(elsewhere bool, allow func(browser *http.Client, link string) (*http.Response, error), args ...string) (consent string) {
	command := i.command(args...)
	typed, err := command.StdinPipe()
	i.must(err)
	stdout, err := command.StdoutPipe()
	i.must(err)
	p := &process{install: i, Cmd: command, out: bufio.NewReader(stdout)}
	p.Stderr = &p.log
	i.must(command.Start())
	i.Cleanup(p.kill)
	consent = p.await(`(http://\S+)`)
	browser := fake.Client()
	if elsewhere {
		browser.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	}
	response, err := allow(browser, consent)
	i.must(err)
	defer response.Body.Close()
	if elsewhere {
		fmt.Fprintf(typed, "http://127.0.0.1/?state=wrong&code=4/code\n %s \n", response.Header.Get("Location"))
	}
	p.await(`(Signed in)`)
	i.must(command.Wait())
	return consent
}

// S28
func TestGoogleSignIn(t *testing.T) {
	t.Parallel()
	i, google := withGoogle(t)
	i.environ = append(i.environ, "GOOGLE_SERVICES=classroom")
	google.Pages("GET /v1/courses", `{"courses":[{"id":"1","name":"Latin"}]}`, `{"courses":[{"id":"2","name":"Art"}]}`)
	i.serve()
	i.prints(`I'm not signed in to Google. Run "errand google login"...`, "ask", "my courses")
	i.prints("That isn't set up...add drive to GOOGLE_SERVICES.", "ask", "search drive for tax")
	if consent := i.login(false, "google", "login"); !strings.Contains(consent, "classroom") || strings.Contains(consent, "gmail") {
		t.Errorf("it asked for %s", consent)
	}
	i.prints("Your courses:\n- Latin\n- Art", "ask", "my courses")
	if info, err := os.Stat(filepath.Join(i.dir, "google.json")); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the token is stored as %v, %v", info, err)
	}

	google.Revoke()
	before := google.TokenRequests()
	for range 2 {
		i.prints(`Google has signed me out. Run "errand google login"...`, "ask", "what assignments are due")
	}
	if asked := google.TokenRequests() - before; asked != 1 {
		t.Errorf("it asked for a token %d times", asked)
	}
	i.login(true, "google", "login")
	i.prints("Your courses:...", "ask", "my courses")
}

func TestAnAPIThatIsNotEnabledIsNamed(t *testing.T) {
	t.Parallel()
	i, google := withGoogle(t)
	i.must(fake.SignInToGoogle(i.dir))
	google.Pages("GET /v1/courses", `{}`)
	google.Disable("/")
	out, err := i.run("doctor")
	want := "...FAIL  google mail: The Gmail API isn't enabled...FAIL  google calendar: The Google Calendar API isn't enabled" +
		"...library/people.googleapis.com...library/drive.googleapis.com\nok    google classroom..."
	if err == nil || !chattest.Fits(want, out) || strings.Contains(out, "web search") {
		t.Errorf("got %s, %v", out, err)
	}
	i.prints("...The Google Drive API isn't enabled...", "ask", "search drive for tax")
	i.prints("...The Gmail API isn't enabled...", "ask", "any new mail?")
	i.prints("...The Google Calendar API isn't enabled...", "ask", "what's on my calendar tomorrow?")
}
