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
	"unicode"
	"unicode/utf8"
)

// maxShown is how many bytes an application's name, command and folder may have together, since a question shows them whole.
const maxShown = 1500

// Application is one that the desktop's own menu offers. Its text is outside text.
type Application struct {
	Name string
	Path string // of its entry, bundle or link

	// Only an entry has the rest.
	Kind       string // what it is in general, such as "Web Browser"
	Command    string
	Folder     string // where the command runs
	Icon       string
	InTerminal bool
}

// canBeShown reports whether a person would read just what runs. A control character can hide or reorder the text around it.
func (a Application) canBeShown() bool {
	text := a.Name + cmp.Or(a.Command, a.Path) + a.Folder
	hides := func(r rune) bool {
		return r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	}
	return len(text) <= maxShown && utf8.ValidString(text) && !strings.ContainsFunc(text, hides)
}

// IsNamed reports whether some words are all in its name, or are its file's name.
func (a Application) IsNamed(name string) bool {
	return hasWords(a.Name, name) || strings.EqualFold(stem(a.Path), name)
}

func hasWords(text, wanted string) bool {
	known := strings.Fields(strings.ToLower(text))
	isUnknown := func(word string) bool { return !slices.Contains(known, word) }
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(wanted)), isUnknown)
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
			a, isOffered := readApplication(filepath.Join(folder, path))
			if isOffered && a.canBeShown() && !seen[path] {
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
	isSet := func(key string) bool { return entry[key] == "true" || entry[key] == "1" }
	a = Application{
		Name: entry["Name"], Path: path, Kind: entry["GenericName"],
		Command: entry["Exec"], Folder: entry["Path"], Icon: entry["Icon"], InTerminal: isSet("Terminal"),
	}
	isHidden := isSet("NoDisplay") || isSet("Hidden")
	isWhole := a.Name != "" && a.Command != ""
	return a, entry["Type"] == "Application" && isWhole && !isHidden
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// FindApplications returns those with exactly a name, or else those whose name, kind or file has all of its words.
func (d Desktop) FindApplications(name string) (found []Application) {
	name = strings.Join(strings.Fields(name), " ")
	if name == "" {
		return nil
	}
	spaced := strings.NewReplacer(".", " ", "-", " ", "_", " ")
	for _, a := range d.applications() {
		if strings.EqualFold(a.Name, name) || strings.EqualFold(stem(a.Path), name) {
			return []Application{a}
		}
		if hasWords(a.Name+" "+a.Kind+" "+spaced.Replace(stem(a.Path)), name) {
			found = append(found, a)
		}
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
