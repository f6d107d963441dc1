package fake

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Desktop is a home folder with a menu of applications and an empty desktop.
type Desktop struct {
	Home string
	// Environ names no display, so a desktop that is given only this can run no program.
	Environ []string
}

// NewDesktop offers some applications, each of which would leave a file of its name in the home folder.
func NewDesktop(t testing.TB, applications ...string) Desktop {
	t.Helper()
	home := t.TempDir()
	d := Desktop{Home: home, Environ: []string{"HOME=" + home, "XDG_DATA_DIRS=" + home}}
	err := errors.Join(os.Mkdir(filepath.Join(home, "Desktop"), 0o700), os.Mkdir(filepath.Join(home, "applications"), 0o700))
	for _, name := range applications {
		entry := "[Desktop Entry]\nType=Application\nName=" + name + "\nExec=touch \"" + filepath.Join(home, name) + "\"\n"
		err = errors.Join(err, os.WriteFile(d.Entry(name), []byte(entry), 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// Entry returns the path of an application's entry in the menu.
func (d Desktop) Entry(name string) string {
	return filepath.Join(d.Home, "applications", strings.ReplaceAll(name, " ", "-")+".desktop")
}

// Icons returns the names of the files on the desktop.
func (d Desktop) Icons() (names []string) {
	files, _ := os.ReadDir(filepath.Join(d.Home, "Desktop"))
	for _, file := range files {
		names = append(names, file.Name())
	}
	return names
}
