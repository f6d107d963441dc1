package desktop

import (
	"os"
	"strings"
)

// entryEnding is that of a freedesktop.org desktop entry.
const entryEnding = ".desktop"

// readEntry returns the keys of an entry's main group, with their values still escaped. It is empty for a file that cannot be read.
func readEntry(path string) map[string]string {
	text, _ := os.ReadFile(path)
	entry := map[string]string{}
	var group string
	for line := range strings.Lines(strings.TrimPrefix(string(text), "\uFEFF")) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			group = line
		} else if key, value, isPair := strings.Cut(line, "="); isPair && group == "[Desktop Entry]" {
			entry[strings.TrimSpace(key)] = strings.TrimSpace(value)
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
