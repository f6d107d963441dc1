// Package host is the tools for the computer that Errand runs on: files in named folders, commands
// in a sandbox, and the desktop. They are for the owner alone, in private and in person.
package host

import (
	"context"
	"strings"
	"unicode"

	"errand/internal/services/desktop"
	"errand/internal/services/hostfiles"
	"errand/internal/services/sandbox"
	"errand/internal/tools/senses"
	"errand/kb"
	"errand/registry"
)

// maxShown is how many characters of a file or of output one reply holds.
const maxShown = 3000

// Family is the parts of the host that the owner has opened.
type Family struct {
	Folders     hostfiles.Folders
	Documents   *kb.Base         // reads the files that are not plain text
	Sandbox     *sandbox.Sandbox // nil if commands are off
	Desktop     *desktop.Desktop // nil if it is off
	Screenshots string           // the folder that they go to
	Look        senses.Look      // nil if there is no vision model
}

// Tools returns the family.
func (f Family) Tools() []*registry.Tool {
	return []*registry.Tool{
		f.listTool(), f.searchTool(), f.readTool(), f.writeTool(), f.trashTool(), f.restoreTool(), f.runTool(),
		f.notifyTool(), f.screenshotTool(), f.lookTool(), f.pasteTool(), f.copyTool(), f.openTool(), f.launchTool(), f.shortcutTool(),
	}
}

// complete adds what all the specs share.
func complete(spec registry.Spec, on bool, missing string) registry.Spec {
	spec.Traits |= registry.OwnerOnly
	if !on {
		spec.Missing = missing
	}
	return spec
}

// attended keeps a tool out of scheduled turns, even those that replay a stored plan, which the
// lack of the Unattended trait does not.
func attended[A, T any](prepare func(context.Context, registry.Env, A) (registry.Prepared[T], error)) func(context.Context, registry.Env, A) (registry.Prepared[T], error) {
	return func(ctx context.Context, env registry.Env, args A) (registry.Prepared[T], error) {
		if env.Turn.Unattended {
			return registry.Prepared[T]{}, registry.Refuse("That only runs when you ask for it.")
		}
		return prepare(ctx, env, args)
	}
}

// refusal shows the person a service's error, which means that nothing happened.
func refusal(err error) error {
	if err == nil {
		return nil
	}
	return registry.Refuse("%v", err)
}

func isControl(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }

// window returns one reply's worth of a text from a character on, and how many are left after it.
func window(text string, from int) (shown string, left int) {
	runes := []rune(text)
	runes = runes[min(max(from, 0), len(runes)):]
	n := min(len(runes), maxShown)
	return strings.Join(strings.FieldsFunc(string(runes[:n]), isControl), ""), len(runes) - n
}
