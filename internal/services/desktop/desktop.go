// Package desktop works the screen that Errand runs beside, through the platform's own programs.
// Text reaches them as an argument or on their input, and never as part of a script. Its errors are
// plain sentences, fit to show.
package desktop

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"errand/internal/services/webapi"
)

const (
	timeout      = 15 * time.Second
	openPatience = 5 * time.Second
	maxClipboard = 64 << 10
	maxAddress   = 2000
)

var errSlow = errors.New("The desktop took too long to answer.")

// Desktop is a graphical session.
type Desktop struct {
	os      string
	environ []string
}

// SessionVariables returns the part of an environment that a program needs to find the session, which holds none of Errand's secrets.
func SessionVariables(environ []string) []string {
	needed := strings.Fields(`PATH HOME USER LOGNAME LANG LC_ALL LC_CTYPE TMPDIR DISPLAY XAUTHORITY WAYLAND_DISPLAY BROWSER
		DBUS_SESSION_BUS_ADDRESS DESKTOP_SESSION KDE_SESSION_VERSION XDG_RUNTIME_DIR XDG_CURRENT_DESKTOP XDG_SESSION_TYPE
		XDG_DATA_DIRS XDG_DATA_HOME XDG_CONFIG_DIRS XDG_CONFIG_HOME
		SYSTEMROOT SYSTEMDRIVE WINDIR PATHEXT USERPROFILE APPDATA LOCALAPPDATA PROGRAMFILES TEMP TMP`)
	kept := []string{}
	for _, entry := range environ {
		if name, value, _ := strings.Cut(entry, "="); value != "" && slices.Contains(needed, strings.ToUpper(name)) {
			kept = append(kept, entry)
		}
	}
	return kept
}

// New returns the desktop of a system, as GOOS names it.
func New(goos string, environ []string) Desktop {
	d := Desktop{os: goos, environ: SessionVariables(environ)}
	if goos == "darwin" { // or pbcopy and pbpaste use MacRoman
		d.environ = append(d.environ, "LC_ALL=en_US.UTF-8")
	}
	return d
}

func (d Desktop) has(variable string) bool {
	return slices.ContainsFunc(d.environ, func(entry string) bool { return strings.HasPrefix(entry, variable+"=") })
}

// Notify shows a notification.
func (d Desktop) Notify(ctx context.Context, text string) error {
	return d.run(ctx, d.notifiers(text), nil)
}

// Screenshot saves the screen as a PNG file at an absolute path.
func (d Desktop) Screenshot(ctx context.Context, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return fmt.Errorf("I have nowhere to save it: %w.", err)
	}
	if err := d.run(ctx, d.screenshotters(path), nil); err != nil {
		return err
	}
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return errors.New("No picture was saved. Check that Errand may record the screen.")
	}
	return nil
}

// Glance takes a screenshot that is not kept, and returns what read makes of its file.
func (d Desktop) Glance(ctx context.Context, read func(path string) ([]byte, error)) ([]byte, error) {
	folder, err := os.MkdirTemp("", "errand-screen-")
	if err != nil {
		return nil, errors.New("there is no temporary folder to write in")
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "screen.png")
	if err := d.Screenshot(ctx, path); err != nil {
		return nil, err
	}
	return read(path)
}

// Copy puts text on the clipboard.
func (d Desktop) Copy(ctx context.Context, text string) error {
	return d.run(ctx, d.copiers(text), nil)
}

// Paste returns the start of the clipboard's text.
func (d Desktop) Paste(ctx context.Context) (string, error) {
	var out head
	if err := d.run(ctx, d.pasters(), &out); err != nil {
		return "", fmt.Errorf("%w The clipboard may hold no text.", err)
	}
	return strings.ToValidUTF8(strings.TrimPrefix(string(out), "\uFEFF"), ""), nil
}

// Address returns a web address as Open takes it. One with no scheme gets https.
func Address(text string) (string, error) {
	if host, _, _ := strings.Cut(text, "/"); !strings.Contains(host, ":") && strings.Contains(strings.Trim(host, ".-"), ".") {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	odd := func(r rune) bool { return strings.ContainsRune(` "\`, r) || !unicode.IsPrint(r) }
	public := err == nil && webapi.IsWebURL(u) && u.User == nil
	if !public || len(text) > maxAddress || strings.ContainsFunc(text, odd) {
		return "", fmt.Errorf("I only open http and https addresses of up to %d characters, with no password, space or quote in them.", maxAddress)
	}
	return u.String(), nil
}

// Open hands a web address to the browser.
func (d Desktop) Open(ctx context.Context, address string) error {
	address, err := Address(address)
	if err != nil {
		return err
	}
	// xdg-open may stay for as long as a browser that it started. Ending it leaves the browser open.
	patient, cancel := context.WithTimeout(ctx, openPatience)
	defer cancel()
	if err := d.run(patient, d.openers(address), nil); !errors.Is(err, errSlow) || ctx.Err() != nil {
		return err
	}
	return nil
}

// Check names what is missing, and runs nothing.
func (d Desktop) Check(context.Context) error {
	var problems []string
	for _, choices := range [][]call{d.notifiers(""), d.screenshotters(""), d.copiers(""), d.pasters(), d.openers("")} {
		if _, err := d.installed(choices); err != nil {
			problems = append(problems, err.Error())
		}
	}
	if len(problems) == 0 {
		return nil
	}
	return errors.New(strings.Join(slices.Compact(problems), "\n"))
}

func (d Desktop) installed(choices []call) (found []call, err error) {
	needsDisplay := d.os != "darwin" && d.os != "windows"
	if needsDisplay && !d.has("DISPLAY") && !d.has("WAYLAND_DISPLAY") {
		return nil, errors.New("I can't see a desktop. Start Errand inside your session, where DISPLAY or WAYLAND_DISPLAY is set.")
	}
	var names []string
	for _, c := range choices {
		if _, err := exec.LookPath(c.argv[0]); err == nil {
			found = append(found, c)
		}
		names = append(names, c.argv[0])
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("That needs %s to be installed.", strings.Join(names, " or "))
	}
	return found, nil
}

// run tries the installed programs until one works.
func (d Desktop) run(ctx context.Context, choices []call, out io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	found, err := d.installed(choices)
	for _, c := range found {
		cmd := exec.CommandContext(ctx, c.argv[0], c.argv[1:]...)
		// Only pasting gets a pipe for output: a program that keeps the clipboard would hold it open.
		cmd.Env = d.environ
		cmd.Stdin = strings.NewReader(c.input)
		cmd.Stdout = out
		cmd.WaitDelay = time.Second
		err = cmd.Run()
		if err == nil {
			return nil
		}
		if ctx.Err() != nil {
			return errSlow
		}
		err = fmt.Errorf("%s failed on the computer (%w).", c.argv[0], err)
	}
	return err
}

// head keeps the start of what is written to it.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	*h = append(*h, p[:min(len(p), maxClipboard-len(*h))]...)
	return len(p), nil
}
