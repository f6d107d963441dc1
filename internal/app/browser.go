package app

import (
	"os"
	"path/filepath"
	"strings"

	"errand/internal/config"
	"errand/internal/services/browser"
	"errand/internal/services/desktop"
	"errand/internal/services/fetch"
	"errand/internal/tools/browsing"
)

// NewBrowser returns the one that BROWSER_PATH names, behind the guard against private addresses. With no dialer it uses the system's.
func NewBrowser(s config.Config, dial fetch.DialFunc) *browser.Browser {
	return browser.New(browser.Options{
		Path: BrowserPath(s), Profile: filepath.Join(s.DataDir, "browser"),
		Dial: fetch.Guard(s.Web.AllowHosts, dial), Environ: desktop.SessionVariables(os.Environ()),
	})
}

// BrowserPath is BROWSER_PATH, in full unless it is a bare name to look for.
func BrowserPath(s config.Config) string {
	if strings.ContainsAny(s.Machine.Browser, `/\`) {
		return config.FullPath(s.Machine.Browser)
	}
	return s.Machine.Browser
}

func browsingFamily(s config.Config, o Options) browsing.Family {
	switch {
	case s.Machine.Browser == "":
		return browsing.Family{}
	case o.Browser != nil:
		return browsing.Family{Browser: o.Browser}
	}
	return browsing.Family{Browser: NewBrowser(s, dialerOf(o.Client))}
}
