package config

import (
	"path/filepath"

	"errand/internal/homedir"
)

// Machine opens parts of the host to the owner. All of it is off by default.
type Machine struct {
	Folders []string `env:"HOST_FOLDERS" form:"list" about:"folders whose files the owner may read and write by text" example:"~/Documents, ~/Notes"`
	Shell   bool     `env:"HOST_SHELL" form:"switch" about:"allow shell and Python commands, in a bubblewrap sandbox"`
	Desktop bool     `env:"HOST_DESKTOP" form:"switch" about:"allow notifications, screenshots, the clipboard, opening addresses and applications, and making shortcuts"`
	Browser string   `env:"BROWSER_PATH" form:"text" about:"a Chromium or Chrome, for pages that need scripts or a sign-in" example:"/usr/bin/chromium"`
}

// FullPath makes a path in a setting absolute. It may start with ~ or $HOME, and may be empty.
func FullPath(path string) string {
	if path == "" {
		return ""
	}
	path = homedir.Expand(homePrefix().ReplaceAllString(path, "~$1"))
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}
