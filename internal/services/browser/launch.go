package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

var errInUse = errors.New(`The browser's profile is in use. Close the window that "errand browser" opened, or tell Errand "close the browser".`)

// launch is what Chromium needs around it while it runs.
type launch struct {
	program, profile string
	lock             *flock.Flock // a second Chromium would hand its work to the first
	proxy            *proxy
}

func prepareLaunch(o Options) (*launch, error) {
	program, err := exec.LookPath(o.Path)
	if err != nil {
		return nil, errors.New("BROWSER_PATH names no program that I can run. Set it to Chromium or Chrome.")
	}
	if err := os.MkdirAll(o.Profile, 0o700); err != nil {
		return nil, fmt.Errorf("I have nowhere to keep the browser's profile: %w.", err)
	}
	l := &launch{program: program, profile: o.Profile, lock: flock.New(filepath.Join(o.Profile, "errand.lock"))}
	if isOurs, _ := l.lock.TryLock(); !isOurs {
		return nil, errInUse
	}
	l.proxy, err = startProxy(o.Dial)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("The browser's proxy didn't start: %w.", err), l.lock.Unlock())
	}
	return l, nil
}

func (l *launch) finish() {
	l.proxy.stop()
	_ = l.lock.Unlock()
}

// flag is a switch of Chromium's, with its value if it takes one.
type flag struct{ name, value string }

// setting is the value as chromedp takes it.
func (f flag) setting() any {
	if f.value == "" {
		return true
	}
	return f.value
}

func (f flag) String() string {
	if f.value == "" {
		return "--" + f.name
	}
	return "--" + f.name + "=" + f.value
}

// flags leave Chromium no way to the network but the proxy: none for loopback, which it exempts by default, and none for name lookups or UDP.
func (l *launch) flags() []flag {
	flags := []flag{
		{"user-data-dir", l.profile},
		{"proxy-server", "http://" + l.proxy.address},
		{"proxy-bypass-list", "<-loopback>"},
		{"host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"},
		{"force-webrtc-ip-handling-policy", "disable_non_proxied_udp"},
		{"webrtc-ip-handling-policy", "disable_non_proxied_udp"},
		{name: "disable-quic"},
		{name: "disable-background-networking"},
		{name: "disable-component-update"},
		{name: "disable-sync"},
		{name: "no-first-run"},
		{name: "hide-crash-restore-bubble"},
		{name: "no-default-browser-check"},
		{"password-store", "basic"}, // with a window or without, its cookies are stored alike
		{name: "use-mock-keychain"},
	}
	if os.Getuid() == 0 { // it refuses to run as root otherwise
		flags = append(flags, flag{name: "no-sandbox"})
	}
	return flags
}

// Show opens the profile in a window, for the owner to sign in somewhere, and waits until that is closed. The link may be empty.
func (b *Browser) Show(ctx context.Context, link string) (err error) {
	start := "about:blank"
	if link != "" {
		start, err = Address(link)
	}
	if err != nil {
		return err
	}
	l, err := prepareLaunch(b.options)
	if err != nil {
		return err
	}
	defer l.finish()
	var args []string
	for _, f := range l.flags() {
		args = append(args, f.String())
	}
	window := exec.CommandContext(ctx, l.program, append(args, start)...)
	window.Env = b.options.Environ
	window.Cancel = func() error { return window.Process.Signal(os.Interrupt) } // so that it saves its cookies
	window.WaitDelay = 10 * time.Second
	if err := window.Run(); err != nil && ctx.Err() == nil {
		return fmt.Errorf("The browser ended with %w. It needs a desktop to show its window on.", err)
	}
	return nil
}

func inThrowawayProfile(o Options, do func(Options) error) (err error) {
	o.Profile, err = os.MkdirTemp("", "errand-browser-")
	if err != nil {
		return errors.New("The browser has no temporary folder to write in.")
	}
	defer os.RemoveAll(o.Profile)
	return do(o)
}
