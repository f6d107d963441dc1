package overlay

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"html"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"errand/internal/secretfile"
)

const (
	width, height = 420, 760
	margin        = 16
	// class names the window to a window manager.
	class = "errand-overlay"
)

// ErrOpen means that another process has the window.
var ErrOpen = errors.New("the overlay is open already")

// Options are how the window is opened.
type Options struct {
	Browser string // a Chromium; "" looks for one
	Profile string // a folder of the overlay's own
	Environ []string
	Opacity int // in percent
}

// Window is Chromium, showing one page. Its methods are for one goroutine.
type Window struct {
	// Secret names it in signals.
	Secret string

	options   Options
	lock      *flock.Flock
	xWidth    int  // of the X server's screen, or 0 on a desktop that has none
	isThrough bool // clicks pass through it
}

// Claim takes the profile, until Release.
func Claim(o Options) (*Window, error) {
	if err := os.MkdirAll(o.Profile, 0o700); err != nil {
		return nil, err
	}
	w := &Window{Secret: rand.Text(), options: o, lock: flock.New(filepath.Join(o.Profile, "errand.lock"))}
	isOurs, err := w.lock.TryLock()
	if !isOurs {
		return nil, cmp.Or(err, ErrOpen)
	}
	if x, err := connectX(); err == nil {
		w.xWidth = int(x.screen.WidthInPixels)
		x.Close()
	}
	return w, nil
}

// Release gives the profile up.
func (w *Window) Release() {
	_ = os.Remove(w.startPage())
	_ = w.lock.Unlock()
}

// IsManaged reports whether it can be kept on top, faded, hidden and clicked through.
func (w *Window) IsManaged() bool { return w.xWidth > 0 }

func (w *Window) startPage() string { return filepath.Join(w.options.Profile, "start.html") }

// Prepare returns the command that shows an address until the window is closed or ctx ends. The address
// goes by a private file, since anyone on the machine can read a process's arguments.
func (w *Window) Prepare(ctx context.Context, address string) (*exec.Cmd, error) {
	program, err := findBrowser(w.options.Browser)
	if err != nil {
		return nil, err
	}
	redirect := `<!doctype html><title>Errand</title><meta http-equiv="refresh" content="0; url=` + html.EscapeString(address) + `">`
	if err := secretfile.Write(w.startPage(), []byte(redirect)); err != nil {
		return nil, err
	}
	if err := w.startProfile(); err != nil {
		return nil, err
	}
	browser := exec.CommandContext(ctx, program, w.flags()...)
	browser.Env = w.options.Environ
	browser.Cancel = func() error {
		if browser.Process.Signal(os.Interrupt) != nil { // Windows has no such signal
			return browser.Process.Kill()
		}
		return nil
	}
	browser.WaitDelay = 10 * time.Second
	return browser, nil
}

// startProfile gives a new profile the window manager's frame. In a frame of its own, Chromium decides which parts take clicks.
func (w *Window) startProfile() error {
	folder := filepath.Join(w.options.Profile, "Default")
	err := os.Mkdir(folder, 0o700)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	return errors.Join(err, os.WriteFile(filepath.Join(folder, "Preferences"), []byte(`{"browser": {"custom_chrome_frame": false}}`), 0o600))
}

func (w *Window) flags() []string {
	start := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(w.startPage()), "/")}
	flags := []string{
		"--app=" + start.String(), "--user-data-dir=" + w.options.Profile, "--class=" + class,
		fmt.Sprintf("--window-size=%d,%d", width, height),
		"--autoplay-policy=no-user-gesture-required", // a hotkey is no click
		"--no-first-run", "--no-default-browser-check", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--no-proxy-server", "--password-store=basic", "--use-mock-keychain", "--disable-features=Translate", "--hide-crash-restore-bubble",
	}
	if w.IsManaged() {
		flags = append(flags, "--ozone-platform=x11", fmt.Sprintf("--window-position=%d,%d", w.xWidth-width-margin, margin))
	}
	if os.Getuid() == 0 { // it refuses to run as root otherwise
		flags = append(flags, "--no-sandbox")
	}
	return flags
}

func findBrowser(named string) (string, error) {
	if named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", errors.New("BROWSER_PATH names no program that can be run: set it to Chromium or Chrome")
		}
		return path, nil
	}
	for _, name := range []string{
		"chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge", "brave-browser",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome", `C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe`,
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("the overlay needs Chromium or Chrome: install one, or set BROWSER_PATH")
}

// Settle is for when the page has loaded. It puts the window on top, at its opacity.
func (w *Window) Settle() error {
	_ = os.Remove(w.startPage()) // it is gone if the page has only been reloaded
	return w.manage(func(x xWindow) error { return errors.Join(x.keepAbove(), w.applyLook(x)) })
}

// Show brings the window forward, solid and with the keyboard.
func (w *Window) Show() error {
	w.isThrough = false
	return w.manage(func(x xWindow) error { return errors.Join(w.applyLook(x), x.activate()) })
}

// Toggle hides a window that can be used, and shows one that is hidden or lets clicks through.
func (w *Window) Toggle() error {
	return w.manage(func(x xWindow) error {
		if w.isThrough || x.isHidden() {
			return w.Show()
		}
		return x.hide()
	})
}

// ClickThrough fades the window, and lets clicks reach what is behind it, until it is shown.
func (w *Window) ClickThrough() error {
	if !w.IsManaged() {
		return errors.New("click-through needs X11")
	}
	w.isThrough = true
	return w.manage(w.applyLook)
}

func (w *Window) applyLook(x xWindow) error {
	opacity := float64(w.options.Opacity) / 100
	if w.isThrough {
		opacity *= 0.6
	}
	return errors.Join(x.setOpacity(opacity), x.passClicks(w.isThrough))
}

// manage does nothing without an X server.
func (w *Window) manage(do func(xWindow) error) error {
	if !w.IsManaged() {
		return nil
	}
	x, err := connectX()
	if err != nil {
		return err
	}
	defer x.Close()
	found, err := x.find(class)
	if err != nil {
		return err
	}
	return do(found)
}
