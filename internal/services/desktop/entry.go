package desktop

import (
	"os"
	"strings"
)

// entryEnding is that of a freedesktop.org desktop entry.
const entryEnding = ".desktop"

const maxEntry = 1 << 20

// blanks are all that a launcher passes over. After any other space, a key is another key.
const blanks = " \t\r\n\f"

// readEntry returns the keys of an entry's main group, with their values still escaped.
// It is empty for what is too large, cannot be read, or is no plain file, such as a pipe, which would never end.
func readEntry(path string) map[string]string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxEntry {
		return nil
	}
	text, _ := os.ReadFile(path)
	entry := map[string]string{}
	var group string
	for line := range strings.Lines(strings.TrimPrefix(string(text), "\uFEFF")) {
		line = strings.TrimLeft(line, blanks)
		key, value, isPair := strings.Cut(line, "=")
		if strings.HasPrefix(line, "[") {
			group = strings.TrimRight(line, blanks)
		} else if isPair && group == "[Desktop Entry]" {
			entry[strings.TrimRight(key, blanks)] = strings.Trim(value, blanks)
		}
	}
	return entry
}

// entryText is an application's entry. Its command and any other lines are escaped already.
func entryText(name, command string, others ...string) string {
	lines := append([]string{"[Desktop Entry]", "Type=Application", "Name=" + escapeValue(name), "Exec=" + command}, others...)
	return strings.Join(lines, "\n") + "\n"
}

func escapeValue(text string) string {
	return strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`, "\t", `\t`).Replace(text)
}

// entryCommand quotes each argument, so that it stays one and nothing in it is expanded.
func entryCommand(argv ...string) string {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "`", "\\`", "$", `\$`, "%", "%%")
	var quoted []string
	for _, arg := range argv {
		quoted = append(quoted, `"`+escape.Replace(arg)+`"`)
	}
	return escapeValue(strings.Join(quoted, " "))
}
