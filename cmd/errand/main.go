// Errand is a self-hosted assistant that people text. This package is its commands; internal/app puts it together.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"errand/internal/app"
	"errand/internal/config"
	"errand/internal/story/director"
	"errand/kb"
)

type commands struct {
	Serve      serveCommand      `cmd:"" help:"Run the assistant: channels, reminders, the API and the dashboard."`
	Ask        askCommand        `cmd:"" help:"Send one message and print the reply."`
	Chat       chatCommand       `cmd:"" help:"Talk to Errand in this terminal."`
	Plan       planCommand       `cmd:"" help:"Show what a message would do, and do nothing."`
	Pair       pairCommand       `cmd:"" help:"Show a one-time code that links a chat account to you."`
	Link       linkCommand       `cmd:"" help:"Print a one-time link to the dashboard."`
	Overlay    overlayCommand    `cmd:"" help:"Open a small window that stays on top: chat, talk and panels."`
	Look       lookCommand       `cmd:"" help:"Ask the vision model about the screen, and what the pointer is on."`
	Import     importCommand     `cmd:"" help:"Bring in an export, a CSV of tasks, or another assistant's memory."`
	Export     exportCommand     `cmd:"" help:"Write everything as JSON, or your memory as Markdown."`
	Backup     backupCommand     `cmd:"" help:"Copy the database, skills and agents, even while Errand runs."`
	Restore    restoreCommand    `cmd:"" help:"Put a backup in place of the database."`
	Reset      resetCommand      `cmd:"" help:"Start with no data, when the database is lost or damaged."`
	Eval       evalCommand       `cmd:"" help:"Measure how well the model plans, on made-up data."`
	KB         kbCommand         `cmd:"" name:"kb" help:"Work with the knowledge base."`
	Skills     skillsCommand     `cmd:"" help:"Work with the folder of skills."`
	MCP        mcpCommand        `cmd:"" name:"mcp" help:"Offer Errand's tools to another agent, over stdio."`
	Google     googleCommand     `cmd:"" help:"Connect a Google account."`
	Microsoft  microsoftCommand  `cmd:"" help:"Connect an Outlook, Hotmail or Microsoft 365 mailbox."`
	Browser    browserCommand    `cmd:"" help:"Open the profile of Errand's browser, to sign in somewhere."`
	Setup      setupCommand      `cmd:"" help:"Connect channels, mail and a model, step by step."`
	Doctor     doctorCommand     `cmd:"" help:"Check every setting and service, and the database."`
	Service    serviceCommand    `cmd:"" help:"Keep Errand running."`
	Completion completionCommand `cmd:"" help:"Print a script that completes commands in a shell."`
	Version    versionCommand    `cmd:"" help:"Print the version."`
}

// terminal is what every command is given.
type terminal struct {
	ctx      context.Context
	in       io.Reader
	out, err io.Writer
}

func (t *terminal) settings() (config.Config, error) { return config.Load(os.Environ(), ".") }

func main() {
	if len(os.Args) == 2 && os.Args[1] == kb.ChildCommand { // hidden: Errand starts it for each document
		exitOn(kb.ServeChild())
		return
	}
	if len(os.Args) == 2 && os.Args[1] == director.ChildCommand { // and for each job of a mystery's Director
		exitOn(director.Serve(os.Stdin, os.Stdout))
		return
	}
	stops := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		stops = append(stops, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), stops...)
	context.AfterFunc(ctx, stop) // a second signal ends it at once
	if len(os.Args) == 1 {
		os.Args = append(os.Args, "--help")
	}
	os.Args = escapeText(os.Args)
	command := kong.Parse(&commands{}, kong.Name("errand"), kong.ShortUsageOnError(),
		kong.Description("An assistant that you text. Settings come from the environment and .env files."))
	exitOn(command.Run(&terminal{ctx: ctx, in: os.Stdin, out: os.Stdout, err: os.Stderr}))
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "errand:", err)
		os.Exit(1)
	}
}

type versionCommand struct{}

func (versionCommand) Run(t *terminal) error {
	_, err := fmt.Fprintln(t.out, "errand", app.Version())
	return err
}
