package main

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

type serviceCommand struct {
	Install serviceInstallCommand `cmd:"" help:"Write a systemd unit, a launchd agent or a Windows service's script."`
	Run     serviceRunCommand     `cmd:"" hidden:"" help:"Serve as a Windows service."`
}

type serviceInstallCommand struct {
	Print bool `help:"Print it, and write nothing."`
}

// service is what a system's service manager is given.
type service struct{ path, text, enable string }

// placement is where Errand and what it needs are on this machine.
type placement struct {
	home, binary, folder, dataDir string
	searchPath                    string // PATH, which a service does not inherit
}

func (t *terminal) placement() (placement, error) {
	settings, err := t.settings()
	if err != nil {
		return placement{}, err
	}
	binary, binaryErr := os.Executable()
	folder, folderErr := os.Getwd()
	home, homeErr := os.UserHomeDir()
	if err := errors.Join(binaryErr, folderErr, homeErr); err != nil {
		return placement{}, err
	}
	if strings.Contains(binary, "go-build") {
		return placement{}, errors.New(`"go run" leaves no binary behind: run "go install ./cmd/errand" first`)
	}
	return placement{home, binary, folder, settings.DataDir, searchPath(os.Getenv("PATH"))}, nil
}

func (s serviceInstallCommand) Run(t *terminal) error {
	at, err := t.placement()
	if err != nil {
		return err
	}
	unit, err := serviceFor(runtime.GOOS, at)
	if err != nil || s.Print {
		fmt.Fprint(t.out, unit.text)
		return err
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(unit.path), 0o700), os.MkdirAll(at.dataDir, 0o700)); err != nil {
		return err
	}
	if err := os.WriteFile(unit.path, []byte(unit.text), 0o600); err != nil {
		return err
	}
	_, err = fmt.Fprintf(t.out, "Wrote %s\nIt reads settings from .env files, not from this shell. Start it, now and at every boot:\n  %s\n", unit.path, unit.enable)
	return err
}

// searchPath keeps the absolute folders of a PATH. A relative one would let any file beside the settings be run.
func searchPath(path string) string {
	folders := slices.DeleteFunc(filepath.SplitList(path), func(folder string) bool { return !filepath.IsAbs(folder) })
	return cmp.Or(strings.Join(folders, string(filepath.ListSeparator)), "/usr/local/bin:/usr/bin:/bin")
}

func serviceFor(system string, at placement) (service, error) {
	switch system {
	case "linux":
		literal := strings.NewReplacer("%", "%%").Replace
		quote := func(text string) string { return strconv.Quote(literal(text)) }
		return service{
			filepath.Join(at.home, ".config", "systemd", "user", "errand.service"),
			fmt.Sprintf(systemdUnit, quote(at.binary), literal(at.folder), quote("DATA_DIR="+at.dataDir), quote("PATH="+at.searchPath)),
			"systemctl --user daemon-reload && systemctl --user enable --now errand && loginctl enable-linger",
		}, nil
	case "darwin":
		escape := html.EscapeString
		return service{
			filepath.Join(at.home, "Library", "LaunchAgents", "errand.plist"),
			fmt.Sprintf(launchdAgent, escape(at.binary), escape(at.folder), escape(at.dataDir), escape(at.searchPath)),
			"launchctl bootstrap gui/$(id -u) ~/Library/LaunchAgents/errand.plist",
		}, nil
	case "windows":
		// PowerShell takes curly quotes for straight ones. The script is kept where the service cannot change it.
		escape := strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛").Replace
		script := filepath.Join(at.home, "errand-service.ps1")
		return service{
			script,
			"\ufeff" + fmt.Sprintf(windowsScript, escape(at.binary), escape(at.folder), escape(at.dataDir), escape(at.searchPath)),
			`powershell -ExecutionPolicy Bypass -File "` + script + `"   (as an administrator)`,
		}, nil
	}
	return service{}, errors.New(`only systemd, launchd and Windows are covered: have your system run "errand serve" at boot`)
}

const systemdUnit = `[Unit]
Description=Errand

[Service]
Type=notify
ExecStart=%s serve
WorkingDirectory=%s
Environment=%s
Environment=%s
Restart=always
RestartSec=5
WatchdogSec=10min
NoNewPrivileges=yes

[Install]
WantedBy=default.target
`

const launchdAgent = `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key><string>errand</string>
  <key>ProgramArguments</key><array><string>%s</string><string>serve</string></array>
  <key>WorkingDirectory</key><string>%s</string>
  <key>EnvironmentVariables</key><dict><key>DATA_DIR</key><string>%[3]s</string><key>PATH</key><string>%[4]s</string></dict>
  <key>StandardErrorPath</key><string>%[3]s/errand.log</string>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><true/>
</dict>
</plist>
`

const windowsScript = `#Requires -RunAsAdministrator
$ErrorActionPreference = 'Stop'
$binary = '%s'
$folder = '%s'
$data = '%s'
$path = '%s'
$account = 'NT SERVICE\errand'
$key = 'HKLM:\SYSTEM\CurrentControlSet\Services\errand'
$command = '"' + $binary + '" service run'
function Invoke-Checked($program) {
  & $program @args | Out-Null
  if ($LASTEXITCODE) { throw "$program failed with code $LASTEXITCODE" }
}

if (Get-Service errand -ErrorAction SilentlyContinue) {
  Stop-Service errand
  Set-ItemProperty $key ImagePath $command
} else {
  New-Service errand -DisplayName Errand -BinaryPathName $command -StartupType Manual | Out-Null
}
Invoke-Checked sc.exe config errand obj= $account start= delayed-auto
Invoke-Checked sc.exe failure errand reset= 86400 actions= restart/5000
Invoke-Checked sc.exe failureflag errand 1
Set-ItemProperty $key Environment -Type MultiString -Value "DATA_DIR=$data", "PATH=$path", "ERRAND_FOLDER=$folder"
Invoke-Checked icacls $data /grant "${account}:(OI)(CI)M"
Invoke-Checked icacls $binary /grant "${account}:RX"
Invoke-Checked icacls $folder /grant "${account}:RX"
if (Test-Path -LiteralPath "$folder\.env") { Invoke-Checked icacls "$folder\.env" /grant "${account}:R" }
Start-Service errand
`
