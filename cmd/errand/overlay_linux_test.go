package main

import (
	"errors"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"errand/internal/chattest"
	"errand/internal/fake"
)

// withPrograms puts some scripts on an install's PATH, in place of all others.
func (i *install) withPrograms(scripts map[string]string) {
	for name, script := range scripts {
		i.must(os.WriteFile(filepath.Join(i.dir, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700))
	}
	i.environ = append(i.environ, "PATH="+i.dir, "HOME="+i.dir)
}

func TestWithoutX11TheOverlayOpensAndCloses(t *testing.T) {
	t.Parallel()
	i := newInstall(t)
	i.withPrograms(nil)
	i.refuses("Errand is not running", "overlay")
	i.refuses("from 20 to 100", "overlay", "--opacity=5")
	i.serve()
	i.refuses("needs Chromium", "overlay", "toggle")

	i.withPrograms(map[string]string{"chromium": `echo "$@ $ASSISTANT_KEY" >"$HOME/given"; exec /bin/sleep 600`})
	given := filepath.Join(i.dir, "given")
	i.must(syscall.Mkfifo(given, 0o600))
	window := i.command("overlay")
	i.must(window.Start())
	t.Cleanup(func() { _ = window.Process.Signal(os.Interrupt) })
	arguments, err := os.ReadFile(given)
	if err != nil || !strings.HasPrefix(string(arguments), "--app=file:") || strings.Contains(string(arguments), chattest.Key) {
		t.Errorf("the browser was given %s, %v", arguments, err)
	}
	i.prints("", "overlay", "toggle")
	i.must(window.Wait())
	if _, err := os.Stat(filepath.Join(i.dir, "overlay", "start.html")); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the link was left behind: %v", err)
	}
}

func TestLookAnswersAHotkeyByANotification(t *testing.T) {
	t.Parallel()
	model := fake.NewModel()
	server := httptest.NewServer(model)
	t.Cleanup(server.Close)
	i := newInstall(t, "WAYLAND_DISPLAY=stand-in")
	i.must(os.WriteFile(filepath.Join(i.dir, "screen"), fake.Picture(80, 60), 0o600))
	i.withPrograms(map[string]string{"grim": `/bin/cp "$HOME/screen" "$1"`, "notify-send": `echo "$@" >"$HOME/notice"`})
	i.prints("...LLM_VISION_MODEL...", "look")

	i.environ = append(i.environ, "LLM_VISION_MODEL=openai/v", "OPENAI_BASE_URL="+server.URL+"/v1")
	model.Say("A dialog says: Disk full.", "A button.", "A terminal.")
	i.prints("...Disk full...", "look", "what", "does", "this", "error", "mean")
	i.prints("...A button...", "look", "What does this picture show at the pointer?")
	i.prints("...A terminal...", "look")
	if notice, err := os.ReadFile(filepath.Join(i.dir, "notice")); !strings.Contains(string(notice), "A terminal.") {
		t.Errorf("the notification is %q, %v", notice, err)
	}
}
