package desktop

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Application is one that the desktop's own menu offers.
type Application struct {
	Name    string
	Path    string // of its entry, bundle or link
	Kind    string // what it is in general, such as "Web Browser", if its entry says
	Command string // the Exec of its entry
}

// variable returns one of the session's, or "".
func (d Desktop) variable(name string) string {
	for _, entry := range d.environ {
		if key, value, _ := strings.Cut(entry, "="); strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

func (d Desktop) home(parts ...string) string {
	return filepath.Join(cmp.Or(d.variable("HOME"), d.variable("USERPROFILE")), filepath.Join(parts...))
}

// menus returns the folders of applications, the person's own first, and how the names in them end.
func (d Desktop) menus() (folders []string, ending string) {
	switch d.os {
	case "darwin":
		return []string{d.home("Applications"), "/Applications", "/System/Applications"}, ".app"
	case "windows":
		const menu = `\Microsoft\Windows\Start Menu\Programs`
		return []string{d.variable("APPDATA") + menu, d.variable("SYSTEMDRIVE") + `\ProgramData` + menu}, ".lnk"
	}
	own := cmp.Or(d.variable("XDG_DATA_HOME"), d.home(".local", "share"))
	for _, folder := range strings.Split(own+":"+cmp.Or(d.variable("XDG_DATA_DIRS"), "/usr/local/share:/usr/share"), ":") {
		folders = append(folders, filepath.Join(folder, "applications"))
	}
	return folders, entryEnding
}

// applications passes over what cannot be read. An entry hides a later one of the same file name.
func (d Desktop) applications() (all []Application) {
	folders, ending := d.menus()
	seen := map[string]bool{}
	for _, folder := range folders {
		if !filepath.IsAbs(folder) {
			continue
		}
		_ = fs.WalkDir(os.DirFS(folder), ".", func(path string, file fs.DirEntry, _ error) error {
			if !strings.HasSuffix(path, ending) {
				return nil
			}
			if a, isOffered := readApplication(filepath.Join(folder, path)); isOffered && !seen[path] {
				all = append(all, a)
			}
			seen[path] = true
			if file.IsDir() {
				return fs.SkipDir
			}
			return nil
		})
	}
	return all
}

func readApplication(path string) (a Application, isOffered bool) {
	if filepath.Ext(path) != entryEnding {
		return Application{Name: stem(path), Path: path}, true
	}
	entry := readEntry(path)
	a = Application{Name: entry["Name"], Path: path, Kind: entry["GenericName"], Command: entry["Exec"]}
	isHidden := entry["NoDisplay"] == "true" || entry["Hidden"] == "true"
	return a, entry["Type"] == "Application" && a.Name != "" && !isHidden
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// FindApplications returns those with exactly a name, or else those whose name, kind or file has all of its words.
func (d Desktop) FindApplications(name string) (found []Application) {
	wanted := strings.Fields(strings.ToLower(name))
	if len(wanted) == 0 {
		return nil
	}
	var exact []Application
	for _, a := range d.applications() {
		known := strings.Fields(strings.ToLower(a.Name + " " + a.Kind + " " + strings.NewReplacer(".", " ", "-", " ", "_", " ").Replace(stem(a.Path))))
		isUnknown := func(word string) bool { return !slices.Contains(known, word) }
		if strings.EqualFold(a.Name, strings.Join(wanted, " ")) || strings.EqualFold(stem(a.Path), name) {
			exact = append(exact, a)
		} else if !slices.ContainsFunc(wanted, isUnknown) {
			found = append(found, a)
		}
	}
	if len(exact) > 0 {
		return exact[:1]
	}
	return found
}

var errChanged = errors.New("That application has changed since I asked, so I did nothing.")

// Launch starts an application, with no arguments, unless it has changed since it was found.
func (d Desktop) Launch(ctx context.Context, a Application) error {
	if !slices.Contains(d.applications(), a) {
		return errChanged
	}
	return d.run(ctx, d.launchers(a.Path), nil)
}
