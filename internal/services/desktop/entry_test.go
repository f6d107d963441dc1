//go:build unix

package desktop

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestOnlyAnEntryThatCanBeShownAsItRunsIsOffered(t *testing.T) {
	home := t.TempDir()
	menu := filepath.Join(home, "applications")
	if err := errors.Join(os.Mkdir(menu, 0o700), syscall.Mkfifo(filepath.Join(menu, "pipe.desktop"), 0o600)); err != nil {
		t.Fatal(err)
	}
	d := New("linux", []string{"HOME=" + home, "XDG_DATA_DIRS=" + home})
	for lines, want := range map[string]string{
		" Exec = paint %U\r\n":                          "paint %U",
		"Exec=paint\n[Desktop Action new]\nExec=other":  "paint",
		"Exec=first\nExec=last":                         "last",
		"Exec=real\n\u00a0Exec=decoy":                   "real",
		"Exec=real\nExec\u2003=decoy":                   "real",
		"Exec=real\n[Desktop Entry]\u00a0\nExec=decoy":  "real",
		"Exec=real\rdecoy":                              "",
		"Exec=paint \u202eelif":                         "",
		"Exec=paint\nPath=/a\x1b[2K":                    "",
		"Exec=paint \xff":                               "",
		"Exec=paint " + strings.Repeat("a", maxShown):   "",
		"Exec=paint\n#" + strings.Repeat("a", maxEntry): "",
		"Exec=paint\nHidden=1":                          "",
		"DBusActivatable=true":                          "",
	} {
		if err := os.WriteFile(filepath.Join(menu, "a.desktop"), []byte("[Desktop Entry]\nType=Application\nName=Paint\n"+lines), 0o600); err != nil {
			t.Fatal(err)
		}
		found := d.FindApplications("paint")
		if want == "" && len(found) == 0 {
			continue
		}
		if want == "" || len(found) != 1 || found[0].Command != want {
			t.Errorf("%.60q gave %.200v", lines, found)
		}
	}
}

func TestAnAutostartEntryPassesOnAnyPath(t *testing.T) {
	if _, err := exec.LookPath("gio"); err != nil {
		t.Skip("gio reads the entry")
	}
	const odd = "a=b %f 100% $HOME `c` \"d\" 'e' \\n;é"
	folder := filepath.Join(t.TempDir(), odd)
	program := filepath.Join(folder, "errand")
	startup := Startup{Name: "a", Argv: []string{program, odd}, Folder: folder, Variable: "DATA_DIR", Value: folder}
	_, text := New("linux", nil).Autostart(startup)
	entry := filepath.Join(t.TempDir(), "a.desktop")
	script := "#!/bin/sh\nprintf '%s\\n' \"$1\" \"$DATA_DIR\" \"$PWD\"\n"
	if err := errors.Join(os.Mkdir(folder, 0o700), os.WriteFile(program, []byte(script), 0o700), os.WriteFile(entry, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	launcher := exec.CommandContext(t.Context(), "gio", "launch", entry)
	launcher.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "DBUS_SESSION_BUS_ADDRESS=disabled:", "LC_ALL=C.UTF-8"}
	got, err := launcher.CombinedOutput()
	if want := odd + "\n" + folder + "\n" + folder + "\n"; string(got) != want {
		t.Errorf("the program printed %q, %v", got, err)
	}
}
