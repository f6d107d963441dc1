package main

import (
	"fmt"
	"strings"

	"github.com/alecthomas/kong"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c completionCommand) Run(t *terminal, parsed *kong.Context) error {
	var cases strings.Builder
	for _, node := range append([]*kong.Node{parsed.Model.Node}, parsed.Model.Children...) {
		var words []string
		for _, child := range node.Children {
			words = append(words, child.Name)
		}
		for _, flag := range node.Flags {
			words = append(words, "--"+flag.Name)
		}
		switch list := strings.Join(words, " "); {
		case list == "":
		case c.Shell != "fish":
			fmt.Fprintf(&cases, "    %s) COMPREPLY=($(compgen -W '%s' -- \"$word\")) ;;\n", node.Name, list)
		case node.Parent == nil:
			fmt.Fprintf(&cases, "complete -c errand -f -n __fish_use_subcommand -a '%s'\n", list)
		default:
			fmt.Fprintf(&cases, "complete -c errand -n '__fish_seen_subcommand_from %s' -a '%s'\n", node.Name, list)
		}
	}
	script := cases.String()
	if c.Shell != "fish" {
		script = "_errand() {\n  local last=${COMP_WORDS[COMP_CWORD-1]} word=${COMP_WORDS[COMP_CWORD]}\n  case \"${last##*/}\" in\n" + script + "  esac\n}\ncomplete -o default -F _errand errand\n"
	}
	if c.Shell == "zsh" {
		script = "autoload -U +X bashcompinit && bashcompinit\n" + script
	}
	_, err := fmt.Fprint(t.out, script)
	return err
}
