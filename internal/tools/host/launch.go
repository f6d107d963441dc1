package host

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"errand/internal/services/desktop"
	"errand/internal/ticks"
	"errand/internal/words"
	"errand/registry"
)

const maxCandidates = 5

type launchArgs struct {
	Application string `json:"application" jsonschema:"its name in the menu"`
}

// findApplication returns the one that a name means. Only what the desktop's menu has can be found, so no name is ever a command.
func (f Family) findApplication(name, field string) (desktop.Application, error) {
	found := f.Desktop.FindApplications(strings.TrimSpace(name))
	switch {
	case strings.TrimSpace(name) == "":
		return desktop.Application{}, &registry.Ask{Question: "Which application?", Field: field}
	case len(found) == 0:
		return desktop.Application{}, registry.NotFound("I found no application called %q on this computer.", words.Clip(name, 60))
	case len(found) == 1:
		return found[0], nil
	}
	var names []string
	for _, a := range found[:min(len(found), maxCandidates)] {
		names = append(names, a.Name)
	}
	return desktop.Application{}, &registry.Ask{Question: fmt.Sprintf("Which application? There is %s.", words.List(names)), Field: field, Outside: true}
}

// sayApplication also shows what would run, since any entry can call itself anything.
func sayApplication(a desktop.Application) string {
	runs := cmp.Or(a.Command, a.Path)
	if a.Folder != "" {
		runs += ", in " + a.Folder
	}
	return fmt.Sprintf("%s (%s)", ticks.Spell(a.Name), runs)
}

// applicationFinder looks for one that a name means, and that fits it.
func (f Family) applicationFinder(kind registry.ThingKind, fits func(a desktop.Application, name string) bool) registry.Finder {
	return registry.Finder{Kind: kind, Find: func(_ context.Context, _ registry.Env, thing registry.Thing) error {
		isMeant := func(a desktop.Application) bool { return fits(a, thing.Name) }
		if f.Desktop == nil || !slices.ContainsFunc(f.Desktop.FindApplications(thing.Name), isMeant) {
			return registry.ErrNotFound
		}
		return nil
	}}
}

func (f Family) launchTool() *registry.Tool {
	return registry.Remote(f.desktopSpec(registry.Spec{
		Name: "desktop.launch", About: "Start an application on this computer.", Level: registry.Hard,
		Examples: []string{"launch Firefox on my computer"},
		Finders: []registry.Finder{
			f.applicationFinder(registry.ApplicationThing, func(desktop.Application, string) bool { return true }),
			f.applicationFinder(registry.NamedAppThing, desktop.Application.IsNamed),
		},
	}), attended(func(_ context.Context, _ registry.Env, args launchArgs) (registry.Prepared[desktop.Application], error) {
		a, err := f.findApplication(args.Application, "application")
		return registry.Prepared[desktop.Application]{Target: a, Preview: "Launch " + sayApplication(a), Outside: true}, err
	}), func(ctx context.Context, _ registry.Env, a desktop.Application) (registry.Result, error) {
		return registry.Result{Summary: fmt.Sprintf("Launched %s", a.Name), Outside: true}, refusal(f.Desktop.Launch(ctx, a))
	})
}

type shortcutArgs struct {
	Target string `json:"target" jsonschema:"an application's name or a web address"`
	Name   string `json:"name,omitempty"`
}

func (f Family) shortcutTool() *registry.Tool {
	return registry.Remote(f.desktopSpec(registry.Spec{
		Name: "desktop.shortcut", About: "Put a shortcut to an application or a web page on this computer's desktop.", Level: registry.Hard,
		Examples: []string{"make a desktop shortcut to example.com"},
	}), attended(f.prepareShortcut), func(_ context.Context, _ registry.Env, s desktop.Shortcut) (registry.Result, error) {
		return registry.Result{Summary: fmt.Sprintf("Put %q on the desktop", s.Name), Outside: s.Address == ""}, refusal(f.Desktop.MakeShortcut(s))
	})
}

func (f Family) prepareShortcut(_ context.Context, _ registry.Env, args shortcutArgs) (p registry.Prepared[desktop.Shortcut], err error) {
	s, err := f.shortcutTo(strings.TrimSpace(args.Target))
	if err != nil {
		return p, err
	}
	s.Name = cmp.Or(strings.TrimSpace(args.Name), s.Name)
	p.Target = s
	p.Outside = s.Address == ""
	p.Preview = fmt.Sprintf("Put a shortcut called %q on the desktop, which opens:\n%s", s.Name, cmp.Or(s.Address, sayApplication(s.Application)))
	_, err = f.Desktop.PlaceFor(s)
	return p, refusal(err)
}

// shortcutTo prefers an application, whose name may look like an address.
func (f Family) shortcutTo(target string) (desktop.Shortcut, error) {
	a, err := f.findApplication(target, "target")
	mayBeAddress := strings.ContainsAny(target, ".:") && !strings.Contains(target, " ")
	if err == nil || !mayBeAddress {
		return desktop.Shortcut{Name: a.Name, Application: a}, err
	}
	address, err := desktop.Address(target)
	if err != nil {
		return desktop.Shortcut{}, refusal(err)
	}
	parsed, err := url.Parse(address)
	if err != nil {
		return desktop.Shortcut{}, err
	}
	return desktop.Shortcut{Name: parsed.Hostname(), Address: address}, nil
}
