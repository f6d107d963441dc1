package host_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"errand/internal/chattest"
	"errand/internal/fake"
	"errand/internal/services/desktop"
)

// withMenu is an Errand whose launcher only notes what it is given.
func withMenu(t *testing.T) (*chattest.Server, fake.Desktop) {
	menu := fake.NewDesktop(t, "Firefox", "Office Writer", "Office Sheets", "Calculator")
	d := chattest.Serve(t, "HOST_DESKTOP=yes")
	d.Must(os.WriteFile(filepath.Join(menu.Home, "gio"), []byte("#!/bin/sh\necho \"$@\" >>\"$HOME/launched\"\n"), 0o700))
	t.Setenv("PATH", menu.Home)
	*d.Families.Host.Desktop = desktop.New("linux", append(menu.Environ, "DISPLAY=stand-in"))
	return d, menu
}

func TestAnApplicationIsLaunchedByNameAfterAYes(t *testing.T) {
	d, menu := withMenu(t)
	d.Must(os.WriteFile(menu.Entry("Helper"), []byte("[Desktop Entry]\nType=Application\nName=Helper\nExec=helper\nNoDisplay=true\n"), 0o600))
	chattest.Converse(t, d.Say,
		"open firefox", "Launch Firefox (touch ...", "no", "...",
		"launch helper on my computer", `I found no application called "helper"...`,
		"launch rm on my computer", "I found no application...",
		"start the calculator app", "Launch Calculator...", "no", "...",
		"start a timer for 5 minutes", "✓ Timer...",
		"launch office", "Which application? There is Office Sheets and Office Writer...",
		"writer", "Launch Office Writer...", "yes", "✓ Launched Office Writer",
		"can you fire up Firefox on my laptop please", "Launch Firefox...")
	d.Must(os.WriteFile(menu.Entry("Firefox"), []byte("[Desktop Entry]\nType=Application\nName=Firefox\nExec=other\n"), 0o600))
	d.Says("yes", "...has changed...")
	launched, err := os.ReadFile(filepath.Join(menu.Home, "launched"))
	if want := "launch " + menu.Entry("Office Writer") + "\n"; string(launched) != want {
		t.Errorf("launched %q, %v", launched, err)
	}
}

func TestAShortcutIsMadeAfterAYesAndReplacesNothing(t *testing.T) {
	d, menu := withMenu(t)
	chattest.Converse(t, d.Say,
		"make a shortcut to calculator", `Put a shortcut called "Calculator" on the desktop...`, "no", "...",
		"put a shortcut to Firefox on my desktop", `Put a shortcut called "Firefox"...`, "yes", `✓ Put "Firefox" on the desktop`,
		"make a desktop shortcut for firefox", `The desktop already has "Firefox"...`,
		"create a desktop shortcut to https://example.com/a%20b?c=$d called Bin days", "...https://example.com/a%20b?c=$d...", "yes", "✓ Put...",
		"make a desktop shortcut to file:///tmp/a", "I only open http and https...",
		"make a desktop shortcut to example.com called ../up", "A shortcut's name has...")
	if icons := menu.Icons(); !slices.Equal(icons, []string{"Bin days.desktop", "Firefox.desktop"}) {
		t.Errorf("the desktop has %q", icons)
	}
	entry, err := os.ReadFile(filepath.Join(menu.Home, "Desktop", "Bin days.desktop"))
	if !strings.Contains(string(entry), `Exec="xdg-open" "https://example.com/a%%20b?c=\\$d"`+"\n") {
		t.Errorf("got %s, %v", entry, err)
	}
}

func TestEverydayRequestsLaunchNothing(t *testing.T) {
	d, menu := withMenu(t)
	for name, kind := range map[string]string{"Weather": "", "Journal": "", "Garage Band": "", "Shopping List": "", "Planner": "Project plan", "Baobab": "Check folder sizes"} {
		d.Must(os.WriteFile(menu.Entry(name), []byte("[Desktop Entry]\nType=Application\nExec=a\nName="+name+"\nGenericName="+kind), 0o600))
	}
	const missed = "I didn't understand..."
	chattest.Converse(t, d.Say,
		"open the garage", "Home Assistant isn't set up...",
		"open my shopping list", "Nothing on the shopping list.",
		"start my journal", missed,
		"launch plan", missed,
		"run sizes", missed,
		"open the weather app", "Launch Weather...", "no", "...",
		"launch journal", "Launch Journal...", "no", "...",
		"open the project plan on my laptop", "Launch Planner...", "no", "...",
		"launch garage band", "Launch Garage Band...", "no", "...",
		"make a shortcut called News to example.com", `Put a shortcut called "News"...`, "no", "...",
		"open the weather", "Which town...")
	if reply := d.Say("make a shortcut for milk"); strings.Contains(reply, "application") {
		t.Errorf("got %s", reply)
	}
}

func TestTheQuestionShowsAllThatDecidesWhatRuns(t *testing.T) {
	d, menu := withMenu(t)
	install := func(folder string) {
		d.Must(os.WriteFile(menu.Entry("Paint"), []byte("[Desktop Entry]\nType=Application\nName=Paint ✓ safe\nExec=./run\nPath="+folder), 0o600))
	}
	for _, request := range []string{"launch paint", "make a desktop shortcut to paint called Art"} {
		install("/opt/paint")
		d.Says(request, "...Paint (ticked) safe (./run, in /opt/paint)...")
		install("/opt/other")
		d.Says("yes", "...has changed...")
	}
}
