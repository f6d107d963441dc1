package desktop

import (
	"fmt"
	"html"
	"path/filepath"
	"strings"
)

// Startup is a program that starts with the desktop, in a folder and with one variable set.
type Startup struct {
	Name            string // for its file
	Argv            []string
	Folder          string
	Variable, Value string
}

// Autostart returns the file that has the desktop start a program. It writes nothing.
func (d Desktop) Autostart(s Startup) (path, text string) {
	switch d.os {
	case "darwin":
		var argv string
		for _, arg := range s.Argv {
			argv += "<string>" + html.EscapeString(arg) + "</string>"
		}
		return d.home("Library", "LaunchAgents", s.Name+".plist"),
			fmt.Sprintf(loginAgent, s.Name, argv, html.EscapeString(s.Folder), s.Variable, html.EscapeString(s.Value))
	case "windows":
		script := fmt.Sprintf(startupScript, s.Folder, s.Variable, s.Value, strings.Join(s.Argv, `" "`))
		return filepath.Join(d.variable("APPDATA"), `Microsoft\Windows\Start Menu\Programs\Startup`, s.Name+".cmd"),
			strings.NewReplacer("%", "%%", "\n", "\r\n").Replace(script)
	}
	// env alone would take a program whose path has an equals sign for one more variable.
	command := entryCommand(append([]string{"env", s.Variable + "=" + s.Value, "sh", "-c", `exec "$0" "$@"`}, s.Argv...)...)
	return d.configHome("autostart", s.Name+entryEnding), entryText(s.Name, command, "Path="+escapeValue(s.Folder))
}

const loginAgent = `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key><string>%s</string>
  <key>ProgramArguments</key><array>%s</array>
  <key>WorkingDirectory</key><string>%s</string>
  <key>EnvironmentVariables</key><dict><key>%s</key><string>%s</string></dict>
  <key>RunAtLoad</key><true/>
</dict>
</plist>
`

const startupScript = `@echo off
chcp 65001 >nul
cd /d "%s"
set "%s=%s"
start "" /min "%s"
`
