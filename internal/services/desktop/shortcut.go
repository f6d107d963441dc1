package desktop

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxShortcutName = 60

// Shortcut is an icon on the desktop, for a web address or else an application.
type Shortcut struct {
	Name        string
	Address     string
	Application Application
}

func (d Desktop) configHome(parts ...string) string {
	return filepath.Join(cmp.Or(d.variable("XDG_CONFIG_HOME"), d.home(".config")), filepath.Join(parts...))
}

// iconFolder is the one that the desktop shows, whose name may be in another language.
func (d Desktop) iconFolder() string {
	text, _ := os.ReadFile(d.configHome("user-dirs.dirs"))
	if named := regexp.MustCompile(`(?m)^XDG_DESKTOP_DIR="(.+)"`).FindSubmatch(text); named != nil {
		return strings.Replace(string(named[1]), "$HOME", d.home(), 1)
	}
	return d.home("Desktop")
}

// PlaceFor returns the path that a shortcut would have, if it can be made.
func (d Desktop) PlaceFor(s Shortcut) (string, error) {
	isOdd := func(r rune) bool { return strings.ContainsRune(`/\:*?"<>|`, r) || !unicode.IsPrint(r) }
	isHidden := s.Name == "" || s.Name[0] == '.'
	if isHidden || utf8.RuneCountInString(s.Name) > maxShortcutName || strings.ContainsFunc(s.Name, isOdd) {
		return "", fmt.Errorf(`A shortcut's name has up to %d characters, no dot at its start and none of / \ : * ? " < > |. Say what to call it.`, maxShortcutName)
	}
	folder := d.iconFolder()
	if info, err := os.Stat(folder); err != nil || !info.IsDir() || !filepath.IsAbs(folder) {
		return "", errors.New("I found no Desktop folder to put it in.")
	}
	_, ending := d.menus()
	if s.Address != "" && ending != entryEnding {
		ending = ".url"
	}
	path := filepath.Join(folder, s.Name+ending)
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("The desktop already has %q, and I replace nothing there. Give this one another name.", s.Name)
	}
	return path, nil
}

// MakeShortcut never replaces a file.
func (d Desktop) MakeShortcut(s Shortcut) error {
	path, err := d.PlaceFor(s)
	if err != nil {
		return err
	}
	if s.Address == "" && !slices.Contains(d.applications(), s.Application) {
		return errChanged
	}
	if err := s.write(path); err != nil {
		return fmt.Errorf("I couldn't write the shortcut: %w.", err)
	}
	return nil
}

func (s Shortcut) write(path string) error {
	switch filepath.Ext(path) {
	case ".app":
		return os.Symlink(s.Application.Path, path)
	case ".url":
		return writeNew(path, "[InternetShortcut]\r\nURL="+s.Address+"\r\n")
	case ".lnk":
		link, err := os.ReadFile(s.Application.Path)
		if err != nil {
			return err
		}
		return writeNew(path, string(link))
	}
	if s.Address != "" {
		return writeNew(path, entryText(s.Name, entryCommand("xdg-open", s.Address), "Icon=text-html"))
	}
	a := s.Application
	kept := []string{"Icon=" + a.Icon, fmt.Sprint("Terminal=", a.InTerminal)}
	if a.Folder != "" {
		kept = append(kept, "Path="+a.Folder)
	}
	return writeNew(path, entryText(s.Name, a.Command, kept...))
}

// writeNew makes a file executable, or desktops would not trust it.
func writeNew(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o700)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
