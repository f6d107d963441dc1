//go:build unix

package desktop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTextReachesEachPlatformsProgramsAsData(t *testing.T) {
	const text = `-e "; $(date) '`
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	for _, name := range strings.Fields("notify-send xclip wl-copy xdg-open osascript pbcopy open powershell rundll32") {
		script := "#!/bin/sh\n{ printf '%s\\n' \"${0##*/}\" \"$@\" \"key=$ASSISTANT_KEY\"; /bin/cat; echo; } >>\"$HOME/calls\"\n"
		if err := os.WriteFile(filepath.Join(bin, name), []byte(script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct{ goos, display, copier string }{
		{"linux", "DISPLAY=:9", "xclip"}, {"linux", "WAYLAND_DISPLAY=w", "wl-copy"}, {"darwin", "", "pbcopy"}, {"windows", "", "Set-Clipboard"},
	} {
		home := t.TempDir()
		d := New(c.goos, []string{c.display, "HOME=" + home, "ASSISTANT_KEY=hunter2"})
		for _, err := range []error{d.Notify(t.Context(), text), d.Copy(t.Context(), text), d.Open(t.Context(), "example.com/?a=1&b")} {
			if err != nil {
				t.Errorf("%s: %v", c.goos, err)
			}
		}
		data, _ := os.ReadFile(filepath.Join(home, "calls"))
		if calls := string(data); strings.Count(calls, "\n"+text+"\n") != 2 || strings.Count(calls, "$(date)") != 2 || strings.Contains(calls, "hunter2") ||
			!strings.Contains(calls, c.copier) || !strings.Contains(calls, "\nhttps://example.com/?a=1&b\n") {
			t.Errorf("%s called:\n%s", c.goos, calls)
		}
	}
	if err := New("linux", []string{"DISPLAY=:9"}).Check(t.Context()); err == nil || !strings.Contains(err.Error(), "scrot") {
		t.Errorf("with no camera: %v", err)
	}
	if err := New("linux", nil).Notify(t.Context(), text); err == nil || !strings.Contains(err.Error(), "DISPLAY") {
		t.Errorf("with no display: %v", err)
	}
}

func TestOnlyWebAddressesAreOpened(t *testing.T) {
	for _, text := range []string{"", "file:///tmp/a", "javascript:x", "--help", "/tmp/a.sh", "../a", "https://a.example b", "https://bank.example@b.example", "https://a.example/\u202e"} {
		if address, err := Address(text); err == nil {
			t.Errorf("%q gave %s", text, address)
		}
	}
}
